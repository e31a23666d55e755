// The chance of winning the game, from the first deal to the last card.

import type { Review } from "v1/review";
import { Plot } from "../ui/graph";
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
  const percents = chances.map(({ percent }) => percent);
  const [least, most, last] = [Math.min(...percents), Math.max(...percents), percents.at(-1)].map(
    (each) => each?.toFixed(0),
  );
  const whose = seat === names.you ? "Your" : `${names.of(seat)}'s`;
  return (
    <section class="panel">
      <h2>{whose} chance of winning</h2>
      <Plot
        class="chances"
        values={percents}
        scale={[0, 100]}
        unit="%"
        label={`It was between ${least}% and ${most}%, and ended at ${last}%`}
        marks={(pointAt) => (
          <>
            <path
              d={chances
                .map(({ isDeal }, at) => (isDeal && at ? `M${pointAt(at)[0]} 0V100` : ""))
                .join("")}
            />
            {props.mistakes.map((each) => (
              <path
                class={each === props.chosen ? "mistake chosen" : "mistake"}
                d={`M${pointAt(each.at)}v0.01`}
              />
            ))}
          </>
        )}
      >
        <small>Each upright line begins a hand, and each dot is a mistake.</small>
      </Plot>
    </section>
  );
}
