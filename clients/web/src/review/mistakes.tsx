// Each mistake on the table, with the better move.

import type { Signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Card } from "v1/cards";
import type { Match } from "v1/club";
import type { Move } from "v1/moves";
import { MistakeKind, type Review } from "v1/review";
import type { View } from "v1/view";
import { Board } from "../board/board";
import { href, returningTo, route } from "../router";
import { useKeys } from "../ui/hooks";
import { IconButton } from "../ui/icon";
import { cardIn, isSameMove, MoveWords, TextWithCards } from "../words/moves";
import { type Found, handName } from "./findings";

function Words({ found, move }: { found: Found; move: Move | undefined }) {
  const alternative = found.decision.alternatives.find((each) => isSameMove(each.move, move));
  return (
    <MoveWords move={move} view={found.mistake.view as View} deadwood={alternative?.deadwood} />
  );
}

function Verdict({ found }: { found: Found }) {
  const { decision, mistake } = found;
  return (
    <>
      {mistake.kind === MistakeKind.MISSED_GIN ? "Missed gin: " : "Played: "}
      <Words found={found} move={decision.played} />
    </>
  );
}

function marksOf({ decision, mistake }: Found): Map<Card | undefined, string> {
  const cardOf = (move?: Move) => (move?.kind.case === "take" ? decision.upcard : cardIn(move));
  const [played, better] = [cardOf(decision.played), cardOf(mistake.better)];
  // Where the moves differ only in the knock, the card itself was right.
  return new Map([
    [played, "played"],
    [better, "better"],
  ]);
}

export function Mistakes(props: {
  review: Review;
  match: Match;
  all: Found[];
  at: Signal<number>;
}) {
  const { review, match, all, at } = props;
  const shown = useRef<HTMLElement>(null);
  const step = (by: number) => () => (at.value = (at.value + by + all.length) % all.length);
  useKeys({ ArrowLeft: step(-1), ArrowRight: step(1) });
  useEffect(() => {
    const asked = Number(route.value.query.get("mistake")) - 1;
    if (all[asked]) show(asked);
  }, []);
  const found = all[at.value] as Found;
  const { hand, decision, mistake } = found;
  const isSoon = decision.played?.kind.case === "knock" && mistake.better?.kind.case === "discard";
  const place = ({ hand, decision }: Found) => `${handName(hand, review)}, turn ${decision.turn}`;
  const replay = `${href("replay", match.id)}?game=${hand.game}&hand=${hand.hand}`;
  const here = `${href("review", match.id)}?seat=${decision.seat}&mistake=${at.value + 1}`;
  const show = (index: number) => {
    at.value = index;
    shown.current?.scrollIntoView({ block: "nearest" });
  };
  return (
    <>
      <section class="panel mistake" ref={shown}>
        <div class="mistake-top">
          <IconButton name="back" label="Previous mistake" onClick={step(-1)} />
          <h2>
            Mistake {at.value + 1} of {all.length}
            <small>{place(found)}</small>
          </h2>
          <IconButton name="next" label="Next mistake" onClick={step(1)} />
        </div>
        <div class="felt">
          <Board
            key={mistake.exerciseId}
            view={mistake.view as View}
            nearSeat={decision.seat}
            marks={marksOf(found)}
          />
        </div>
        <div class="stack" role="status">
          <p>
            <Verdict found={found} />, which loses{" "}
            <b>
              {mistake.loss?.points.toFixed(1)} ± {mistake.loss?.margin.toFixed(1)} points
            </b>
            .
          </p>
          <p>
            <b>
              Better: <Words found={found} move={mistake.better} />
              {isSoon && ", without knocking"}.
            </b>{" "}
            <TextWithCards>{mistake.reason}</TextWithCards>
          </p>
          <div class="buttons">
            {!match.atTable && (
              <a class="button" href={replay}>
                Replay
              </a>
            )}
            <a
              class="button primary"
              href={returningTo(here, href("exercise", mistake.exerciseId))}
            >
              Try again
            </a>
          </div>
        </div>
      </section>
      <section class="panel" aria-label="All the mistakes">
        <div class="rows">
          {all.map((each, index) => (
            <button
              type="button"
              class="row"
              aria-current={each === found}
              onClick={() => show(index)}
            >
              <span class="grow">
                <b>
                  <Verdict found={each} />
                </b>
                <small>{place(each)}</small>
              </span>
              <b class="outcome">−{each.mistake.loss?.points.toFixed(1)}</b>
            </button>
          ))}
        </div>
      </section>
    </>
  );
}
