// What this browser saw and gave during a game, kept to hold the server to when it ends.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Arrangement, Card } from "v1/cards";
import type { Event } from "v1/events";
import type { Update, View } from "v1/view";
import { inPackOrder } from "../cards/cards";
import { keep, recall } from "../storage";

export interface Verdict {
  kind: "fair" | "doubt" | "unfair" | "undealt";
  sentence: string;
}

export interface Notes {
  seat: number;
  commitment: string;
  againstHouse: boolean;
  contribution?: string;
  /** The server took this contribution, and not one from another device. */
  joined?: boolean;
  /** The server showed another commitment for this game before. */
  restarted?: boolean;
  /** By version: its time, and a digest of the cards shown. */
  seen: Record<number, [number, string]>;
  verdict?: Verdict;
}

export function notesOn(gameId: string): Notes | undefined {
  return recall(`deals ${gameId}`);
}

export function changeNotes(gameId: string, change: Partial<Notes>): void {
  const notes = notesOn(gameId);
  if (notes) keep(`deals ${gameId}`, { ...notes, ...change });
}

export function noteUpdate(update: Update, view: View, againstHouse: boolean): void {
  const commitment = bytesToHex(view.commitment);
  const earlier = notesOn(view.gameId);
  // A restored server may begin a game anew, but cannot have another commitment only at its end.
  const isNew = !earlier || (earlier.commitment !== commitment && !view.ending);
  const notes: Notes = isNew
    ? { seat: view.seat, commitment, againstHouse, restarted: Boolean(earlier), seen: {} }
    : earlier;
  if (notes.verdict || notes.seat !== view.seat) return;
  const digest = digestOf(
    [view.hand?.number ?? 0, view.stockCount],
    view.holding?.cards ?? [],
    view.pile,
    update.events,
  );
  notes.seen[update.version] ??= [timeOf(update), digest];
  keep(`deals ${view.gameId}`, notes);
}

/** Derived from one random key, so that two tabs that join at once give the same bytes. */
export function contributionTo(view: View): Uint8Array {
  const key = recall<string>("shuffle-key") ?? bytesToHex(randomBytes(32));
  keep("shuffle-key", key);
  const about = utf8ToBytes(`${view.gameId} ${bytesToHex(view.commitment)}`);
  const contribution = hmac(sha256, hexToBytes(key), about);
  changeNotes(view.gameId, { contribution: bytesToHex(contribution) });
  return contribution;
}

export function timeOf(update: Update): number {
  return update.time ? timestampMs(update.time) : 0;
}

function cardsIn(shown: Arrangement | undefined): Card[] {
  return shown ? [...shown.melds.flatMap((meld) => meld.cards), ...shown.loose] : [];
}

/** The cards that an event lays on the table. */
export function laidDown({ kind }: Event): Card[] {
  if (kind.case === "knocked") return cardsIn(kind.value.shown);
  if (kind.case !== "defended") return [];
  return [...cardsIn(kind.value.shown), ...kind.value.layoffs.map((each) => each.card)];
}

/** `counts` are the hand's number and the stock's size. */
export function digestOf(
  counts: number[],
  held: readonly Card[],
  pile: readonly Card[],
  events: Event[],
): string {
  const text = [counts, inPackOrder(held), pile, events.flatMap(laidDown)].join(" ");
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, 24);
}
