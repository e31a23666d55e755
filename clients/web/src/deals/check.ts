// Checking a finished game's cards, trusting nothing that the server says afterwards.

import { equals } from "@bufbuild/protobuf";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { type Match, PlayerKind } from "v1/club";
import { Perspective } from "v1/engine";
import type { Event } from "v1/events";
import { type Rules, RulesSchema } from "v1/rules";
import type { Update } from "v1/view";
import { allUpdates } from "../api/updates";
import { other, SEATS } from "../seats";
import { counted } from "../words/phrases";
import { Dealer, ensure, Mismatch } from "./dealer";
import { changeNotes, type Notes, notesOn, timeOf, type Verdict } from "./notes";
import type { Seed } from "./shuffle";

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
  for (const [index, update] of updates.entries()) {
    ensure(update.version === index + 1, "The game's steps are not numbered as they were played.");
    dealer.follow(update.events);
    const [time, digest] = notes?.seen[update.version] ?? [];
    if (!notes || !digest) continue;
    // A move that a failover lost, and that was made anew, has another time.
    if (time !== timeOf(update)) rewound = true;
    else
      ensure(
        digest === dealer.digest(notes.seat, update.events),
        `The cards that you were shown in hand ${dealer.hands} are not those of the shuffle.`,
      );
  }
  const doubt = (why: string): Verdict => ({
    kind: "doubt",
    sentence: `The deals match the server's secret. But ${why}.`,
  });
  if (!dealer.hands) return { kind: "undealt", sentence: "No cards were dealt." };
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
