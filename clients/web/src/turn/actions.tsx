// What to do next, and the buttons that do it.

import type { ComponentChildren } from "preact";
import { Phase, type View } from "v1/view";
import { CardName } from "../cards/face";
import { other } from "../seats";
import { Button } from "../ui/controls";
import { useKeys } from "../ui/hooks";
import type { Names } from "../words/phrases";
import type { Turn } from "./turn";

export function prompt(view: View, turn: Turn, names: Names): ComponentChildren {
  if (view.phase === Phase.JOINING) {
    const absent = view.joined.indexOf(false) + 1;
    const waitedFor = view.seat ? other(view.seat) : absent;
    return view.joined[waitedFor - 1]
      ? "Shuffling…"
      : `Waiting for ${names.of(waitedFor)} to sit down…${view.gameNumber > 1 || !view.seat ? "" : " Until then, resigning costs nothing."}`;
  }
  if (!turn.choices.length)
    return view.turn && view.turn !== view.seat ? `${names.of(view.turn)} to move…` : "";
  switch (view.phase) {
    case Phase.OFFER:
      return "Take the upcard, or pass.";
    case Phase.FIRST_DRAW:
      return "Draw from the stock.";
    case Phase.DRAW:
      return "Draw, or take the upcard.";
    case Phase.LAST_DISCARD:
      return turn.controls.take
        ? "Last discard: take it to knock, or pass."
        : "The last discard does not let you knock.";
    case Phase.LAST_KNOCK:
      return "Now knock.";
    case Phase.DEFENCE:
      return "Show your melds, and lay off what you can.";
  }
  if (turn.chosenCard && !turn.discard) return "You cannot discard the card that you took.";
  if (turn.gin || turn.bigGin) return "You have gin!";
  if (turn.discard && !turn.controls.isFromMemory)
    return `That leaves ${turn.discard.deadwood} deadwood.`;
  return turn.knock ? "Choose a card to discard, or knock." : "Choose a card to discard.";
}

export function Actions({ view, turn }: { view: View; turn: Turn }) {
  const { controls, chosenCard } = turn;
  const { draw, take, chosen } = controls;
  const discard = turn.discard && chosen !== undefined && (() => controls.discard(chosen));
  const top = view.pile.at(-1);
  useKeys({
    " ": draw ?? (() => {}),
    Enter: discard,
    u: take,
    p: turn.pass,
    n: turn.knock,
    g: turn.bigGin ?? turn.gin,
    o: turn.sort,
    Escape: controls.putBack,
    ArrowLeft: () => turn.step(-1),
    ArrowRight: () => turn.step(1),
    "Shift+ArrowLeft": () => turn.step(-1, true),
    "Shift+ArrowRight": () => turn.step(1, true),
  });
  return (
    <>
      {draw && (
        <Button key="draw" aria-keyshortcuts="Space" onClick={draw}>
          Draw
        </Button>
      )}
      {take && top && (
        <Button key="take" aria-keyshortcuts="U" onClick={take}>
          Take <CardName card={top} />
        </Button>
      )}
      {turn.pass && (
        <Button key="pass" aria-keyshortcuts="P" onClick={turn.pass}>
          Pass
        </Button>
      )}
      {turn.mustDiscard && (
        <Button
          key="discard"
          aria-keyshortcuts="Enter"
          disabled={!discard}
          onClick={discard || undefined}
        >
          Discard {discard && chosenCard && <CardName card={chosenCard} />}
        </Button>
      )}
      {turn.knock && !turn.gin && (
        <Button key="knock" kind="gold" aria-keyshortcuts="N" onClick={turn.knock}>
          Knock
        </Button>
      )}
      {turn.gin && (
        <Button
          key="gin"
          kind="gold"
          aria-keyshortcuts={turn.bigGin ? undefined : "G"}
          onClick={turn.gin}
        >
          Gin
        </Button>
      )}
      {turn.bigGin && (
        <Button key="big" kind="gold" aria-keyshortcuts="G" onClick={turn.bigGin}>
          Big gin
        </Button>
      )}
    </>
  );
}
