// A hint: the move, the reason, and what the opponent probably holds.

import { create } from "@bufbuild/protobuf";
import { ArrangementSchema } from "v1/cards";
import { type Match, PlayerKind } from "v1/club";
import type { GetHintResponse } from "v1/coach";
import type { Update, View } from "v1/view";
import { coach } from "../api/clients";
import { melded } from "../board/hands";
import { Shown } from "../board/showdown";
import { without } from "../cards/cards";
import { Pack, type Place } from "../turn/seen";
import { Button, Failure } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { useLoad } from "../ui/hooks";
import { TutorSwitch } from "../ui/settings";
import { isSameMove, MoveWords, TextWithCards } from "../words/moves";
import type { LiveMatch } from "./live_match";

/** Whether to offer them. It is the coach that refuses. */
export function hasHints({ terms, tournamentId }: Match): boolean {
  return !(terms?.rated || terms?.fromMemory || tournamentId);
}

export function hasTutor(match: Match): boolean {
  return hasHints(match) && match.players.some(({ kind }) => kind === PlayerKind.HOUSE_BOT);
}

/** Advice is about the player's cards, which its dialog covers. */
export function YourHand({ view: { holding } }: { view: View }) {
  if (!holding) return null;
  const { cards, melds, deadwood } = holding;
  const loose = without(cards, melded(holding));
  return <Shown title="Your hand" shown={create(ArrangementSchema, { melds, loose, deadwood })} />;
}

function Holds({ hint, view }: { hint: GetHintResponse; view: View }) {
  const above = (least: number) =>
    hint.holds.filter(({ chance }) => chance > least).map(({ card }) => card);
  const places: Place[] = [
    ["theirs", "They took it", above(0.995)],
    ["likely", "They probably hold it", above(0.5)],
    ["possible", "They may", above(0.3)],
    ["discarded", "Yours, or discarded", [...view.pile, ...(view.holding?.cards ?? [])]],
  ];
  return (
    <>
      <p>
        <TextWithCards>{hint.opponentText}</TextWithCards>
      </p>
      <Pack places={places} otherwise="Unlikely" />
    </>
  );
}

export function HintDialog(props: { live: LiveMatch; match: Match; onClose: () => void }) {
  const { live, match, onClose } = props;
  const update = live.shown.value as Update;
  const view = update.view as View;
  const { value: hint, failure } = useLoad(
    (signal) => coach.getHint({ matchId: match.id }, { signal }),
    [update.version],
  );
  const isCurrent = hint?.version === update.version;
  const choice = isCurrent && update.choices.find(({ move }) => isSameMove(move, hint.move));
  const play = () => {
    onClose();
    void live.play(hint?.move ?? {});
  };
  return (
    <Dialog title="Hint" onClose={onClose}>
      <Failure>{failure}</Failure>
      {hint && choice ? (
        <>
          <p role="status">
            <b>
              The hard bot would <MoveWords {...choice} view={view} />.
            </b>{" "}
            <TextWithCards>{hint.reason}</TextWithCards>
          </p>
          <YourHand view={view} />
          {hint.holds.length > 0 && <Holds hint={hint} view={view} />}
        </>
      ) : (
        !failure && <p class="empty loading">Asking the coach…</p>
      )}
      {hasTutor(match) && <TutorSwitch />}
      <div class="pinned">
        <div class="buttons">
          <Button onClick={onClose}>Back to the table</Button>
          {choice && (
            <Button kind="primary" focused onClick={play}>
              Play it
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
