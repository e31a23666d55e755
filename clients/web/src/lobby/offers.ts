// Making and answering offers to play, and going where they lead.

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Ticket } from "v1/club";
import type { CreateTicketRequestSchema } from "v1/matchmaker";
import { catalogue } from "../api/catalogue";
import { matchmaker, newRequestId } from "../api/clients";
import { go, href } from "../router";
import { termsToOffer } from "./terms";

type Opponent = NonNullable<MessageInitShape<typeof CreateTicketRequestSchema>["opponent"]>;

export function addressOf(ticket: Ticket | undefined): string {
  return ticket?.matchId ? href("match", ticket.matchId) : href("join", ticket?.id);
}

export async function offer(opponent: Opponent, signal: AbortSignal): Promise<void> {
  const name = opponent.case === "challenge" ? opponent.value.trim().toLowerCase() : "";
  const againstHouse = Boolean(catalogue.value?.houseBots.some((bot) => bot.name === name));
  const terms = opponent.case === "rematchOf" ? undefined : termsToOffer(againstHouse);
  const { ticket } = await matchmaker.createTicket(
    { requestId: newRequestId(), terms, opponent },
    { signal },
  );
  go(addressOf(ticket));
}

export async function accept(ticketId: string, signal: AbortSignal, goTo = go): Promise<void> {
  goTo(addressOf((await matchmaker.acceptTicket({ ticketId }, { signal })).ticket));
}
