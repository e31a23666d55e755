// How much of a result was the cards, and how much the play.

import type { SeatSummary } from "v1/review";
import { counted, signed } from "../words/phrases";

/** Luck of less than this, over a match, is not worth a mention. */
const EVEN_POINTS = 10;

/** The review in one sentence, for someone who reads no further. */
export function gist({ mistakes, luck }: SeatSummary, name: string): string {
  const points = (luck?.deal ?? 0) + (luck?.draws ?? 0);
  const cards =
    Math.abs(points) < EVEN_POINTS ? "about even" : points > 0 ? "the better" : "the worse";
  const made = mistakes ? `${counted(mistakes, "mistake")}, shown below` : "no mistakes";
  return `${name} had ${cards} cards, and made ${made}.`;
}

export function Summary({ summary }: { summary: SeatSummary }) {
  const { result, luck, mistakes, decisions, lostAHand } = summary;
  const [deal, draws] = [Math.round(luck?.deal ?? 0), Math.round(luck?.draws ?? 0)];
  const parts: [string, number][] = [
    ["Luck of the deal", deal],
    ["Luck of the draws", draws],
    ["The play", result - deal - draws],
    ["Net hand points", result],
  ];
  const most = Math.max(1, ...parts.map(([, points]) => Math.abs(points)));
  return (
    <section class="panel stack">
      <h2>Luck and skill</h2>
      <dl class="luck">
        {parts.map(([title, points]) => (
          <>
            <dt>{title}</dt>
            <dd>
              <i
                class={points < 0 ? "against" : ""}
                style={{ "--share": Math.abs(points) / most }}
              />
              <b>{signed(points)}</b>
            </dd>
          </>
        ))}
      </dl>
      <p>
        {mistakes ? counted(mistakes, "mistake") : "No mistakes"} in{" "}
        {counted(decisions, "decision")}
        {mistakes > 0 &&
          `, losing ${lostAHand?.points.toFixed(1)} ± ${lostAHand?.margin.toFixed(1)} points a hand`}
        .
      </p>
    </section>
  );
}
