// What each seat's hand shows, from a view.

import { Card } from "v1/cards";
import { Action } from "v1/events";
import { type Holding, Phase, type View } from "v1/view";
import { byRank, inPackOrder, without } from "../cards/cards";
import type { Sorting } from "../preferences";
import type { Group } from "./layout";

export const HIDDEN = Card.CARD_UNSPECIFIED;

export function sorted(holding: Holding, sorting: Sorting): Group<Card>[] {
  if (sorting !== "melds") {
    return [{ cards: (sorting === "rank" ? byRank : inPackOrder)(holding.cards), isMeld: false }];
  }
  const loose = byRank(without(holding.cards, melded(holding)));
  const melds = holding.melds.map(({ cards }) => ({ cards, isMeld: true }));
  return [...melds, { cards: loose, isMeld: false }];
}

/** In the player's own order, with any new card last. */
export function arranged(holding: Holding, order: Card[]): Group<Card>[] {
  const kept = without(order, without(order, holding.cards));
  return [{ cards: [...kept, ...without(holding.cards, kept)], isMeld: false }];
}

export function melded(holding: Holding | undefined): Card[] {
  return holding?.melds.flatMap((meld) => meld.cards) ?? [];
}

/** The cards that a seat took from the pile and is known to hold still. */
export function takenBy(view: View, seat: number): Card[] {
  let known: Card[] = [];
  for (const { action, card } of view.history.filter((play) => play.seat === seat)) {
    if (action === Action.TAKE) known.push(card);
    if (action === Action.DISCARD) known = without(known, [card]);
  }
  return known;
}

export function holdingOf(view: View, seat: number): Holding | undefined {
  return view.openCards?.holdings[seat - 1] ?? (view.seat === seat ? view.holding : undefined);
}

export function handOf(view: View, seat: number): Group<Card>[] {
  const holding = holdingOf(view, seat);
  if (holding) return sorted(holding, "melds");
  if (!view.hand?.number) return [];
  const hasDrawn = view.turn === seat && [Phase.DISCARD, Phase.LAST_KNOCK].includes(view.phase);
  const known = takenBy(view, seat);
  const hidden = (view.rules?.handSize ?? 0) + Number(hasDrawn) - known.length;
  return [
    { cards: Array(Math.max(0, hidden)).fill(HIDDEN), isMeld: false },
    { cards: known, isMeld: false },
  ];
}
