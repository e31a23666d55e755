// The score sheet: every hand and every bonus.

import { type Bonus, BonusKind, type HandScore } from "v1/score";
import { sum } from "../numbers";
import { SEATS } from "../seats";
import { END_WORDS, winnerOf } from "../words/narration";
import type { Names } from "../words/phrases";
import "./sheet.css";

export const BONUS_NAMES: Record<BonusKind, string> = {
  [BonusKind.UNSPECIFIED]: "Other bonus",
  [BonusKind.GAME]: "Game bonus",
  [BonusKind.BOX]: "Box bonus",
  [BonusKind.SHUTOUT]: "Shutout bonus",
  [BonusKind.SHUTOUT_DOUBLE]: "Shutout doubling",
  [BonusKind.MATCH]: "Match bonus",
  [BonusKind.EXTRA_BOX]: "Extra boxes",
  [BonusKind.LAST_COLUMN]: "Last column again",
};

type Points = (column: number, seat: number) => number;

interface Row {
  title: string;
  kind?: "subtotal" | "bonus" | "total";
  points: Points;
}

function totalOf(rows: Row[]): Points {
  return (column, seat) => sum(rows.map((row) => row.points(column, seat)));
}

// Extra boxes belong beside the boxes.
const placeOf = (kind: BonusKind) => (kind === BonusKind.EXTRA_BOX ? BonusKind.BOX + 0.5 : kind);

function bonusRows(bonuses: Bonus[]): Row[] {
  const kinds = [...new Set(bonuses.map((bonus) => bonus.kind))];
  return kinds
    .sort((a, b) => placeOf(a) - placeOf(b))
    .map((kind) => ({
      title: BONUS_NAMES[kind] ?? BONUS_NAMES[BonusKind.UNSPECIFIED],
      kind: "bonus",
      points: (column, seat) =>
        sum(
          bonuses
            .filter((b) => b.kind === kind && b.column === column && b.seat === seat)
            .map((b) => b.points),
        ),
    }));
}

function gameRows(hands: HandScore[], bonuses: Bonus[]): Row[] {
  const played = hands.map(
    (hand, index): Row => ({
      title: `${index + 1}. ${!hand.end && winnerOf(hand) ? "Hand" : END_WORDS[hand.end]}`,
      points: (column, seat) =>
        winnerOf(hand) === seat && hand.columns.includes(column) ? sum(hand.points) : 0,
    }),
  );
  const paid = bonusRows(bonuses);
  const subtotal: Row = {
    title: "Hand points",
    kind: paid.length ? "subtotal" : "total",
    points: totalOf(played),
  };
  const total: Row = { title: "Total", kind: "total", points: totalOf([...played, ...paid]) };
  return [...played, subtotal, ...paid, ...(paid.length ? [total] : [])];
}

function Grid({
  title,
  rows,
  count,
  names,
}: {
  title: string;
  rows: Row[];
  count: number;
  names: Names;
}) {
  const columns = [...Array(count).keys()];
  const cells = columns.flatMap((column) => SEATS.map((seat) => [column, seat] as const));
  return (
    <table class={count > 1 ? "sheet columns" : "sheet"}>
      <thead>
        {count > 1 && (
          <tr>
            <td />
            {columns.map((column) => (
              <th colSpan={2}>Column {column + 1}</th>
            ))}
          </tr>
        )}
        <tr>
          <th>{title}</th>
          {cells.map(([, seat]) => (
            <th title={names.of(seat)}>{names.of(seat)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr class={row.kind}>
            <th scope="row">{row.title}</th>
            {cells.map((cell) => (
              <td>{row.points(...cell) || (row.kind?.endsWith("total") ? 0 : "")}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** `playing` is the game in progress, which is newer than the match's copy of it. */
export function ScoreSheet({ names, playing }: { names: Names; playing?: HandScore[] }) {
  const { sheet, terms } = names.match;
  const ended = sheet?.games.filter((game) => game.ending) ?? [];
  const games = [...ended, ...(playing ? [{ hands: playing, bonuses: [] }] : [])];
  const count = terms?.rules?.columns ?? 1;
  const matchRows = [
    ...ended.map(
      (game, index): Row => ({
        title: `Game ${index + 1}`,
        points: (_, seat) => game.totals[seat - 1] ?? 0,
      }),
    ),
    ...bonusRows(sheet?.bonuses ?? []),
  ];
  const total: Row = {
    title: sheet?.winner ? "Total" : "So far",
    kind: "total",
    points: totalOf(matchRows),
  };
  const hasMatchRows =
    ended.length > 0 && (games.length > 1 || count > 1 || matchRows.length > 1 || !sheet?.winner);
  const matchGrid = hasMatchRows && (
    <Grid title="Match" rows={[...matchRows, total]} count={1} names={names} />
  );
  // Of several games, the totals and the latest come first.
  return (
    <div class="sheets">
      {games.length > 1 && matchGrid}
      {games
        .map((game, index) => (
          <Grid
            title={`Game ${index + 1}`}
            rows={gameRows(game.hands, game.bonuses)}
            count={count}
            names={names}
          />
        ))
        .reverse()}
      {games.length === 1 && matchGrid}
    </div>
  );
}
