// Looking over the melds of a knock or a defence, and changing them. The server judges them.

import { create } from "@bufbuild/protobuf";
import { useSignal } from "@preact/signals";
import { ArrangementSchema, Card } from "v1/cards";
import type { Choice } from "v1/moves";
import type { View } from "v1/view";
import { Shown } from "../board/showdown";
import { byRank, cardName, rankOf, without } from "../cards/cards";
import { CardName, Face } from "../cards/face";
import { Button, Failure } from "../ui/controls";
import { cardIn } from "../words/moves";
import type { Names } from "../words/phrases";
import type { AnyMove, Sender } from "./sender";
import "./melding.css";

interface Row {
  kind: "meld" | "layoffs" | "loose";
  cards: Card[];
}

const TITLES = { meld: "Meld", layoffs: "Lay off", loose: "Deadwood" };

/** In order of rank, with jokers in the gaps. Spare ones go last, or as many as `first` go first. */
function inOrder(cards: Card[], first: number): Card[] {
  const plain = byRank(cards.filter((card) => card !== Card.CARD_JOKER));
  const jokers = without(cards, plain);
  const filled = plain.flatMap((card, index) => {
    const gap = rankOf(card) - rankOf(plain[index - 1] ?? card) - 1;
    return [...jokers.splice(0, Math.max(0, gap)), card];
  });
  return [...jokers.splice(0, first), ...filled, ...jokers];
}

function leadingJokers(cards: Card[]): number {
  return Math.max(
    0,
    cards.findIndex((card) => card !== Card.CARD_JOKER),
  );
}

function moveFor(rows: Row[], discard: Card | undefined): AnyMove {
  const melds = {
    melds: rows
      .filter((row) => row.kind === "meld" && row.cards.length)
      .map(({ cards }) => ({ cards })),
  };
  if (discard) return { kind: { case: "knock", value: { card: discard, melds } } };
  return {
    kind: {
      case: "show",
      value: { melds, layoffs: rows.find((row) => row.kind === "layoffs")?.cards },
    },
  };
}

function Editor({ rows, onChange }: { rows: Row[]; onChange: (rows: Row[]) => void }) {
  const picked = useSignal<{ row: Row; index: number }>();
  const card = picked.value?.row.cards[picked.value.index];
  const moveTo = (target: Row) => {
    const source = picked.value?.row;
    if (!card) return;
    const changed = rows.map((row) => {
      const leading = leadingJokers(row.cards);
      if (row === source && row === target) {
        const turned = inOrder(row.cards, leading + 1);
        return { ...row, cards: `${turned}` === `${row.cards}` ? inOrder(row.cards, 0) : turned };
      }
      if (row === source) return { ...row, cards: inOrder(without(row.cards, [card]), leading) };
      return row === target ? { ...row, cards: inOrder([...row.cards, card], leading) } : row;
    });
    const melds = changed.filter((row) => row.kind === "meld" && row.cards.length);
    picked.value = undefined;
    onChange([
      ...melds,
      { kind: "meld", cards: [] },
      ...changed.filter((row) => row.kind !== "meld"),
    ]);
    // The button that was pressed has gone, and the keyboard needs somewhere to go on from.
    setTimeout(() => document.querySelector<HTMLElement>(".editor .card")?.focus());
  };
  return (
    <div class="editor">
      <p>Choose a card, and then where it goes.</p>
      {rows.map((row, place) => {
        const title =
          row.kind !== "meld"
            ? TITLES[row.kind]
            : row.cards.length
              ? `Meld ${place + 1}`
              : "New meld";
        const isSource = row === picked.value?.row;
        const canTurn = row.kind === "meld" && card === Card.CARD_JOKER;
        return (
          <fieldset aria-label={title}>
            <small>{title}</small>
            <span class={row.kind === "meld" ? "meld" : ""}>
              {row.cards.map((each, index) => (
                <button
                  type="button"
                  class="card"
                  aria-label={cardName(each)}
                  aria-pressed={isSource && index === picked.value?.index}
                  onClick={() => (picked.value = { row, index })}
                >
                  <Face card={each} />
                </button>
              ))}
            </span>
            {card && (!isSource || canTurn) && (
              <Button onClick={() => moveTo(row)}>{isSource ? "Other end" : "Here"}</Button>
            )}
          </fieldset>
        );
      })}
    </div>
  );
}

export function Melding(props: { sender: Sender; view: View; choice: Choice; names: Names }) {
  const { sender, view, choice, names } = props;
  const rows = useSignal<Row[]>();
  const discard = cardIn(choice.move);
  const laidOff = choice.layoffs.map((each) => each.card);
  const used = [
    ...choice.melds.flatMap((meld) => meld.cards),
    ...laidOff,
    ...(discard ? [discard] : []),
  ];
  const loose = byRank(without(view.holding?.cards ?? [], used));
  const best: Row[] = [
    ...[...choice.melds, { cards: [] }].map(({ cards }): Row => ({ kind: "meld", cards })),
    ...(discard ? [] : [{ kind: "layoffs" as const, cards: laidOff }]),
    { kind: "loose", cards: loose },
  ];
  const knock = discard ? undefined : view.showdown?.knock;
  const shown = create(ArrangementSchema, {
    melds: choice.melds,
    loose,
    deadwood: choice.deadwood,
  });
  const send = () =>
    void sender.play(rows.value ? moveFor(rows.value, discard) : (choice.move ?? {}));
  return (
    <div class="melding stack">
      {knock && <Shown title={names.does(knock.seat, "knock")} shown={knock.shown} />}
      {rows.value ? (
        <Editor rows={rows.value} onChange={(changed) => (rows.value = changed)} />
      ) : (
        <Shown
          title={discard ? "You will show" : "Your best defence"}
          shown={shown}
          layoffs={choice.layoffs}
        />
      )}
      <Failure>{sender.refusal.value}</Failure>
      <div class="buttons">
        <Button onClick={() => (rows.value = rows.value ? undefined : best)}>
          {rows.value ? "Use the best" : "Change melds"}
        </Button>
        <Button kind="gold" focused onClick={send}>
          {discard ? (
            <span>
              Discard <CardName card={discard} /> and knock
            </span>
          ) : (
            "Show"
          )}
        </Button>
      </div>
    </div>
  );
}
