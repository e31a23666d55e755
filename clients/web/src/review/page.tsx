// A match's review, for one player at a time.

import { useSignal } from "@preact/signals";
import type { Match } from "v1/club";
import type { Review } from "v1/review";
import { coach, openMatch } from "../api/clients";
import { useAnswer, Working } from "../coach/answer";
import { href, route } from "../router";
import { SEATS } from "../seats";
import { useLoad } from "../ui/hooks";
import { Chips, Page } from "../ui/page";
import { Names } from "../words/phrases";
import { withOptionTitles } from "../words/terms";
import { Chances } from "./chances";
import { mistakesIn } from "./findings";
import { Mistakes } from "./mistakes";
import { gist, Summary } from "./summary";
import "./review.css";

export function ReviewPage({ id }: { id: string }) {
  const opened = useLoad((signal) => openMatch(id, signal), []);
  const found = useAnswer((signal) => coach.reviewMatch({ matchId: id }, { signal }));
  const [match, review] = [opened.value?.match, found.value];
  const own = opened.value?.assignment?.seat ?? 0;
  const seat = SEATS.find((each) => `${each}` === route.value.query.get("seat")) ?? (own || 1);
  return (
    <Page title="Review">
      {match && review ? (
        <Findings key={seat} names={new Names(match, own)} {...{ match, review, seat }} />
      ) : (
        <Working work={found.work} failure={opened.failure || found.failure} />
      )}
    </Page>
  );
}

function Findings(props: { match: Match; review: Review; seat: number; names: Names }) {
  const { match, review, seat, names } = props;
  const at = useSignal(0);
  const mistakes = mistakesIn(review).filter(({ decision }) => decision.seat === seat);
  const summary = review.summaries[seat - 1];
  return (
    <>
      <Chips
        label="Whose play"
        links={SEATS.map((each) => [
          `${href("review", match.id)}?seat=${each}`,
          names.of(each),
          each === seat,
        ])}
      />
      {summary && summary.hands > 0 && <p>{gist(summary, names.of(seat))}</p>}
      {review.caveats.map((sentence) => (
        <p class="verdict">{withOptionTitles(sentence)}</p>
      ))}
      <div class="two-columns">
        <Chances {...{ review, seat, names, mistakes }} chosen={mistakes[at.value]} />
        {summary && summary.hands > 0 && <Summary summary={summary} />}
      </div>
      {mistakes.length > 0 && <Mistakes {...{ review, match, at }} all={mistakes} />}
      <small class="centred">
        Points lost are weighed by the score at the time, and ± gives a 95% interval.
      </small>
      <div class="buttons">
        <a class="button" href={href("replay", match.id)}>
          Replay the match
        </a>
        {seat === names.you && mistakes.length > 0 && (
          <a class="button" href={href("practice")}>
            Practise
          </a>
        )}
        {match.tournamentId && (
          <a class="button" href={href("tournament", match.tournamentId)}>
            Tournament
          </a>
        )}
      </div>
    </>
  );
}
