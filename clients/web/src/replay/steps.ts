// A finished game as steps to move between, and the addresses of those steps.

import type { Match } from "v1/club";
import type { Update, View } from "v1/view";
import { href } from "../router";

export interface Step {
  update: Update;
  view: View;
  hand: number;
  /** The update that ends a hand also deals the next, so it makes two steps. */
  isShowdown: boolean;
}

export interface Game {
  match: Match;
  number: number;
  /** The seat whose view it is; 0 for open cards. */
  eyes: number;
  ownSeat: number;
  steps: Step[];
}

export function finishedGames(match: Match | undefined): number[] {
  return (match?.sheet?.games ?? []).flatMap((game, index) => (game.ending ? index + 1 : []));
}

export function stepsOf(updates: Update[]): Step[] {
  const dealt = updates.filter(
    ({ view, events, last }) => (view?.hand?.number && events.length) || last,
  );
  return dealt.flatMap((update) => {
    const view = update.view as View;
    const step = { update, view, hand: view.hand?.number ?? 0, isShowdown: false };
    if (!update.events.some(({ kind }) => kind.case === "handEnded")) return [step];
    return [{ ...step, hand: view.showdown?.handNumber ?? 0, isShowdown: true }, step];
  });
}

/** From `move=12`, `move=12&showdown` or `hand=3`. */
export function stepNamed(steps: Step[], query: URLSearchParams): number {
  const isNamed = ({ update, hand, isShowdown }: Step) =>
    query.has("move")
      ? update.version === Number(query.get("move")) && isShowdown === query.has("showdown")
      : hand === Number(query.get("hand"));
  return Math.max(0, steps.findIndex(isNamed));
}

export function addressOf(matchId: string, game: number, eyes: number, step?: Step): string {
  const parts = [
    `game=${game}`,
    eyes && `seat=${eyes}`,
    step && `move=${step.update.version}`,
    step?.isShowdown && "showdown",
  ];
  return `${href("replay", matchId)}?${parts.filter(Boolean).join("&")}`;
}
