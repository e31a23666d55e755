import type { Card } from "v1/cards";
import { Action, type Event } from "v1/events";
import { FirstDraw, type Rules } from "v1/rules";
import { cardName, inPackOrder, rankOf, without } from "../cards/cards";
import { other, SEATS } from "../seats";
import { digestOf, laidDown } from "./notes";
import { type Seed, shuffled } from "./shuffle";

export class Mismatch extends Error {}

export function ensure(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Mismatch(otherwise);
}

const same = (a: readonly Card[], b: readonly Card[]) =>
  `${inPackOrder(a)}` === `${inPackOrder(b)}`;

/** Follows each card from the shuffle to the end of its hand. It needs none of the rules of play. */
export class Dealer {
  hands = 0;
  private isInPlay = false;
  private held: Card[][] = [[], []];
  private pile: Card[] = [];
  private stock: Card[] = [];

  constructor(
    private readonly seed: Seed,
    private readonly rules: Rules,
  ) {}

  /** Takes one update's events. More than one move in it would be a move that nobody saw. */
  follow(events: Event[]): void {
    const count = (name: string) => events.filter(({ kind }) => kind.case === name).length;
    this.ensure(count("dealt") <= 1 && count("played") <= 1, "several moves were made as one");
    for (const event of events) this.followOne(event);
  }

  /** What a seat should have been shown, after these events. */
  digest(seat: number, events: Event[]): string {
    return digestOf([this.hands, this.stock.length], this.heldBy(seat), this.pile, events);
  }

  private followOne(event: Event): void {
    const { kind } = event;
    if (kind.case === "handEnded") this.isInPlay = false;
    if (kind.case === "drewForDeal") this.drawForDeal(kind.value.draws, kind.value.dealer);
    if (kind.case === "dealt") {
      this.deal(kind.value.dealer);
      const { hands, upcard, stock } = kind.value;
      for (const seat of SEATS) {
        const cards = hands.find((each) => each.seat === seat)?.cards ?? [];
        this.ensure(same(cards, this.heldBy(seat)), `seat ${seat} was dealt other cards`);
      }
      this.ensure(upcard === (this.pile[0] ?? 0), "another card was turned up");
      this.ensure(`${stock}` === `${this.stock}`, "the stock was in another order");
    }
    if (kind.case === "played") this.play(kind.value.seat, kind.value.action, kind.value.card);
    if (kind.case === "knocked" && kind.value.discard) {
      this.play(kind.value.seat, Action.DISCARD, kind.value.discard);
    }
    if (kind.case === "knocked" || kind.case === "defended") {
      const { seat } = kind.value;
      this.ensure(same(laidDown(event), this.heldBy(seat)), `seat ${seat} showed other cards`);
    }
  }

  private heldBy(seat: number): Card[] {
    const held = this.held[seat - 1];
    ensure(held, `Hand ${this.hands} has a move by someone who is not playing.`);
    return held;
  }

  private drawForDeal(draws: { cards: Card[] }[], dealer: number): void {
    for (let round = 1; ; round++) {
      const [first = 0, second = 0] = shuffled(this.seed, "draw", round);
      const fault = "The draw for deal is not the one that the shuffle gives.";
      ensure(`${draws[round - 1]?.cards}` === `${[first, second]}`, fault);
      if (rankOf(first) === rankOf(second)) continue;
      ensure(dealer === (rankOf(first) > rankOf(second) ? 1 : 2), fault);
      return;
    }
  }

  private deal(dealer: number): void {
    this.ensure(!this.isInPlay, "its pack was put aside unplayed");
    this.isInPlay = true;
    const { jokers, handSize = 0, firstDraw } = this.rules;
    this.stock = shuffled(this.seed, "hand", ++this.hands, jokers);
    this.held = SEATS.map(() => this.stock.splice(0, handSize));
    this.pile = this.stock.splice(0, firstDraw === FirstDraw.OFFER ? 1 : 0);
    if (firstDraw === FirstDraw.ELEVEN) this.heldBy(other(dealer)).push(...this.stock.splice(0, 1));
  }

  private play(seat: number, action: Action, card: Card): void {
    const held = this.heldBy(seat);
    if (action === Action.DISCARD) {
      this.ensure(held.includes(card), `seat ${seat} did not hold the ${cardName(card)}`);
      this.held[seat - 1] = without(held, [card]);
      this.pile.push(card);
    } else if (action === Action.DRAW || action === Action.TAKE) {
      const due = action === Action.DRAW ? this.stock.shift() : this.pile.pop();
      this.ensure(
        card === due,
        `seat ${seat} got the ${cardName(card)}, which was not the top card`,
      );
      held.push(card);
    }
    const extra = this.heldBy(seat).length - (this.rules.handSize ?? 0);
    this.ensure(extra === 0 || extra === 1, `seat ${seat} drew or discarded twice`);
  }

  private ensure(holds: boolean, otherwise: string): void {
    ensure(holds, `Hand ${this.hands} does not follow from the shuffle: ${otherwise}.`);
  }
}
