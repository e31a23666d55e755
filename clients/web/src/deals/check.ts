// Checking a finished game's cards, trusting nothing that the server says afterwards.

import { equals } from "@bufbuild/protobuf";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Card } from "v1/cards";
import { type Match, PlayerKind } from "v1/club";
import { Perspective } from "v1/engine";
import { Action, type Event } from "v1/events";
import { FirstDraw, type Rules, RulesSchema } from "v1/rules";
import type { Update } from "v1/view";
import { allUpdates } from "../api/updates";
import { cardName, inPackOrder, rankOf, without } from "../cards/cards";
import { other, SEATS } from "../seats";
import { counted } from "../words/phrases";
import {
  changeNotes,
  digestOf,
  laidDown,
  type Notes,
  notesOn,
  timeOf,
  type Verdict,
} from "./notes";
import { type Seed, shuffled } from "./shuffle";

class Mismatch extends Error {}

function ensure(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Mismatch(otherwise);
}

const same = (a: readonly Card[], b: readonly Card[]) =>
  `${inPackOrder(a)}` === `${inPackOrder(b)}`;

/** Follows each card from the shuffle to the end of its hand. It needs none of the rules of play. */
class Dealer {
  hands = 0;
  held: Card[][] = [[], []];
  pile: Card[] = [];
  private stock: Card[] = [];

  constructor(
    private readonly seed: Seed,
    private readonly rules: Rules,
  ) {}

  follow(event: Event): void {
    const { kind } = event;
    if (kind.case === "drewForDeal") this.drawForDeal(kind.value.draws, kind.value.dealer);
    if (kind.case === "dealt") {
      this.deal();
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

  heldBy(seat: number): Card[] {
    return this.held[seat - 1] ?? [];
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

  private deal(): void {
    const { jokers, handSize = 0, firstDraw } = this.rules;
    this.stock = shuffled(this.seed, "hand", ++this.hands, jokers);
    this.held = SEATS.map(() => this.stock.splice(0, handSize));
    this.pile = this.stock.splice(0, firstDraw === FirstDraw.OFFER ? 1 : 0);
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
  }

  private ensure(holds: boolean, otherwise: string): void {
    ensure(holds, `Hand ${this.hands} does not follow from the shuffle: ${otherwise}.`);
  }
}

function checkedSeed(match: Match, number: number, events: Event[], notes?: Notes): Seed {
  const [created] = events.flatMap(({ kind }) => (kind.case === "created" ? kind.value : []));
  const [revealed] = events.flatMap(({ kind }) => (kind.case === "revealed" ? kind.value : []));
  ensure(created && revealed, "The game is over, but the server has not revealed its secret.");
  ensure(
    bytesToHex(sha256(revealed.secret)) === (notes?.commitment ?? bytesToHex(created.commitment)),
    "The revealed secret is not the one that the server promised before the deal.",
  );
  const [rules, agreed] = [created.rules, match.terms?.rules];
  ensure(
    created.gameId === `${match.id}-${number}` &&
      rules &&
      agreed &&
      equals(RulesSchema, rules, agreed),
    "The game's id or rules are not those of the match.",
  );
  for (const seat of SEATS) {
    const given = bytesToHex(revealed.contributions[seat - 1] ?? new Uint8Array());
    const isHouse =
      match.players[seat - 1]?.kind === PlayerKind.HOUSE_BOT ||
      (notes?.againstHouse && other(notes.seat) === seat);
    ensure(!(isHouse && given), "The house added to the shuffle after you, so it could choose.");
    const isOurs = notes?.joined && notes.seat === seat;
    ensure(!isOurs || given === notes.contribution, "The server changed your part of the shuffle.");
  }
  return { gameId: created.gameId, secret: revealed.secret, contributions: revealed.contributions };
}

function verdictOn(match: Match, number: number, updates: Update[], notes?: Notes): Verdict {
  const seed = checkedSeed(
    match,
    number,
    updates.flatMap((each) => each.events),
    notes,
  );
  const dealer = new Dealer(seed, match.terms?.rules as Rules);
  let rewound = Object.keys(notes?.seen ?? {}).some((version) => Number(version) > updates.length);
  for (const update of updates) {
    for (const event of update.events) dealer.follow(event);
    const [time, digest] = notes?.seen[update.version] ?? [];
    if (!notes || !digest) continue;
    // A move that a failover lost, and that was made anew, has another time.
    if (time !== timeOf(update)) rewound = true;
    else
      ensure(
        digest === digestOf(dealer.heldBy(notes.seat), dealer.pile, update.events),
        `The cards that you were shown in hand ${dealer.hands} are not those of the shuffle.`,
      );
  }
  const doubt = (why: string): Verdict => ({
    kind: "doubt",
    sentence: `The deals match the server's secret. But ${why}.`,
  });
  if (!dealer.hands) return { kind: "doubt", sentence: "No cards were dealt." };
  const ours = notes && seed.contributions[notes.seat - 1];
  if (!ours || bytesToHex(ours) !== notes.contribution) {
    return doubt("this browser had no part in the shuffle, so that proves less");
  }
  if (notes.restarted)
    return doubt("it began this game twice, and could have refused the first packs");
  if (rewound) return doubt("it took back moves that you had seen, as it may after a failure");
  const hands = counted(dealer.hands, "hand");
  return { kind: "fair", sentence: `This browser helped to shuffle, and has checked ${hands}.` };
}

/** Checks a finished game of a match. Games count from 1. */
export async function checkDeals(
  match: Match,
  number: number,
  stop: AbortSignal,
): Promise<Verdict> {
  const gameId = `${match.id}-${number}`;
  const notes = notesOn(gameId);
  if (notes?.verdict) return notes.verdict;
  const request = { gameId, perspective: Perspective.OPEN, eventsOnly: true };
  let verdict: Verdict;
  try {
    verdict = verdictOn(match, number, await allUpdates(request, stop), notes);
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    verdict = { kind: "unfair", sentence: error.message };
  }
  changeNotes(gameId, { verdict, seen: {} });
  return verdict;
}
