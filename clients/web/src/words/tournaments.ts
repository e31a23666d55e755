// Tournaments in plain words.

import {
  type Entrant,
  EntrantStatus,
  type Round,
  type Tournament,
  TournamentFormat,
  TournamentStatus,
} from "v1/tournament";
import { label, when } from "./phrases";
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
  return parts.filter(Boolean).join(" · ");
}

export function aboutPhrase(tournament: Tournament): string {
  const { terms, atTable } = tournament;
  const rules = atTable ? rulesPhrase(terms?.preset ?? "", terms?.rules) : termsPhrase(terms);
  return `${formatPhrase(tournament)} · ${rules}`;
}

export function statusPhrase(tournament: Tournament): string {
  const { status, startTime, winners, round, rounds, finals } = tournament;
  if (status === TournamentStatus.OPEN)
    return startTime ? `Starts ${when(startTime)}` : "Open for entries";
  if (status === TournamentStatus.RUNNING)
    return finals && round > rounds ? "In the finals" : `Round ${round} of ${rounds}`;
  if (status === TournamentStatus.CANCELLED) return "Cancelled";
  return winners.length ? `Won by ${winners.map(label).join(" and ")}` : "Finished";
}

export function placePhrase({ rank }: Entrant, { entrants }: Tournament): string {
  return `${rank}${ENDINGS[ordinals.select(rank)] ?? "th"} of ${entrants.toLocaleString("en")}`;
}

export function recordPhrase({ wins, losses }: Entrant): string {
  return `${wins} won and ${losses} lost`;
}

export function roundTitle({ knockoutOf }: Pick<Round, "knockoutOf">, number: number): string {
  return KNOCKOUT_ROUNDS[knockoutOf] ?? `Round ${number}`;
}

export function withdrawalPhrase({ status }: Entrant): string {
  if (status === EntrantStatus.IN) return "";
  return status === EntrantStatus.ABSENT ? "did not turn up" : "withdrawn";
}

export function signed(spread: number): string {
  return spread > 0 ? `+${spread}` : String(spread).replace("-", "−");
}
