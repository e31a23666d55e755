// The dialogs that can be opened at the table at any time.

import type { Signal } from "@preact/signals";
import type { View } from "v1/view";
import { catalogue } from "../api/catalogue";
import { ShowdownPanel } from "../board/showdown";
import { href } from "../router";
import { Explanation } from "../rules/explanation";
import { ScoreSheet } from "../score/sheet";
import { linkForOthers } from "../site";
import { Seen } from "../turn/seen";
import { Button } from "../ui/controls";
import { Confirm, Dialog } from "../ui/dialog";
import { useKeys } from "../ui/hooks";
import { Settings } from "../ui/settings";
import { Share } from "../ui/share";
import type { Names } from "../words/phrases";
import { termsPhrase } from "../words/terms";
import type { Company } from "./company";
import { HintDialog, hasHints } from "./hint";
import type { LiveMatch } from "./live_match";
import { TalkDialog } from "./talk";
import "./menu.css";

export type Opened =
  "menu" | "sheet" | "seen" | "rules" | "keys" | "share" | "talk" | "hint" | "resign" | undefined;

const KEYS = [
  ["Space", "Draw from the stock"],
  ["U", "Take the upcard"],
  ["P", "Pass"],
  ["← →", "Choose a card"],
  ["Shift ← →", "Move the chosen card"],
  ["Enter", "Discard it"],
  ["N", "Knock"],
  ["G", "Go gin"],
  ["O", "Sort by melds, suit or rank"],
  ["H", "Hint"],
  ["B", "Score sheet"],
  ["V", "Cards seen"],
  ["T", "Say a phrase, give time or pause"],
  ["X", "Resign"],
  ["?", "These keys"],
];

export function PlayingSheet({ view, names }: { view: View; names: Names }) {
  const isSettled = names.match.sheet?.games[view.gameNumber - 1]?.ending;
  return <ScoreSheet names={names} playing={isSettled ? undefined : view.scores} />;
}

export function Dialogs(props: {
  opened: Signal<Opened>;
  live: LiveMatch;
  view: View;
  names: Names;
  company: Company;
}) {
  const { opened, live, view, names, company } = props;
  const hasAids = !(view.seat && names.match.terms?.fromMemory);
  const open = (which: Opened) => () => (opened.value = which);
  const onClose = open(undefined);
  const canResign = view.seat > 0 && !view.ending;
  const link = linkForOthers(href("match", live.id).slice(1));
  useKeys({
    h: view.seat > 0 && hasHints(names.match) && open("hint"),
    b: open("sheet"),
    v: hasAids && open("seen"),
    t: company.isSeated && open("talk"),
    "?": open("keys"),
    x: canResign && open("resign"),
  });
  switch (opened.value) {
    case "menu":
      return (
        <Dialog key="menu" title="This match" onClose={onClose}>
          <p class="soft">{termsPhrase(names.match.terms)}</p>
          <div class="buttons grid">
            <Button onClick={open("sheet")}>Score sheet</Button>
            {hasAids && <Button onClick={open("seen")}>Cards seen</Button>}
            {company.isSeated && <Button onClick={open("talk")}>Say or pause</Button>}
            <Button onClick={open("rules")}>Rules</Button>
            <Button onClick={open("keys")}>Keys</Button>
            {link && <Button onClick={open("share")}>Link to watch</Button>}
            {canResign && <Button onClick={open("resign")}>Resign</Button>}
          </div>
          <Settings />
        </Dialog>
      );
    case "hint":
      return <HintDialog live={live} match={names.match} onClose={onClose} />;
    case "talk":
      return <TalkDialog {...{ company, names, view, onClose }} />;
    case "sheet":
      return (
        <Dialog key="sheet" title="Score sheet" onClose={onClose}>
          <PlayingSheet view={view} names={names} />
          {view.showdown?.score && (
            <details>
              <summary>The last hand</summary>
              <ShowdownPanel showdown={view.showdown} names={names} />
            </details>
          )}
        </Dialog>
      );
    case "seen":
      return (
        <Dialog key="seen" title="Cards seen" onClose={onClose}>
          <Seen view={view} names={names} />
        </Dialog>
      );
    case "rules":
      return (
        <Dialog key="rules" title="These rules" onClose={onClose}>
          <Explanation rules={view.rules} />
        </Dialog>
      );
    case "keys":
      return (
        <Dialog key="keys" title="Keys" onClose={onClose}>
          <dl class="keys">
            {KEYS.map(([key, does]) => (
              <>
                <dt>
                  <kbd>{key}</kbd>
                </dt>
                <dd>{does}</dd>
              </>
            ))}
          </dl>
        </Dialog>
      );
    case "share":
      return (
        <Dialog key="share" title="Link to watch" onClose={onClose}>
          <p>
            {catalogue.value?.membersOnly ? "A member who" : "Whoever"} opens it sees neither hand
            until the game is over.
          </p>
          <Share link={link ?? ""} />
        </Dialog>
      );
    case "resign":
      return (
        <Confirm
          key="resign"
          title="Resign the match?"
          yes="Resign"
          onClose={onClose}
          onYes={() => void live.play({ kind: { case: "resign", value: {} } })}
        >
          {view.hand?.number || view.gameNumber > 1
            ? "You lose it, whatever the score."
            : "No cards are dealt yet, so it ends with no result."}
        </Confirm>
      );
    default:
      return null;
  }
}
