// What the player has in hand and may do with it. It picks among the server's choices.

import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Card } from "v1/cards";
import type { Choice, Move } from "v1/moves";
import type { Update, View } from "v1/view";
import type { Controls } from "../board/board";
import { arranged, sorted } from "../board/hands";
import { without } from "../cards/cards";
import { type Sorting, sorting } from "../preferences";
import { Stored } from "../storage";
import { cardIn } from "../words/moves";
import type { Sender } from "./sender";

type Kind = NonNullable<Move["kind"]["case"]>;

/** A move that waits for the player to look it over, or to say that they mean it. */
export interface Question {
  kind: "melds" | "pass-up-gin";
  choice: Choice;
}

const NEXT_SORTING: Record<Sorting, Sorting> = { melds: "suit", suit: "rank", rank: "melds" };
const MOST_ORDERS = 10;
const orders = new Stored<[hand: string, cards: Card[]][]>("orders", []);

export function useTurn(
  sender: Sender,
  update: Update,
  table: { isOpen: boolean; isFromMemory?: boolean },
) {
  const [view, isFromMemory] = [update.view as View, Boolean(table.isFromMemory)];
  const isOpen = table.isOpen && !update.superseded && !sender.sending.value;
  const choices = isOpen ? update.choices : [];
  const find = (kind: Kind, card?: Card) =>
    choices.find((each) => each.move?.kind.case === kind && (!card || cardIn(each.move) === card));

  // Each decision starts with nothing chosen, so a stray tap or Enter does nothing.
  const decision = `${view.gameId} ${view.turn === view.seat ? `${view.hand?.number} ${view.history.length}` : "waiting"}`;
  const state = useSignal<{ decision: string; chosen?: number; question?: Question }>({ decision });
  const { chosen, question } =
    state.value.decision === decision ? state.value : { chosen: undefined, question: undefined };
  const choose = (index?: number) => (state.value = { decision, chosen: index });
  const ask = (asked?: Question) => (state.value = { decision, chosen, question: asked });

  const handId = `${view.gameId} ${view.hand?.number}`;
  const order = orders.value.find(([id]) => id === handId)?.[1];
  const setOrder = (cards?: Card[]) => {
    const others = orders.value.filter(([id]) => id !== handId).slice(-MOST_ORDERS);
    orders.value = cards ? [...others, [handId, cards]] : others;
  };
  // A discard leaves the hand at once, without waiting for the server.
  const sending = sender.sending.value?.kind;
  const thrown = sending?.case === "discard" && sending.value.card ? [sending.value.card] : [];
  const hand = useMemo(() => {
    if (!view.holding) return [];
    const groups = order ? arranged(view.holding, order) : sorted(view.holding, sorting.value);
    const holder = groups.findLast((group) => thrown[0] && group.cards.includes(thrown[0]));
    return groups.map((group) =>
      group === holder ? { ...group, cards: without(group.cards, thrown) } : group,
    );
  }, [view, order, sorting.value, thrown[0]]);
  const cards = hand.flatMap((group) => group.cards);
  const chosenCard = chosen === undefined ? undefined : cards[chosen];

  const send = (choice: Choice) => {
    choose();
    if (choice.move) void sender.play(choice.move);
  };
  const actionFor = (choice: Choice | undefined) => choice && (() => send(choice));
  const knocks = choices.filter((each) => each.move?.kind.case === "knock");
  const gins = knocks.filter((each) => !each.deadwood);
  const preferChosen = (among: Choice[]) =>
    among.find((each) => cardIn(each.move) === chosenCard) ?? among[0];
  const [bigGin, gin] = [find("bigGin"), preferChosen(gins)];
  const knock = preferChosen(knocks.filter((each) => each.deadwood));
  const proceed = (choice: Choice) =>
    choice.move?.kind.case === "discard" ? send(choice) : ask({ kind: "melds", choice });
  const begin = (choice: Choice) =>
    bigGin || gin ? ask({ kind: "pass-up-gin", choice }) : proceed(choice);
  const discardAt = (index: number) => (cards[index] ? find("discard", cards[index]) : undefined);
  const defence = find("show");

  const controls: Controls = {
    hand,
    pile: [...view.pile, ...thrown],
    isFromMemory,
    chosen,
    draw: actionFor(find("draw")),
    take: actionFor(find("take")),
    canDiscard: (index) => Boolean(discardAt(index)),
    discard(index) {
      const choice = discardAt(index);
      if (choice) begin(choice);
    },
    tap(index) {
      if (index === chosen && discardAt(index)) controls.discard(index);
      else choose(index === chosen ? undefined : index);
    },
    putBack: () => choose(),
    rearrange(from, to) {
      const moved = [...cards];
      moved.splice(to, 0, ...moved.splice(from, 1));
      setOrder(moved);
      choose(from === chosen ? to : undefined);
    },
    deadwoodWithout: (card) => (isFromMemory ? undefined : find("discard", card)?.deadwood),
  };

  return {
    controls,
    choices,
    chosenCard,
    question,
    discard: chosen === undefined ? undefined : discardAt(chosen),
    mustDiscard: Boolean(find("discard")),
    pass: actionFor(find("pass")),
    knock: knock && (() => begin(knock)),
    gin: actionFor(gin),
    bigGin: actionFor(bigGin),
    defence,
    sortingName: order ? "your own order" : sorting.value,
    proceed,
    dismiss: () => ask(),
    /** Starts the decision again, with this card chosen or with none. */
    pick: (card?: Card) => void choose(card ? cards.indexOf(card) : undefined),
    /** Moves the choice along the hand, or the chosen card with it. */
    step(by: number, withCard = false) {
      const to = ((chosen ?? (by > 0 ? -1 : 0)) + by + cards.length) % cards.length;
      if (withCard && chosen !== undefined) controls.rearrange(chosen, to);
      else choose(to);
    },
    sort() {
      if (order) setOrder();
      else sorting.value = NEXT_SORTING[sorting.value];
      choose();
    },
  };
}

export type Turn = ReturnType<typeof useTurn>;
