// The coach's sentences and moves, with their cards drawn as cards.

import type { Card } from "v1/cards";
import type { Move } from "v1/moves";
import type { View } from "v1/view";
import { cardNamed } from "../cards/cards";
import { CardName } from "../cards/face";

const CARD = /\b([A2-9TJQK][cdhs]|Jk)\b/;

/** Only for the server's own words: a player could be called Kd. */
export function TextWithCards({ children }: { children: string }) {
  const parts = children.split(CARD);
  return <>{parts.map((part, at) => (at % 2 ? <CardName card={cardNamed(part)} /> : part))}</>;
}

export function cardIn(move: Move | undefined): Card | undefined {
  const kind = move?.kind;
  return kind?.case === "discard" || kind?.case === "knock" ? kind.value.card : undefined;
}

export function isSameMove(one: Move | undefined, other: Move | undefined): boolean {
  return one?.kind.case === other?.kind.case && cardIn(one) === cardIn(other);
}

/** `deadwood` is what the move leaves, which tells gin from a knock. */
export function MoveWords(props: { move?: Move; view: View; deadwood?: number }) {
  const kind = props.move?.kind.case ?? "pass";
  const card = kind === "take" ? props.view.pile.at(-1) : cardIn(props.move);
  const verbs: Partial<Record<typeof kind, string>> = {
    draw: "draw from the stock",
    knock: props.deadwood ? "knock, discarding" : "go gin, discarding",
    bigGin: "go big gin",
    show: "show the best defence",
  };
  return (
    <>
      {verbs[kind] ?? kind}
      {card && " "}
      {card && <CardName card={card} />}
    </>
  );
}
