import { Card } from "v1/cards";

export const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
export const SUITS = ["clubs", "diamonds", "hearts", "spades"] as const;
const RANK_NAMES = ["ace", ...RANKS.slice(1, 10), "jack", "queen", "king"];

/** From 0 for an ace. A joker comes after the kings. */
export function rankOf(card: Card): number {
  return card === Card.CARD_JOKER ? 13 : (card - 1) % 13;
}

/** From 0 for clubs. A joker comes after the spades. */
export function suitOf(card: Card): number {
  return Math.floor((card - 1) / 13);
}

export function cardName(card: Card): string {
  return card === Card.CARD_JOKER
    ? "joker"
    : `${RANK_NAMES[rankOf(card)]} of ${SUITS[suitOf(card)]}`;
}

/** From its name in a record, such as Td. */
export function cardNamed(name: string): Card {
  if (name === "Jk") return Card.CARD_JOKER;
  return "cdhs".indexOf(name.charAt(1)) * 13 + "A23456789TJQK".indexOf(name.charAt(0)) + 1;
}

export function inPackOrder(cards: readonly Card[]): Card[] {
  return [...cards].sort((a, b) => a - b);
}

export function byRank(cards: readonly Card[]): Card[] {
  return [...cards].sort((a, b) => rankOf(a) - rankOf(b) || a - b);
}

/** The cards less one of each of the others, since there can be two jokers. */
export function without(cards: readonly Card[], others: readonly Card[]): Card[] {
  const left = [...cards];
  for (const card of others) {
    if (left.includes(card)) left.splice(left.indexOf(card), 1);
  }
  return left;
}
