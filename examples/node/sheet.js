// A finished match's score sheet, with a column for each seat.

const words = (value, prefix) => value.replace(prefix, "").replaceAll("_", " ").toLowerCase();

const row = (label, cells) =>
  console.log(label.padEnd(22), ...cells.map((cell) => String(cell || "-").padStart(18)));

// In Hollywood, one hand can score in several columns.
const handRow = ({ end = "cut short", points, columns }) =>
  row(`  ${words(end, "END_")}${columns.length > 1 ? `, ${columns.length} times` : ""}`, points);

const bonusRow = ({ kind, seat, points }) =>
  row(`  ${words(kind, "BONUS_KIND_")} bonus`, seat === 1 ? [points, 0] : [0, points]);

export function printSheet({ players, sheet }) {
  const names = players.map(({ name, kind }) => (kind.endsWith("BOT") ? `${name} (bot)` : name));
  row("", names);
  for (const [index, game] of sheet.games.entries()) {
    console.log(`Game ${index + 1}`);
    game.hands.forEach(handRow);
    game.bonuses.forEach(bonusRow);
  }
  sheet.bonuses.forEach(bonusRow);
  row("Total", sheet.totals);
  const winner = names[sheet.winner - 1] ?? "nobody";
  console.log(`Match ${words(sheet.status, "MATCH_STATUS_")}: ${winner} wins.`);
}
