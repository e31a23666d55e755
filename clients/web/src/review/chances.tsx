// The chance of winning the game, from the first deal to the last card.

import type { Review } from "v1/review";
import type { Names } from "../words/phrases";
import type { Found } from "./findings";

export function Chances(props: {
  review: Review;
  seat: number;
  names: Names;
  mistakes: Found[];
  chosen: Found | undefined;
}) {
  const { review, seat, names } = props;
  const chances = review.hands.flatMap((hand) =>
    hand.chances.map(({ chance }, at) => ({
      percent: 100 * (seat === 1 ? chance : 1 - chance),
      isDeal: at === 0,
    })),
  );
  const x = (at: number) => (100 * at) / Math.max(1, chances.length - 1);
  const line = chances.map(({ percent }, at) => `${x(at)},${100 - percent}`).join(" ");
  const deals = chances.map(({ isDeal }, at) => (isDeal && at ? `M${x(at)} 0V100` : ""));
  const percents = chances.map(({ percent }) => Math.round(percent));
  const [least, most] = [Math.min(...percents), Math.max(...percents)];
  const whose = seat === names.you ? "Your" : `${names.of(seat)}'s`;
  return (
    <section class="panel">
      <h2>{whose} chance of winning</h2>
      <figure class="graph chances">
        <small class="scale" aria-hidden="true">
          <span>100%</span>
          <span>50%</span>
          <span>0%</span>
        </small>
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label={`It was between ${least}% and ${most}%, and ended at ${percents.at(-1)}%`}
        >
          <path d={`M0 0h100M0 50h100M0 100h100${deals.join("")}`} />
          <polygon points={`0,100 ${line} 100,100`} />
          <polyline points={line} />
          {props.mistakes.map((each) => (
            <path
              class={each === props.chosen ? "mistake chosen" : "mistake"}
              d={`M${x(each.at)} ${100 - (chances[each.at]?.percent ?? 0)}v0.01`}
            />
          ))}
        </svg>
        <figcaption>
          <small>Each upright line begins a hand, and each dot is a mistake.</small>
        </figcaption>
      </figure>
    </section>
  );
}
