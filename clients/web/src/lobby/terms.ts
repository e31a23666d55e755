// The terms that this player offers, remembered from one visit to the next.

import { create, type MessageInitShape, ScalarType } from "@bufbuild/protobuf";
import type { TermsSchema } from "v1/club";
import { type Rules, RulesSchema } from "v1/rules";
import { Stored } from "../storage";
import { dotted } from "../words/phrases";
import { clockPhrase, presetNamed, rulesPhrase } from "../words/terms";

export interface ChosenTerms {
  preset: string;
  /** Options that differ from the preset, by their names in the API. */
  changes: Record<string, number>;
  /** Left out for the server's usual clock. */
  clock?: { moveSeconds: number; reserveSeconds: number };
  rated: boolean;
  fromMemory?: boolean;
}

export const chosenTerms = new Stored<ChosenTerms>("terms", {
  preset: "house",
  changes: {},
  rated: false,
});

export function withPreset(preset: string, terms = chosenTerms.value): ChosenTerms {
  return { ...terms, preset, changes: {} };
}

export function chosenRules({ preset, changes } = chosenTerms.value): Rules {
  const changed = RulesSchema.fields.flatMap((field) => {
    const value = changes[field.name];
    return value === undefined
      ? []
      : [[field.localName, field.scalar === ScalarType.BOOL ? value > 0 : value]];
  });
  return create(RulesSchema, { ...presetNamed(preset)?.rules, ...Object.fromEntries(changed) });
}

export function chosenTermsPhrase(terms: ChosenTerms): string {
  const { preset, clock, rated, fromMemory } = terms;
  const parts = [
    rulesPhrase(preset, chosenRules(terms)),
    clock && clockPhrase(clock.moveSeconds, clock.reserveSeconds),
    rated && "Rated",
    fromMemory && "From memory",
  ];
  return dotted(parts);
}

export function termsToOffer(againstHouse: boolean): MessageInitShape<typeof TermsSchema> {
  const { preset, clock, rated, fromMemory } = chosenTerms.value;
  return { preset, rules: chosenRules(), clock, fromMemory, rated: rated && !againstHouse };
}
