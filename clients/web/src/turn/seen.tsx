// The whole pack as a grid, with each card marked by what is known of it.

import type { Card } from "v1/cards";
import type { View } from "v1/view";
import { takenBy } from "../board/hands";
import { cardName, RANKS, SUITS } from "../cards/cards";
import { SEATS } from "../seats";
import type { Names } from "../words/phrases";

/** A style, what it means, and its cards. A card takes the first that lists it. */
export type Place = [kind: string, title: string, cards: Card[]];

export function Pack({ places, otherwise }: { places: Place[]; otherwise: string }) {
  return (
    <>
      <div class="seen">
        {SUITS.flatMap((suit, row) =>
          RANKS.map((rank, column) => {
            const card = row * 13 + column + 1;
            const [kind = "", title = otherwise] =
              places.find(([, , cards]) => cards.includes(card)) ?? [];
            return (
              <span class={`${suit} ${kind}`} role="img" aria-label={`${cardName(card)}: ${title}`}>
                {rank}
                <br />
                {"♣♦♥♠"[row]}
                {"\ufe0e"}
              </span>
            );
          }),
        )}
      </div>
      <p class="seen-key">
        {places.map(([kind, title]) => (
          <span class={kind}>{title}</span>
        ))}
      </p>
    </>
  );
}

export function Seen({ view, names }: { view: View; names: Names }) {
  const places: Place[] = [
    ["discarded", "Discarded", view.pile],
    ...SEATS.map(
      (seat): Place =>
        seat === view.seat
          ? ["mine", "Yours", view.holding?.cards ?? []]
          : [
              view.seat || seat === 2 ? "theirs" : "mine",
              `Taken by ${names.of(seat)}`,
              takenBy(view, seat),
            ],
    ),
  ];
  return <Pack places={places} otherwise="Not seen" />;
}
