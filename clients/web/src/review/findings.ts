// A review's mistakes and chances, laid out along the match.

import type { Decision, HandReview, Mistake, Review } from "v1/review";

export interface Found {
  hand: HandReview;
  decision: Decision;
  mistake: Mistake;
  /** Its place among the chances. */
  at: number;
}

export function mistakesIn(review: Review): Found[] {
  let before = 0;
  return review.hands.flatMap((hand) => {
    const first = before;
    before += hand.chances.length;
    return hand.decisions.flatMap((decision) => {
      const { mistake, event } = decision;
      const at = first + hand.chances.findLastIndex((each) => each.event <= event);
      return mistake ? [{ hand, decision, mistake, at }] : [];
    });
  });
}

export function handName({ game, hand }: HandReview, review: Review): string {
  return review.hands.at(-1)?.game === 1 ? `Hand ${hand}` : `Game ${game}, hand ${hand}`;
}
