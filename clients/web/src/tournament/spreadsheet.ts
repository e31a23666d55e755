// The standings as CSV, the same as `ginrummy tournament show --csv` writes.

import { type Entrant, EntrantStatus } from "v1/tournament";

/** What a spreadsheet would run as a formula, or turn into a number, a date or a truth value. */
const NOT_TEXT = /^(\s*[=+\-@'].*|[\p{Nd}\s.,:/%$€£()e-]*\p{Nd}[\p{Nd}\s.,:/%()-]*|true|false)$/iu;

function cell(text: string): string {
  const guard = NOT_TEXT.test(text.normalize("NFKC")) ? "'" : "";
  return `"${guard}${text.replaceAll('"', '""')}"`;
}

export function standingsCsv(standings: Entrant[]): string {
  const lines = standings.map(({ rank, player, wins, losses, spread, tieBreak, status }) =>
    [
      rank,
      cell(player?.name ?? ""),
      wins,
      losses,
      spread,
      tieBreak,
      cell(EntrantStatus[status].toLowerCase()),
    ].join(),
  );
  return ["rank,name,wins,losses,spread,tie_break,status", ...lines, ""].join("\r\n");
}
