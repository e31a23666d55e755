// One offer to play: for its owner while they wait, and for whoever may take it.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Ticket, TicketKind, TicketStatus } from "v1/club";
import { isMe, me } from "../account/account";
import { NameForm } from "../account/name_form";
import { matchmaker } from "../api/clients";
import { retrying } from "../api/retry";
import { isNewcomer, NeverPlayed } from "../coach/never_played";
import { href, replace } from "../router";
import { Explanation } from "../rules/explanation";
import { linkForOthers } from "../site";
import { Button, Failure } from "../ui/controls";
import { type Action, useAction, useTask } from "../ui/hooks";
import { LoadingOrFailure, Page } from "../ui/page";
import { NoLink, Share } from "../ui/share";
import { label } from "../words/phrases";
import { termsPhrase } from "../words/terms";
import { inbox } from "./inbox";
import { accept, addressOf, offer } from "./offers";
import { Fan } from "./page";
import { Club, challengeSentence, waitingSentence } from "./rows";

export function OfferPage({ id }: { id: string }) {
  // It is kept here, since news of the ticket can replace the part that began it.
  const [found, action] = [useSignal<Ticket>(), useAction()];
  const failure = useTask(
    async (signal) => {
      found.value = (await matchmaker.getTicket({ ticketId: id }, { signal })).ticket;
      if (!isMe(found.value?.owner)) return;
      await retrying(async (mended) => {
        for await (const { ticket } of matchmaker.watchTicket({ ticketId: id }, { signal })) {
          mended();
          found.value = ticket;
        }
      }, signal);
    },
    [me.value?.name],
  );
  const ticket = found.value;
  const isMine =
    isMe(ticket?.owner) || inbox.value.matches.some((each) => each.id === ticket?.matchId);
  useEffect(() => {
    if (isMine && ticket?.matchId) replace(addressOf(ticket));
  }, [isMine, ticket?.matchId]);
  if (!ticket || failure || (isMine && ticket.matchId)) {
    return (
      <Page title="An offer to play">
        <LoadingOrFailure failure={failure} />
      </Page>
    );
  }
  if (ticket.status !== TicketStatus.OPEN) return <Closed ticket={ticket} />;
  return isMine ? (
    <Own ticket={ticket} action={action} />
  ) : (
    <Theirs ticket={ticket} action={action} />
  );
}

function Own({ ticket, action }: { ticket: Ticket; action: Action }) {
  const link = linkForOthers(`/join/${ticket.id}`);
  const withdraw = async (signal: AbortSignal) => {
    const closed = (await matchmaker.cancelTicket({ ticketId: ticket.id }, { signal })).ticket;
    replace(closed?.matchId ? addressOf(closed) : href(""));
  };
  return (
    <Page title={waitingSentence(ticket)} heading={false}>
      <section class="panel narrow stack centred">
        <h1 class="waiting">{waitingSentence(ticket)}</h1>
        <p class="soft">{termsPhrase(ticket.terms)}</p>
        {ticket.kind !== TicketKind.INVITE ? (
          <p>You will be taken to the table as soon as there is a match. Keep this page open.</p>
        ) : link ? (
          <>
            <p>Send this link, or let them scan it. Stay here, and you are both dealt in.</p>
            <Share link={link} />
          </>
        ) : (
          <NoLink />
        )}
        {ticket.kind === TicketKind.INVITE && (
          <small>
            Its code is <code>{ticket.id}</code>.
          </small>
        )}
        <Failure>{action.failure}</Failure>
        <div class="buttons">
          <Button
            onClick={() =>
              action.run((stop) => offer({ case: "challenge", value: "medium" }, stop))
            }
          >
            Play a bot meanwhile
          </Button>
          <Button onClick={() => action.run(withdraw)}>Withdraw</Button>
        </div>
      </section>
      {ticket.kind === TicketKind.QUEUE && <Club />}
    </Page>
  );
}

function Theirs({ ticket, action }: { ticket: Ticket; action: Action }) {
  const isNew = useSignal(!me.value);
  const title = ticket.challenged
    ? challengeSentence(ticket)
    : `${label(ticket.owner)} ${ticket.kind === TicketKind.INVITE ? "invites you to play" : "offers a match"}`;
  const take = (stop: AbortSignal) => accept(ticket.id, stop, replace);
  const decline = async (signal: AbortSignal) => {
    await matchmaker.declineTicket({ ticketId: ticket.id }, { signal });
    replace(href(""));
  };
  return (
    <Page title={title} heading={false}>
      <section class="hero">
        <Fan />
        <div class="stack">
          <h1>{title}</h1>
          <p>{termsPhrase(ticket.terms)}</p>
          {isNew.value || !me.value ? (
            <NameForm ways={[["accept", "Accept"]]} onRegistered={(_, stop) => take(stop)} />
          ) : (
            <div class="buttons">
              <Button kind="gold" focused onClick={() => action.run(take)}>
                Accept
              </Button>
              {ticket.challenged && <Button onClick={() => action.run(decline)}>Decline</Button>}
            </div>
          )}
          <Failure>{action.failure}</Failure>
          {isNewcomer() && <NeverPlayed then={location.hash} />}
        </div>
      </section>
      <details class="panel">
        <summary>How to play by these rules</summary>
        <Explanation rules={ticket.terms?.rules} />
      </details>
    </Page>
  );
}

function Closed({ ticket }: { ticket: Ticket }) {
  const why: Partial<Record<TicketStatus, string>> = {
    [TicketStatus.MATCHED]: "Someone has taken it already, perhaps you.",
    [TicketStatus.DECLINED]: `${label(ticket.challenged)} declined it.`,
    [TicketStatus.CANCELLED]: "It was withdrawn.",
  };
  const next = isMe(ticket.owner)
    ? "You can make another in the lobby."
    : `Ask ${label(ticket.owner)} for another.`;
  return (
    <Page title="This offer has closed">
      <section class="panel stack">
        <p>
          {why[ticket.status] ?? "Its time ran out."} {next}
        </p>
        <div class="buttons">
          <a class="button primary" href={href("")}>
            Go to the lobby
          </a>
          {ticket.matchId && (
            <a class="button" href={addressOf(ticket)}>
              See the match
            </a>
          )}
        </div>
      </section>
    </Page>
  );
}
