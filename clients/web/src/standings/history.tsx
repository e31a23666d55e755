import type { Match } from "v1/club";
import { MatchStatus } from "v1/score";
import { me } from "../account/account";
import { matchmaker } from "../api/clients";
import { Row } from "../lobby/rows";
import { href } from "../router";
import { other } from "../seats";
import { Page } from "../ui/page";
import { Paged } from "../ui/paged";
import { label, when } from "../words/phrases";
import { rulesPhrase } from "../words/terms";

function MatchRow({ match, name }: { match: Match; name: string }) {
  const seat = match.players[0]?.name === name ? 1 : 2;
  const opponent = match.players[other(seat) - 1];
  const { status, winner = 0, totals = [] } = match.sheet ?? {};
  const isOpen = status === MatchStatus.UNFINISHED;
  const about = [
    when(match.createTime),
    rulesPhrase(match.terms?.preset ?? "", match.terms?.rules),
    match.terms?.rated && "Rated",
  ];
  return (
    <Row
      to={href(isOpen ? "match" : "replay", match.id)}
      player={opponent}
      title={label(opponent)}
      about={about.filter(Boolean).join(" · ")}
    >
      <span class={winner === seat ? "outcome won" : "outcome"}>
        <b>{winner ? (winner === seat ? "Won" : "Lost") : isOpen ? "In play" : "No result"}</b>
        <small>
          {status === MatchStatus.FORFEITED
            ? "by forfeit"
            : winner > 0 && `${totals[seat - 1]} – ${totals[other(seat) - 1]}`}
        </small>
      </span>
    </Row>
  );
}

/** `name` is spelled as the server spells it. */
export function Matches({ name }: { name: string }) {
  return (
    <Paged<Match>
      load={async (pageToken, signal) => {
        const page = await matchmaker.listMatches({ name, pageToken }, { signal });
        return [page.matches, page.nextPageToken];
      }}
      empty={
        <>
          No matches yet. <a href={href("")}>Start one in the lobby</a>.
        </>
      }
    >
      {(matches) => (
        <ul class="rows">
          {matches.map((match) => (
            <MatchRow key={match.id} match={match} name={name} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

export function HistoryPage() {
  return (
    <Page title="Your history">
      <section class="panel stack">
        {me.value ? (
          <>
            <Matches name={me.value.name} />
            <a href={href("player", me.value.name)}>Your profile and totals</a>
          </>
        ) : (
          <p class="empty">
            Your matches will be here. <a href={href("")}>Choose a name</a>, or{" "}
            <a href={href("sign-in")}>sign in</a>.
          </p>
        )}
      </section>
    </Page>
  );
}
