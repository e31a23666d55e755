import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { when } from "../words/phrases";
import "./graph.css";

/** One step a match, so that an evening's play is not squeezed into a line. */
export function Graph(props: {
  subject: string;
  points: { time?: Timestamp; value: number }[];
  scale: [bottom: number, top: number];
}) {
  const { points } = props;
  const [bottom, top] = props.scale;
  const line = points
    .map(
      ({ value }, at) =>
        `${(100 * at) / (points.length - 1)},${(100 * (top - value)) / (top - bottom)}`,
    )
    .join(" ");
  const [first, last] = [points[0]?.value.toFixed(0), points.at(-1)?.value.toFixed(0)];
  return (
    <figure class="graph">
      <small class="scale" aria-hidden="true">
        {[top, (top + bottom) / 2, bottom].map((each) => (
          <span>{each.toFixed(0)}</span>
        ))}
      </small>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={`${props.subject} went from ${first} to ${last}`}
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
