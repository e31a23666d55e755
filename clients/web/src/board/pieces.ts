// Every card on the board, with its place and a key that follows it as it moves.

import type { Card } from "v1/cards";
import { Action } from "v1/events";
import type { View } from "v1/view";
import { without } from "../cards/cards";
import { other } from "../seats";
import { HIDDEN, handOf, holdingOf, melded } from "./hands";
import { FAR_SCALE, type Group, type Layout, type Point } from "./layout";

export interface Piece extends Point {
  key: string;
  card: Card;
  zone: "far" | "pile" | "near";
  /** Its place within the zone. */
  index: number;
  scale: number;
  /** Where it comes from, if it was not on the board before. */
  from: Point;
  delayMs: number;
  isMelded: boolean;
  /** It was the last to be drawn, taken or thrown. */
  isNew: boolean;
}

// Deeper discards are out of sight.
const PILE_SHOWN = 4;
const DEAL_MS = 35;

export function piecesOf(
  view: View,
  nearSeat: number,
  near: Group<Card>[],
  pile: Card[],
  layout: Layout,
): Piece[] {
  const last = view.history.at(-1);
  const farSeat = other(nearSeat);
  const far = handOf(view, farSeat);
  const pieces: Piece[] = [];
  const counts = new Map<string, number>();
  const keyOf = (card: Card, zone: string) => {
    const name = card === HIDDEN ? zone : String(card);
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${view.gameId} ${view.hand?.number} ${name} ${counts.get(name)}`;
  };

  const addHand = (zone: "far" | "near", seat: number, groups: Group<Card>[], places: Point[]) => {
    const holding = holdingOf(view, seat);
    const cards = groups.flatMap((group) => group.cards);
    const hasDrawn = last?.seat === seat && [Action.DRAW, Action.TAKE].includes(last.action);
    const newest = hasDrawn ? cards.lastIndexOf(holding?.drawn ?? last.card) : -1;
    let unmarked = melded(holding);
    cards.forEach((card, index) => {
      const isMelded = unmarked.includes(card);
      unmarked = without(unmarked, [card]);
      const scale = zone === "far" ? FAR_SCALE : 1;
      const place = places[index] ?? layout.stock;
      pieces.push({
        ...place,
        key: keyOf(card, zone),
        card,
        zone,
        index,
        scale,
        from: layout.stock,
        delayMs: last ? 0 : index * DEAL_MS,
        isMelded,
        isNew: index === newest,
      });
    });
  };

  const farPlaces = layout.far(far, holdingOf(view, farSeat) !== undefined);
  const nearPlaces = layout.near(near);
  const thrower = (last?.seat === farSeat ? farPlaces : nearPlaces).at(-1);
  pile.forEach((card, index) => {
    const key = keyOf(card, "pile");
    if (index < pile.length - PILE_SHOWN) return;
    const isNew =
      index === pile.length - 1 && last?.action === Action.DISCARD && last.seat !== view.seat;
    const from = isNew || view.seat === 0 ? (last && thrower) || layout.stock : layout.stock;
    pieces.push({
      ...layout.pile,
      key,
      card,
      zone: "pile",
      index,
      scale: 1,
      from,
      delayMs: 0,
      isMelded: false,
      isNew,
    });
  });
  addHand("near", nearSeat, near, nearPlaces);
  addHand("far", farSeat, far, farPlaces);
  return pieces;
}
