// What a board is drawn from: a card, a place to draw from, and the facts of the hand.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { View } from "v1/view";
import { Face } from "../cards/face";
import { HIDDEN } from "./hands";
import type { Layout, Point } from "./layout";
import type { Piece } from "./pieces";

export function at({ x, y }: Point) {
  return { "--x": `${x}px`, "--y": `${y}px` };
}

export function Spot(props: {
  name: string;
  place: Point;
  label: string;
  isLit: boolean;
  handlers: object | undefined;
  children?: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class={`spot ${props.name}${props.isLit ? " lit" : ""}`}
      style={at(props.place)}
      aria-label={props.label}
      aria-disabled={!props.handlers}
      tabIndex={-1}
      {...props.handlers}
    >
      {props.children}
    </button>
  );
}

export function PieceButton(props: {
  piece: Piece;
  place: Point;
  isLarge: boolean;
  isChosen?: boolean;
  isSquared?: boolean;
  mark?: string;
  mine?: object | false;
}) {
  const { piece, place, isChosen } = props;
  const button = useRef<HTMLButtonElement>(null);
  const arrival = useMemo(
    () => ({
      "--from-x": `${piece.from.x}px`,
      "--from-y": `${piece.from.y}px`,
      "--delay": `${piece.delayMs}ms`,
    }),
    [],
  );
  useLayoutEffect(() => {
    if (isChosen) button.current?.focus({ preventScroll: true });
    else if (!props.mine) button.current?.blur();
  }, [isChosen, !props.mine]);
  const classes = [
    "card piece",
    piece.zone,
    piece.card === HIDDEN && "back",
    piece.isMelded && "melded",
    piece.isNew && "new",
    place !== piece && "dragged",
  ];
  // Each discard lies a little askew, and always the same way.
  const turn = piece.zone === "pile" && !props.isSquared ? ((piece.card * 7) % 9) - 4 : 0;
  const layer = piece.index + (piece.zone === "pile" ? 0 : 100);
  return (
    <button
      type="button"
      ref={button}
      class={classes.filter(Boolean).join(" ")}
      style={{
        ...at(place),
        ...arrival,
        "--scale": piece.scale,
        "--turn": `${turn}deg`,
        "--layer": layer,
      }}
      {...(props.mine
        ? { ...props.mine, "aria-pressed": isChosen }
        : { "aria-hidden": true, tabIndex: -1 })}
    >
      {piece.card !== HIDDEN && <Face card={piece.card} large={props.isLarge} />}
      {props.mark && <b class={`mark ${props.mark}`}>{props.mark}</b>}
    </button>
  );
}

export function HandFacts({ view, layout }: { view: View; layout: Layout }) {
  if (!view.hand?.number) return null;
  const { number, knockLimit, multiplier } = view.hand;
  const style = { top: `${layout.stock.y}px`, width: `${layout.stock.x}px` };
  return (
    <>
      <p class="facts left" style={style}>
        Hand <b>{number}</b>
        <small>
          {view.rules?.matchTarget || view.rules?.matchGames
            ? `Game ${view.gameNumber}${view.gameNumber <= (view.rules.matchGames ?? 0) ? ` of ${view.rules.matchGames}` : ""}`
            : `Game to ${view.rules?.gameTarget}`}
        </small>
      </p>
      <p class="facts right" style={style}>
        {knockLimit ? "Knock with" : "Gin only"} <b>{knockLimit || ""}</b>
        {multiplier > 1 ? (
          <small class="double">Scores double</small>
        ) : (
          knockLimit > 0 && <small>or less</small>
        )}
      </p>
    </>
  );
}
