import type { Timestamp } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";
import { when } from "../words/phrases";
import "./graph.css";

type Scale = [bottom: number, top: number];

/** Values at equal steps. `marks` draws more, given where the value at each step lies. */
export function Plot(props: {
  values: number[];
  scale: Scale;
  label: string;
  unit?: string;
  class?: string;
  marks?: (pointAt: (step: number) => [x: number, y: number]) => ComponentChildren;
  children: ComponentChildren;
}) {
  const { values, unit } = props;
  const [bottom, top] = props.scale;
  const pointAt = (step: number): [number, number] => [
    (100 * step) / Math.max(1, values.length - 1),
    (100 * (top - (values[step] ?? bottom))) / (top - bottom),
  ];
  const line = values.map((_, step) => pointAt(step)).join(" ");
  return (
    <figure class={`graph ${props.class ?? ""}`}>
      <small class="scale" aria-hidden="true">
        {[top, (top + bottom) / 2, bottom].map((each) => (
          <span>
            {each.toFixed(0)}
            {unit}
          </span>
        ))}
      </small>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={props.label}>
        <path d="M0 0h100M0 50h100M0 100h100" />
        <polygon points={`0,100 ${line} 100,100`} />
        <polyline points={line} />
        {props.marks?.(pointAt)}
      </svg>
      <figcaption>{props.children}</figcaption>
    </figure>
  );
}

/** One step a match, so that an evening's play is not squeezed into a line. */
export function Graph(props: {
  subject: string;
  points: { time?: Timestamp; value: number }[];
  scale: Scale;
}) {
  const [first, last] = [props.points[0], props.points.at(-1)];
  return (
    <Plot
      values={props.points.map(({ value }) => value)}
      scale={props.scale}
      label={`${props.subject} went from ${first?.value.toFixed(0)} to ${last?.value.toFixed(0)}`}
    >
      <small>{when(first?.time, false)}</small>
      <small>{when(last?.time, false)}</small>
    </Plot>
  );
}
