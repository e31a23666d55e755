// The pad that this browser keeps. The server works out its sheet, and keeps nothing of it.

import { create, fromJson } from "@bufbuild/protobuf";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { MatchSchema } from "v1/club";
import { PadHandSchema } from "v1/pad";
import type { Sheet } from "v1/score";
import { pads } from "../api/clients";
import { type ChosenTerms, chosenRules } from "../lobby/terms";
import { Stored } from "../storage";
import { Names } from "../words/phrases";

/** A PadHand, as JSON. */
export type Hand = Record<string, Record<string, number | boolean>>;

export interface Pad {
  players: string[];
  terms: ChosenTerms;
  startedMs: number;
  hands: Hand[];
}

export const pad = new Stored<Pad | undefined>("pad", undefined);
export const padTerms = new Stored<ChosenTerms>("pad-terms", {
  preset: "house",
  changes: {},
  rated: false,
});

export function score({ players, terms, startedMs, hands }: Pad, signal: AbortSignal) {
  const request = {
    preset: terms.preset,
    rules: chosenRules(terms),
    hands: hands.map((hand) => fromJson(PadHandSchema, hand)),
    players,
    startTime: timestampFromMs(startedMs),
  };
  return pads.scorePad(request, { signal });
}

export function namesOn({ players, terms }: Pad, sheet?: Sheet): Names {
  const match = {
    players: players.map((name) => ({ name })),
    terms: { rules: chosenRules(terms) },
    sheet,
  };
  return new Names(create(MatchSchema, match));
}
