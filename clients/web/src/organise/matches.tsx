import { useSignal } from "@preact/signals";
import type { Match } from "v1/club";
import { MatchStatus } from "v1/score";
import { matchmaker, organiser } from "../api/clients";
import { href } from "../router";
import { Button, Failure, Field, Form } from "../ui/controls";
import { Confirm } from "../ui/dialog";
import { useAction } from "../ui/hooks";
import { Paged } from "../ui/paged";
import { dotted, versus, when } from "../words/phrases";

const isOpen = (match: Match) => match.sheet?.status === MatchStatus.UNFINISHED;
const titleOf = (match: Match) => versus(match.players);

export function Matches() {
  const [version, whose, chosen] = [useSignal(0), useSignal(""), useSignal<Match>()];
  const [ruling, finding] = [useAction(), useAction()];
  const rule = (match: Match) => async (signal: AbortSignal) => {
    const call = isOpen(match) ? organiser.abortMatch : organiser.voidResult;
    await call({ matchId: match.id }, { signal }).finally(() => version.value++);
  };
  const find = async (field: (name: string) => string, signal: AbortSignal) => {
    const { profile } = await matchmaker.getProfile(
      { name: field("name"), pageSize: 1 },
      { signal },
    );
    whose.value = profile?.player?.name ?? "";
  };
  const list = (name: string) => (
    <Paged<Match>
      key={`${version.value} ${name}`}
      load={async (pageToken, signal) => {
        const call = name ? matchmaker.listMatches : matchmaker.listLiveMatches;
        const page = await call({ name, pageToken }, { signal });
        return [page.matches, page.nextPageToken];
      }}
      empty="There are none."
    >
      {(matches) => (
        <ul class="rows">
          {matches.map((match) => (
            <MatchRow key={match.id} match={match} onRule={() => (chosen.value = match)} />
          ))}
        </ul>
      )}
    </Paged>
  );
  const match = chosen.value;
  return (
    <div class="two-columns">
      <Failure>{ruling.failure}</Failure>
      <section class="panel stack">
        <h2>Live matches</h2>
        {list("")}
      </section>
      <section class="panel stack">
        <h2>A member's results</h2>
        <Form action={finding} onSubmit={find}>
          <div class="fields">
            <Field label="Their name" name="name" autocomplete="off" />
            <Button type="submit">Show</Button>
          </div>
        </Form>
        {whose.value && list(whose.value)}
      </section>
      {match && (
        <Confirm
          title={`${isOpen(match) ? "Abort" : "Void"} ${titleOf(match)}?`}
          yes={isOpen(match) ? "Abort" : "Void"}
          onClose={() => (chosen.value = undefined)}
          onYes={() => ruling.run(rule(match))}
        >
          {isOpen(match)
            ? "It ends now, with no result."
            : "It is taken out of both players' totals, and its change of rating is taken back. This cannot be undone."}
        </Confirm>
      )}
    </div>
  );
}

function MatchRow({ match, onRule }: { match: Match; onRule: () => void }) {
  const { winner, totals } = match.sheet ?? {};
  const result = match.voided
    ? "Voided"
    : winner
      ? totals?.join(" – ")
      : !isOpen(match) && "No result";
  return (
    <li class="row">
      <span class="grow">
        <b>
          <a href={href(isOpen(match) ? "match" : "replay", match.id)}>{titleOf(match)}</a>
        </b>
        <small>{dotted([when(match.createTime), result, match.terms?.rated && "Rated"])}</small>
      </span>
      {(isOpen(match) || Boolean(winner)) && (
        <Button onClick={onRule}>{isOpen(match) ? "Abort" : "Void"}</Button>
      )}
    </li>
  );
}
