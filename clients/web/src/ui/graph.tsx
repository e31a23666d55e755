import type { RatingPoint } from "v1/club";
import { when } from "../words/phrases";

const LEAST_RANGE = 50;

/** One step a match, so that an evening's play is not squeezed into a line. */
export function RatingGraph({ points }: { points: RatingPoint[] }) {
  const values = points.map((each) => each.value);
  const middle = (Math.max(...values) + Math.min(...values)) / 2;
  const range = Math.max(Math.max(...values) - Math.min(...values), LEAST_RANGE);
  const [top, bottom] = [middle + range / 2, middle - range / 2];
  const line = values
    .map(
      (value, index) => `${(100 * index) / (values.length - 1)},${(100 * (top - value)) / range}`,
    )
    .join(" ");
  const [first, last] = [values[0]?.toFixed(0), values.at(-1)?.toFixed(0)];
  return (
    <figure class="rating-graph">
      <small class="scale" aria-hidden="true">
        {[top, middle, bottom].map((each) => (
          <span>{each.toFixed(0)}</span>
        ))}
      </small>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={`The rating went from ${first} to ${last}`}
      >
        <path d="M0 0h100M0 50h100M0 100h100" />
        <polygon points={`0,100 ${line} 100,100`} />
        <polyline points={line} />
      </svg>
      <figcaption>
        <small>{when(points[0]?.time, false)}</small>
        <small>{when(points.at(-1)?.time, false)}</small>
      </figcaption>
    </figure>
  );
}
