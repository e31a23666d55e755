// The game from left to right: a chart of the score, which is also the slider.

import { sum } from "../numbers";
import { SEATS } from "../seats";
import type { Names } from "../words/phrases";
import type { Step } from "./steps";

const pointsAt = (step: Step | undefined, seat: number) =>
  sum(step?.view.columns.map((column) => column.points[seat - 1] ?? 0) ?? []);

export function Timeline(props: {
  steps: Step[];
  at: number;
  names: Names;
  onChange: (at: number) => void;
}) {
  const { steps, at, names } = props;
  const last = Math.max(1, steps.length - 1);
  const most = Math.max(1, ...SEATS.map((seat) => pointsAt(steps.at(-1), seat)));
  const x = (index: number) => (index / last) * 100;
  const y = (step: Step, seat: number) => 94 - (pointsAt(step, seat) / most) * 86;
  const ends = [...steps.entries()].filter(([, step]) => step.isShowdown);
  const line = (seat: number) =>
    `M0 94${ends.map(([index, step]) => `L${x(index)} ${y(step, seat)}`).join("")}H100`;
  const score = SEATS.map((seat) => `${names.of(seat)} ${pointsAt(steps[at], seat)}`);
  return (
    <div class="timeline">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="hands" d={ends.map(([index]) => `M${x(index)} 0V100`).join("")} />
        {SEATS.map((seat) => (
          <path class={`seat-${seat}`} d={line(seat)} />
        ))}
        <path class="now" d={`M${x(at)} 0V100`} />
      </svg>
      <p aria-hidden="true">
        {SEATS.map((seat) => (
          <span class={`seat-${seat}`}>{score[seat - 1]}</span>
        ))}
      </p>
      <input
        type="range"
        min="0"
        max={steps.length - 1}
        value={at}
        aria-label="Timeline"
        aria-valuetext={`Step ${at + 1} of ${steps.length}, hand ${steps[at]?.hand}. ${score.join(", ")}`}
        onInput={(event) => props.onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
