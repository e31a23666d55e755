// A card's face. Small ones have a large corner, which is all that shows of them in a hand.

import { useId } from "preact/hooks";
import { Card } from "v1/cards";
import { cardName, RANKS, rankOf, SUITS, suitOf } from "./cards";
import "./cards.css";

const SHAPES = [
  "M0-47a21 21 0 0 1 15 36 21 21 0 1 1-11 30c1 12 4 21 12 28h-32c8-7 11-16 12-28a21 21 0 1 1-11-30A21 21 0 0 1 0-47z",
  "M0-48Q16-22 37 0 16 22 0 48-16 22-37 0-16-22 0-48z",
  "M0 44C-10 28-46 6-46-19c0-15 11-25 24-25 10 0 18 6 22 16 4-10 12-16 22-16 13 0 24 10 24 25C46 6 10 28 0 44z",
  "M0-48C10-30 43-12 43 11c0 13-9 21-20 21-8 0-15-4-19-11 1 11 4 19 12 26h-32c8-7 11-15 12-26-4 7-11 11-19 11-11 0-20-8-20-21C-43-12-10-30 0-48z",
  "M0-48 13-16 47-14 21 8 29 42 0 23-29 42-21 8-47-14-13-16z",
];

// For the ace to the ten: the heights of the pips in each side column, and in the middle one.
const PIPS: [number[], number[]][] = [
  [[], [0]],
  [[], [-3, 3]],
  [[], [-3, 0, 3]],
  [[-3, 3], []],
  [[-3, 3], [0]],
  [[-3, 0, 3], []],
  [[-3, 0, 3], [-1.5]],
  [
    [-3, 0, 3],
    [-1.5, 1.5],
  ],
  [[-3, -1, 1, 3], [0]],
  [
    [-3, -1, 1, 3],
    [-2, 2],
  ],
];

function Pip(props: { card: Card; x: number; y: number; size: number; upsideDown?: boolean }) {
  const scale = (props.upsideDown ? -props.size : props.size) / 100;
  const transform = `translate(${props.x} ${props.y}) scale(${scale})`;
  return <path d={SHAPES[suitOf(props.card)]} transform={transform} />;
}

function Corner({ card, size, pip }: { card: Card; size: number; pip: number }) {
  const rank = RANKS[rankOf(card)];
  const x = 3 + size * 0.44;
  if (!rank) return <Pip card={card} x={x} y={6 + size * 0.5} size={size * 0.9} />;
  const squeeze = rank.length > 1 && { textLength: size * 0.86, lengthAdjust: "spacingAndGlyphs" };
  return (
    <>
      <text x={x} y={4 + size * 0.84} font-size={size} {...squeeze}>
        {rank}
      </text>
      <Pip card={card} x={x} y={5 + size * 0.95 + pip / 2} size={pip} />
    </>
  );
}

function pictureOf(card: Card): string | undefined {
  if (card === Card.CARD_JOKER) return "cards/joker.svg";
  const court = "jqk"[rankOf(card) - 10];
  return court && `cards/${court}${"cdhs"[suitOf(card)]}.svg`;
}

function Small({ card }: { card: Card }) {
  const picture = pictureOf(card);
  return (
    <>
      <Corner card={card} size={43} pip={32} />
      {picture ? (
        <image href={picture} x="45" y="52" width="52" height="84" />
      ) : (
        <Pip card={card} x={69} y={111} size={52} />
      )}
    </>
  );
}

function Large({ card }: { card: Card }) {
  const picture = pictureOf(card);
  const corner = useId();
  const [sides, middle] = PIPS[rankOf(card)] ?? [[], []];
  const pip = (x: number) => (row: number) => (
    <Pip card={card} x={x} y={70 + row * 13} size={rankOf(card) ? 21 : 46} upsideDown={row > 0} />
  );
  return (
    <>
      <g id={corner}>
        <Corner card={card} size={22} pip={13} />
      </g>
      <use href={`#${corner}`} transform="rotate(180 50 70)" />
      {picture && <image href={picture} x="22" y="22" width="56" height="96" />}
      {[...sides.map(pip(34)), ...middle.map(pip(50)), ...sides.map(pip(66))]}
    </>
  );
}

export function Face({ card, large }: { card: Card; large?: boolean }) {
  return (
    <svg class={`face ${SUITS[suitOf(card)] ?? "joker"}`} viewBox="0 0 100 140" aria-hidden="true">
      {large ? <Large card={card} /> : <Small card={card} />}
    </svg>
  );
}

/** A card within a line of text. */
export function CardName({ card }: { card: Card }) {
  return (
    <span
      class={`card-name ${SUITS[suitOf(card)] ?? "joker"}`}
      role="img"
      aria-label={cardName(card)}
    >
      {RANKS[rankOf(card)] ?? "Joker"}
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        <path d={SHAPES[suitOf(card)]} />
      </svg>
    </span>
  );
}

/** A few cards that lie together, as a meld does. */
export function Cards(props: { cards: readonly Card[]; kind?: string; marked?: readonly Card[] }) {
  return (
    <span
      class={`cards ${props.kind ?? ""}`}
      role="img"
      aria-label={props.cards.map(cardName).join(", ")}
    >
      {props.cards.map((card) => (
        <span class={props.marked?.includes(card) ? "card marked" : "card"}>
          <Face card={card} />
        </span>
      ))}
    </span>
  );
}

/** Fetches the pictures ahead, so that no card is dealt without its face. */
export function loadPictures(): void {
  for (let card = 1; card <= Card.CARD_JOKER; card++) {
    const picture = pictureOf(card);
    if (picture) new Image().src = picture;
  }
}
