import { type Timestamp, timestampFromDate } from "@bufbuild/protobuf/wkt";
import { useSignal } from "@preact/signals";
import type { Match } from "v1/club";
import { MatchStatus } from "v1/score";
import { me } from "../account/account";
import { matchmaker } from "../api/clients";
import { href } from "../router";
import { other } from "../seats";
import { Button, Field, Form } from "../ui/controls";
import { useAction } from "../ui/hooks";
import { Page } from "../ui/page";
import { Paged } from "../ui/paged";
import { PlayerRow } from "../ui/player";
import { dotted, label, when } from "../words/phrases";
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
    match.atTable && "Real cards",
  ];
  return (
    <PlayerRow
      to={href(isOpen ? "match" : "replay", match.id)}
      player={opponent}
      title={label(opponent)}
      about={dotted(about)}
    >
      <span class={winner === seat ? "outcome won" : "outcome"}>
        <b>
          {winner
            ? winner === seat
              ? "Won"
              : "Lost"
            : isOpen
              ? "Unfinished"
              : match.voided
                ? "Voided"
                : "No result"}
        </b>
        <small>
          {status === MatchStatus.FORFEITED
            ? "by forfeit"
            : winner > 0 && `${totals[seat - 1]} – ${totals[other(seat) - 1]}`}
        </small>
      </span>
    </PlayerRow>
  );
}

/** The start of a day in this device's time zone, or of a later one. */
function midnight(day: string, daysOn: number): Timestamp | undefined {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysOn);
  return Number.isNaN(date.getTime()) ? undefined : timestampFromDate(date);
}

/** `name` is spelled as the server spells it. */
export function Matches({ name }: { name: string }) {
  const [narrowed, action] = [useSignal({ opponent: "", from: "", to: "" }), useAction()];
  const { opponent, from, to } = narrowed.value;
  const narrow = async (field: (name: string) => string, signal: AbortSignal) => {
    const typed = field("opponent").trim();
    if (typed) await matchmaker.getProfile({ name: typed, pageSize: 1 }, { signal });
    narrowed.value = { opponent: typed, from: field("from"), to: field("to") };
  };
  const request = {
    name,
    opponent,
    createdSince: midnight(from, 0),
    createdBefore: midnight(to, 1),
  };
  return (
    <>
      <details>
        <summary>Narrow by opponent or date</summary>
        <Form action={action} onSubmit={narrow}>
          <div class="fields">
            <Field label="Opponent" name="opponent" required={false} autocomplete="off" />
            <Field label="From" name="from" type="date" required={false} />
            <Field label="To" name="to" type="date" required={false} />
            <Button type="submit">Narrow</Button>
          </div>
        </Form>
      </details>
      <Paged<Match>
        key={narrowed.value}
        load={async (pageToken, signal) => {
          const page = await matchmaker.listMatches({ ...request, pageToken }, { signal });
          return [page.matches, page.nextPageToken];
        }}
        empty={
          opponent || from || to ? (
            "No match fits."
          ) : (
            <>
              No matches yet. <a href={href("")}>Start one in the lobby</a>.
            </>
          )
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
    </>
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
