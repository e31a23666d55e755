// The signed-in player's open offers, challenges and matches, followed on every page.

import { signal } from "@preact/signals";
import { type Match, type Ticket, TicketStatus } from "v1/club";
import { MatchStatus } from "v1/score";
import { isMe, me } from "../account/account";
import { matchmaker } from "../api/clients";
import { retrying } from "../api/retry";
import { go, href, route } from "../router";

export const inbox = signal<{ tickets: Ticket[]; matches: Match[] }>({ tickets: [], matches: [] });
/** The player is in the middle of a game, and must not be taken away from it. */
export const isAtTable = signal(false);
/** A match that began while they were. */
export const begun = signal("");

function merged<T extends { id: string }>(old: T[], changed: T[]): T[] {
  return [...new Map([...old, ...changed].map((each) => [each.id, each])).values()];
}

export async function followInbox(stop: AbortSignal): Promise<void> {
  try {
    await retrying(async (mended) => {
      let { tickets, matches }: typeof inbox.value = { tickets: [], matches: [] };
      for await (const changes of matchmaker.watchInbox({}, { signal: stop })) {
        mended();
        if (me.value && changes.name && changes.name !== me.value.name)
          me.value = { ...me.value, name: changes.name };
        tickets = merged(tickets, changes.tickets).filter(
          (each) => each.status === TicketStatus.OPEN,
        );
        matches = merged(matches, changes.matches).filter(
          (each) => each.sheet?.status === MatchStatus.UNFINISHED,
        );
        const closed = inbox.value.tickets.filter((old) =>
          tickets.every(({ id }) => id !== old.id),
        );
        inbox.value = { tickets, matches };
        for (const { id, owner } of closed) if (isMe(owner)) void begin(id, stop).catch(() => {});
      }
    }, stop);
  } finally {
    inbox.value = { tickets: [], matches: [] };
  }
}

/** The ticket is asked for, since a stream says nothing of what closed while it was down. */
async function begin(id: string, stop: AbortSignal): Promise<void> {
  const { matchId } = (await matchmaker.getTicket({ ticketId: id }, { signal: stop })).ticket ?? {};
  if (!matchId) return;
  // An offer's own page goes on by itself, and leaves nothing for Back to return to.
  if ([id, matchId].includes(route.value.subject)) return;
  if (isAtTable.value) begun.value = matchId;
  else go(href("match", matchId));
}
