// The cards on the table, for playing, watching and replaying alike.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "v1/cards";
import type { View } from "v1/view";
import { cardName } from "../cards/cards";
import { other } from "../seats";
import { counted } from "../words/phrases";
import { type Dragged, useDrag } from "./drag";
import { HIDDEN, handOf } from "./hands";
import { type Group, Layout, type Point } from "./layout";
import { at, HandFacts, PieceButton, Spot } from "./parts";
import { type Piece, piecesOf } from "./pieces";
import "./board.css";

/** What the player can do. An action that is not legal now is left out. */
export interface Controls {
  hand: Group<Card>[];
  pile: Card[];
  /** Then the pile is squared, which hides what lies under its top card. */
  isFromMemory: boolean;
  /** The place in the hand of the chosen card. */
  chosen: number | undefined;
  draw?: () => void;
  take?: () => void;
  canDiscard(index: number): boolean;
  discard(index: number): void;
  tap(index: number): void;
  putBack(): void;
  rearrange(from: number, to: number): void;
  deadwoodWithout(card: Card): number | undefined;
}

// Narrower cards have the large corners.
const LARGE_PIXELS = 96;

interface Props {
  view: View;
  nearSeat: number;
  controls?: Controls;
  /** A word to put on a card in the near hand, or on the upcard. */
  marks?: Map<Card | undefined, string>;
}

export function Board(props: Props) {
  const { view, controls } = props;
  const [element, layout] = [useRef<HTMLElement>(null), useSignal<Layout>()];
  useLayoutEffect(() => {
    const board = element.current as HTMLElement;
    const measure = () =>
      (layout.value = new Layout(
        board.clientWidth,
        board.clientHeight,
        innerHeight > innerWidth,
        view.rules?.handSize ?? 0,
      ));
    const observer = new ResizeObserver(measure);
    observer.observe(board);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <section
      ref={element}
      class="board"
      aria-label="The table"
      onPointerDown={(event) => event.target === event.currentTarget && controls?.putBack()}
      style={{ "--card": `${layout.value?.width ?? 0}px` }}
    >
      {layout.value && <Contents {...props} element={element} layout={layout.value} />}
    </section>
  );
}

function Contents(
  props: Props & {
    layout: Layout;
    element: { current: HTMLElement | null };
  },
) {
  const { view, nearSeat, controls, layout } = props;
  const pile = controls?.pile ?? view.pile;
  const pieces = piecesOf(view, nearSeat, controls?.hand ?? handOf(view, nearSeat), pile, layout);
  const near = pieces.filter((piece) => piece.zone === "near");
  const chosen = controls?.chosen;
  const top = pile.at(-1);
  const discardChosen =
    chosen !== undefined && controls?.canDiscard(chosen)
      ? () => controls.discard(chosen)
      : undefined;

  const { dragged, handlers } = useDrag(props.element, (drop: Dragged) => {
    const piece = near.find((each) => each.key === drop.key);
    if (!piece) {
      const isTowardsHand = drop.y > layout.stock.y + layout.height / 2;
      if (isTowardsHand) (drop.key === "stock" ? controls?.draw : controls?.take)?.();
    } else if (layout.isOverPile(drop)) controls?.discard(piece.index);
    else {
      const distance = (each: Point) => Math.hypot(each.x - drop.x, each.y - drop.y);
      const nearest = near.reduce((a, b) => (distance(b) < distance(a) ? b : a));
      if (nearest !== piece) controls?.rearrange(piece.index, nearest.index);
    }
  });
  const held = near.find((piece) => piece.key === dragged?.key);
  const isTarget =
    held && dragged
      ? controls?.canDiscard(held.index) && layout.isOverPile(dragged)
      : discardChosen;
  const placeOf = (piece: Piece): Point => {
    const isTaken =
      dragged?.key === "pile" && piece.zone === "pile" && piece.index === pile.length - 1;
    return dragged && (piece === held || (isTaken && controls?.take)) ? dragged : piece;
  };
  const far = handOf(view, other(nearSeat)).flatMap((group) => group.cards);

  return (
    <>
      <Spot
        name="stock"
        place={layout.stock}
        label={`${controls?.draw ? "Draw from the stock" : "Stock"}, ${counted(view.stockCount, "card")}`}
        isLit={Boolean(controls?.draw)}
        handlers={controls?.draw && handlers("stock", layout.stock, controls.draw)}
      >
        <span class="card back">
          <b>{view.stockCount || ""}</b>
        </span>
      </Spot>
      {dragged?.key === "stock" && <span class="card back piece dragged" style={at(dragged)} />}
      <Spot
        name={isTarget ? "pile target" : "pile"}
        place={layout.pile}
        label={
          top
            ? `${controls?.take ? "Take the" : "Discard pile, topped by the"} ${cardName(top)}`
            : "Discard pile, empty"
        }
        isLit={Boolean(controls?.take)}
        handlers={
          controls &&
          (controls.take || discardChosen) &&
          handlers("pile", layout.pile, controls.take ?? discardChosen ?? (() => {}))
        }
      />
      <HandFacts view={view} layout={layout} />
      <p class="unseen">{describeHand("The far hand", far)}</p>
      {!controls && (
        <p class="unseen">
          {describeHand(
            "The near hand",
            near.map((piece) => piece.card),
          )}
        </p>
      )}
      {/* Moving an element cuts its transition short, so they keep one order and stack by z-index. */}
      {[...pieces]
        .sort((a, b) => a.card - b.card || (a.key < b.key ? -1 : 1))
        .map((piece) => {
          const isMine = controls && piece.zone === "near";
          return (
            <PieceButton
              key={piece.key}
              piece={piece}
              place={placeOf(piece)}
              isLarge={layout.width * piece.scale >= LARGE_PIXELS}
              mark={piece.zone === "far" ? undefined : props.marks?.get(piece.card)}
              isSquared={controls?.isFromMemory}
              isChosen={isMine && piece.index === chosen}
              mine={
                isMine && {
                  "aria-label": describe(piece, controls.deadwoodWithout(piece.card)),
                  tabIndex: piece.index === (chosen ?? 0) ? 0 : -1,
                  ...handlers(piece.key, piece, () => controls.tap(piece.index)),
                }
              }
            />
          );
        })}
    </>
  );
}

function describe({ card, isNew, isMelded }: Piece, left: number | undefined): string {
  const notes = [isNew && "new", isMelded && "in a meld", left !== undefined && `leaves ${left}`];
  return [cardName(card), ...notes].filter(Boolean).join(", ");
}

function describeHand(whose: string, cards: Card[]): string {
  const seen = cards.filter((card) => card !== HIDDEN).map(cardName);
  return `${whose} has ${counted(cards.length, "card")}${seen.length ? `, with ${seen.join(", ")}` : ""}.`;
}
