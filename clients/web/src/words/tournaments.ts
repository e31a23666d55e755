// Tournaments in plain words.

import {
  type Entrant,
  EntrantStatus,
  type Round,
  type Tournament,
  TournamentFormat,
  TournamentStatus,
} from "v1/tournament";
import { dotted, label, when } from "./phrases";
import { rulesPhrase, termsPhrase } from "./terms";

export const FORMAT_NAMES: Partial<Record<TournamentFormat, string>> = {
  [TournamentFormat.ROUND_ROBIN]: "Round robin",
  [TournamentFormat.SWISS]: "Swiss",
  [TournamentFormat.KNOCKOUT]: "Knockout",
};
const KNOCKOUT_ROUNDS: Record<number, string> = {
  2: "Final",
  4: "Semi-finals",
  8: "Quarter-finals",
};
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

export function formatPhrase({ format, finals, atTable }: Tournament): string {
  const parts = [
    FORMAT_NAMES[format],
    finals && `Finals for ${finals}`,
    atTable ? "Real cards" : "Online",
  ];
  return dotted(parts);
}

export function aboutPhrase(tournament: Tournament): string {
  const { terms, atTable } = tournament;
  const rules = atTable ? rulesPhrase(terms?.preset ?? "", terms?.rules) : termsPhrase(terms);
  return `${formatPhrase(tournament)} · ${rules}`;
}

export function statusPhrase(tournament: Tournament): string {
  const { status, startTime, winners, round, plannedRounds, finals } = tournament;
  if (status === TournamentStatus.OPEN)
    return startTime ? `Starts ${when(startTime)}` : "Open for entries";
  if (status === TournamentStatus.RUNNING)
    return finals && round > plannedRounds ? "In the finals" : `Round ${round} of ${plannedRounds}`;
  if (status === TournamentStatus.CANCELLED) return "Cancelled";
  return winners.length ? `Won by ${winners.map(label).join(" and ")}` : "Finished";
}

export function placePhrase({ rank }: Entrant, { entrantCount }: Tournament): string {
  return `${rank}${ENDINGS[ordinals.select(rank)] ?? "th"} of ${entrantCount.toLocaleString("en")}`;
}

export function recordPhrase({ wins, losses }: Entrant): string {
  return `${wins} won and ${losses} lost`;
}

export function roundTitle({ knockoutOf }: Pick<Round, "knockoutOf">, number: number): string {
  return KNOCKOUT_ROUNDS[knockoutOf] ?? `Round ${number}`;
}

export function withdrawalPhrase({ status }: Entrant): string {
  const phrases: Partial<Record<EntrantStatus, string>> = {
    [EntrantStatus.ABSENT]: "did not turn up",
    [EntrantStatus.LEFT]: "left",
    [EntrantStatus.REMOVED]: "removed",
  };
  return phrases[status] ?? "";
}
