// The shuffle of docs/fair-deals.md.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { Card } from "v1/cards";

export interface Seed {
  gameId: string;
  secret: Uint8Array;
  contributions: Uint8Array[];
}

function u32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function* words(seed: Seed, purpose: string, number: number): Generator<number, never> {
  const [first = new Uint8Array(), second = new Uint8Array()] = seed.contributions;
  const fields = [
    utf8ToBytes("ginrummy/1"),
    first,
    second,
    utf8ToBytes(seed.gameId),
    utf8ToBytes(purpose),
  ];
  const label = concatBytes(...fields.flatMap((each) => [u32(each.length), each]), u32(number));
  for (let index = 0; ; index++) {
    const block = hmac(sha256, seed.secret, concatBytes(label, u32(index)));
    const view = new DataView(block.buffer, block.byteOffset);
    for (let at = 0; at < block.length; at += 4) yield view.getUint32(at);
  }
}

export function shuffled(seed: Seed, purpose: "draw" | "hand", number: number, jokers = 0): Card[] {
  const pack = Array.from({ length: 52 + jokers }, (_, at) => Math.min(at + 1, Card.CARD_JOKER));
  const random = words(seed, purpose, number);
  for (let last = pack.length - 1; last > 0; last--) {
    const count = last + 1;
    let word = random.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % count)) word = random.next().value;
    const picked = word % count;
    [pack[last], pack[picked]] = [pack[picked] as Card, pack[last] as Card];
  }
  return pack;
}
