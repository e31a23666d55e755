// Rules and clocks in plain words. The server describes the options, so a new one needs no code.

import type { Terms } from "v1/club";
import type { RuleOption } from "v1/matchmaker";
import { type Rules, RulesSchema } from "v1/rules";
import { catalogue } from "../api/catalogue";
import { capitalised, counted, dotted } from "./phrases";

export function presetTitle(name: string): string {
  return name === "eaai" ? "EAAI" : capitalised(name);
}

export function presetNamed(name: string) {
  return catalogue.value?.presets.find((each) => each.name === name);
}

function optionNamed(name: string) {
  return catalogue.value?.options.find((each) => each.name === name);
}

function fieldNamed(name: string) {
  return RulesSchema.fields.find((each) => each.name === name);
}

export function optionValue(rules: Rules | undefined, option: RuleOption): number {
  return Number(rules?.[fieldNamed(option.name)?.localName as keyof Rules] ?? option.defaultValue);
}

function valueTitle(option: RuleOption, value: number): string {
  return option.values.find((each) => each.number === value)?.title ?? String(value);
}

function duration(seconds: number): string {
  if (seconds % 86_400 === 0) return counted(seconds / 86_400, "day");
  if (seconds % 3600 === 0) return counted(seconds / 3600, "hour");
  return seconds % 60 === 0 ? `${seconds / 60}\u00a0min` : `${seconds}\u00a0s`;
}

export function clockPhrase(moveSeconds = 0, reserveSeconds = 0): string {
  if (!moveSeconds) return "No clock";
  return `${duration(moveSeconds)} a move${reserveSeconds ? `, ${duration(reserveSeconds)} in reserve` : ""}`;
}

/** The preset, and each option that is set to something else. */
export function rulesPhrase(preset: string, rules: Rules | undefined): string {
  const changes = (catalogue.value?.options ?? []).flatMap((option) => {
    const value = optionValue(rules, option);
    if (value === optionValue(presetNamed(preset)?.rules, option)) return [];
    return `${option.title}: ${valueTitle(option, value)}`.toLowerCase();
  });
  return `${presetTitle(preset)} rules${changes.length ? ` (${changes.join(", ")})` : ""}`;
}

function quotedValue(name: string, word: string): string {
  const option = optionNamed(name);
  const value = fieldNamed(name)?.enum?.values.find(
    (each) => each.localName === word.toUpperCase(),
  );
  return option && value ? `“${valueTitle(option, value.number)}”` : word;
}

/** The server names options and values as a record does, and the page shows only their titles. */
export function withOptionTitles(sentence: string): string {
  const clash = (_: string, name: string, needed: string, given: string) =>
    `${name} must be ${quotedValue(name, needed)}, not ${quotedValue(name, given)}`;
  return sentence
    .replace(/(\w+) must be (\w+), not (\w+)/, clash)
    .replace(/\b[a-z]+(_[a-z]+)+\b/g, (name) => optionNamed(name)?.title.toLowerCase() ?? name)
    .replace(/(?<=[a-z])=/g, " ");
}

export function termsPhrase(terms: Terms | undefined): string {
  const clock = clockPhrase(terms?.clock?.moveSeconds, terms?.clock?.reserveSeconds);
  const parts = [
    rulesPhrase(terms?.preset ?? "", terms?.rules),
    clock,
    terms?.rated && "Rated",
    terms?.fromMemory && "From memory",
  ];
  return dotted(parts);
}
