// A player's name, score and clock.

import type { ComponentChildren } from "preact";
import type { Match } from "v1/club";
import type { View } from "v1/view";
import { Avatar, ratingOf } from "../ui/player";
import { dotted, label } from "../words/phrases";
import { holdingOf } from "./hands";
import "./seat.css";

export function Seat(props: {
  match: Match;
  view: View;
  seat: number;
  isAway?: boolean;
  children?: ComponentChildren;
}) {
  const { match, view, seat } = props;
  const player = match.players[seat - 1];
  const holding = holdingOf(view, seat);
  const notes = [
    holding?.cards.length ? `Deadwood ${holding.deadwood}` : match.terms?.rated && ratingOf(player),
    // A phone has no room for it beside both the deadwood and a clock.
    view.hand?.dealer === seat &&
      !(holding?.cards.length && props.children && match.terms?.clock?.moveSeconds) &&
      "Dealer",
  ];
  return (
    <div class={view.turn === seat ? "seat to-move" : "seat"}>
      <Avatar player={player} />
      <p class="who">
        <b dir="auto">{label(player)}</b>
        {props.isAway ? <small class="away">Not connected</small> : <small>{dotted(notes)}</small>}
      </p>
      {props.children}
      <p class="points">
        <span class="unseen">Score: </span>
        {view.columns.map((column) => (
          <b>{column.points[seat - 1]} </b>
        ))}
      </p>
    </div>
  );
}
