// The signed-in player's open offers, challenges and matches, followed on every page.

import { signal } from "@preact/signals";
import { type Match, type Ticket, TicketStatus } from "v1/club";
import { MatchStatus } from "v1/score";
import { isMe } from "../account/account";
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
        tickets = merged(tickets, changes.tickets).filter(
          (each) => each.status === TicketStatus.OPEN,
        );
        matches = merged(matches, changes.matches).filter(
          (each) => each.sheet?.status === MatchStatus.UNFINISHED,
        );
        inbox.value = { tickets, matches };
        for (const ticket of changes.tickets)
          if (ticket.matchId && isMe(ticket.owner)) begin(ticket);
      }
    }, stop);
  } finally {
    inbox.value = { tickets: [], matches: [] };
  }
}

function begin({ id, matchId }: Ticket): void {
  // An offer's own page goes on by itself, and leaves nothing for Back to return to.
  if ([id, matchId].includes(route.value.subject)) return;
  if (isAtTable.value) begun.value = matchId;
  else go(href("match", matchId));
}
