// The lobby's lists.

import { useSignal } from "@preact/signals";
import { type Match, type Ticket, TicketKind } from "v1/club";
import { isMe } from "../account/account";
import { matchmaker } from "../api/clients";
import { pause } from "../api/retry";
import { href } from "../router";
import { Failure } from "../ui/controls";
import { useTask } from "../ui/hooks";
import { Empty } from "../ui/page";
import { PlayerRow, ratingOf } from "../ui/player";
import { label, versus } from "../words/phrases";
import { termsPhrase } from "../words/terms";
import { inbox } from "./inbox";

const REFRESH_MS = 5000;

export function waitingSentence(ticket: Ticket): string {
  if (ticket.challenged) return `Waiting for ${label(ticket.challenged)}`;
  return ticket.kind === TicketKind.INVITE ? "Waiting for your friend" : "Looking for an opponent";
}

export function challengeSentence({ owner, rematchOf }: Ticket): string {
  return `${label(owner)} ${rematchOf ? "wants a rematch" : "challenges you"}`;
}

function TicketRow({ ticket }: { ticket: Ticket }) {
  const { owner } = ticket;
  const theirs = ticket.challenged
    ? challengeSentence(ticket)
    : `${label(owner)} (${ratingOf(owner)})`;
  return (
    <PlayerRow
      to={href("join", ticket.id)}
      player={owner}
      title={isMe(owner) ? waitingSentence(ticket) : theirs}
      about={termsPhrase(ticket.terms)}
    >
      <span class={isMe(owner) ? "tag" : "tag strong"}>{isMe(owner) ? "Open" : "Play"}</span>
    </PlayerRow>
  );
}

function MatchRow({ match }: { match: Match }) {
  const opponent = match.players.find((each) => !isMe(each));
  const isMine = match.players.some(isMe);
  const title = isMine ? `You against ${label(opponent)}` : versus(match.players);
  return (
    <PlayerRow
      to={href("match", match.id)}
      player={opponent}
      title={title}
      about={termsPhrase(match.terms)}
    >
      <span class={isMine ? "tag strong" : "tag"}>{isMine ? "Resume" : "Watch"}</span>
    </PlayerRow>
  );
}

function Rows(props: { title: string; tickets?: Ticket[]; matches?: Match[]; empty?: string }) {
  const { tickets = [], matches = [] } = props;
  return (
    <section class="panel">
      <h2>{props.title}</h2>
      {tickets.length + matches.length ? (
        <ul class="rows">
          {tickets.map((ticket) => (
            <TicketRow key={ticket.id} ticket={ticket} />
          ))}
          {matches.map((match) => (
            <MatchRow key={match.id} match={match} />
          ))}
        </ul>
      ) : (
        <Empty>{props.empty}</Empty>
      )}
    </section>
  );
}

export function YourMatches() {
  const { tickets, matches } = inbox.value;
  return tickets.length + matches.length ? (
    <Rows title="Your matches" tickets={tickets} matches={[...matches].reverse()} />
  ) : null;
}

export function Club() {
  const lists = useSignal<{ tickets: Ticket[]; matches: Match[] }>();
  const failure = useTask(async (signal) => {
    for (; !signal.aborted; await pause(REFRESH_MS)) {
      if (document.hidden && lists.value) continue;
      const [{ tickets }, { matches }] = await Promise.all([
        matchmaker.listTickets({}, { signal }),
        matchmaker.listLiveMatches({}, { signal }),
      ]);
      lists.value = { tickets, matches };
    }
  }, []);
  const tickets = lists.value?.tickets.filter((each) => !isMe(each.owner));
  const matches = lists.value?.matches.filter((each) => !each.players.some(isMe));
  return (
    <div class="two-columns">
      <Failure>{failure}</Failure>
      <Rows
        title="Open offers"
        tickets={tickets}
        empty={
          tickets
            ? "Nobody is waiting. Find an opponent, and your offer shows here for others."
            : "Loading…"
        }
      />
      <Rows
        title="Live matches"
        matches={matches}
        empty={matches ? "Nobody else is playing. Matches show here as they begin." : "Loading…"}
      />
    </div>
  );
}
