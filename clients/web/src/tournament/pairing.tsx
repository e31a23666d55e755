// One pairing, as every view shows it.

import type { ComponentChildren } from "preact";
import type { Pairing } from "v1/tournament";
import { href } from "../router";
import type { Shown } from "./live";

/** Where to watch its match, or to replay it. A forfeit may have no cards to replay. */
function addressOf({ matchId, totals }: Pairing): string | undefined {
  return matchId ? href(totals.length ? "replay" : "match", matchId) : undefined;
}

export function byePhrase({ winnerSeed, withdrawnSeed }: Pairing, shown: Shown): string {
  if (withdrawnSeed) return `${shown.name(withdrawnSeed)} withdrew`;
  return winnerSeed ? "Bye" : "Sits out";
}

/** A seat's total, from 0, or a word in its place. */
export function scoreOf({ seeds, decided, winnerSeed, totals }: Pairing, seat: number): string {
  if (totals.length) return String(totals[seat]);
  if (seeds[seat] === winnerSeed) return "won";
  return decided && seeds[1] ? "forfeit" : "";
}

export function Sides({ shown, pairing }: { shown: Shown; pairing: Pairing }) {
  const { seeds, winnerSeed } = pairing;
  return (
    <span class="sides">
      {seeds.map((seed, seat) => (
        <span class={seed === winnerSeed ? "won" : ""}>
          <span>{shown.name(seed)}</span> <span>{scoreOf(pairing, seat)}</span>{" "}
        </span>
      ))}
      {seeds.length === 1 && (
        <span class="soft">
          <span>{byePhrase(pairing, shown)}</span>
        </span>
      )}
    </span>
  );
}

/** A link to the pairing's match, if it has one. */
export function ToMatch(props: {
  pairing: Pairing;
  class?: string;
  title?: string;
  children: ComponentChildren;
}) {
  const to = addressOf(props.pairing);
  return to ? (
    <a class={props.class} href={to} title={props.title}>
      {props.children}
    </a>
  ) : (
    <span class={props.class} title={props.title}>
      {props.children}
    </span>
  );
}
