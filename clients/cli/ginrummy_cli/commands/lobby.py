"""`ginrummy lobby` and `decline`: who wants to play, and what is being played."""

from typing import TYPE_CHECKING

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, report, say

if TYPE_CHECKING:
    from ginrummy_client import Inbox, Match, Ticket


@with_flag_groups
def lobby(common: flags.Common, limit: flags.Limit = 20) -> None:
    """List challenges to you, open offers and live matches."""
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened
    from ginrummy_client import Inbox

    async def fetch() -> "tuple[Inbox, list[Ticket], list[Match], int]":
        async with opened(common.choice) as session:
            inbox = await session.inbox() if await session.recognise() else Inbox((), (), ())
            client = session.client
            lists = await client.open_tickets(limit), await client.live_matches(limit)
            return inbox, *lists, 0 if common.as_json else len(await session.reports_to_answer())

    inbox, queue, live, reports = run(fetch())
    own = {ticket.id for ticket in inbox.tickets} | {match.id for match in inbox.matches}
    queue, live = [t for t in queue if t.id not in own], [m for m in live if m.id not in own]
    (_emit if common.as_json else _say)(inbox, queue, live)
    if reports:
        say("", "A match with real cards waits for you to confirm it; see `ginrummy reports`.")


@with_flag_groups
def decline(common: flags.Common, ticket: flags.TicketId) -> None:
    """Turn down a challenge, or withdraw an offer of your own."""
    from ginrummy_cli.json_output.matches import ticket_json
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened

    async def close() -> "Ticket":
        async with opened(common.choice) as session:
            await session.recognise()
            client = session.client
            mine = (await client.ticket(ticket)).owner.name == session.name
            return await (client.cancel if mine else client.decline)(ticket)

    closed = run(close())
    if closed.match_id:
        raise Failure(f"That offer has already led to match {closed.match_id}.")
    how = "withdrawn" if closed.status == "cancelled" else closed.status
    report(common.as_json, f"The offer {closed.id} is {how}.", **ticket_json(closed))


def _emit(inbox: "Inbox", queue: "list[Ticket]", live: "list[Match]") -> None:
    from ginrummy_cli.json_output.matches import match_json, ticket_json

    for ticket in (*inbox.challenges, *inbox.tickets, *queue):
        emit(ticket_json(ticket) | {"yours": ticket in inbox.tickets})
    for match in (*inbox.matches, *live):
        emit(match_json(match) | {"kind": "match", "yours": match in inbox.matches})


def _say(inbox: "Inbox", queue: "list[Ticket]", live: "list[Match]") -> None:
    from ginrummy_cli.text.layout.columns import columns
    from ginrummy_cli.text.matches import rating_phrase, short_terms

    def offered(ticket: "Ticket") -> tuple[str, ...]:
        owner = ticket.owner
        return ticket.id, owner.label, rating_phrase(owner.rating), short_terms(ticket.terms)

    def own(ticket: "Ticket") -> tuple[str, ...]:
        to = f" to {ticket.challenged.label}" if ticket.challenged else ""
        return ticket.id, ticket.kind + to, short_terms(ticket.terms)

    def playing(match: "Match") -> tuple[str, ...]:
        return match.id, " against ".join(match.labels), short_terms(match.terms)

    sections = {
        "Challenges to you (ginrummy accept ID, or decline ID)": map(offered, inbox.challenges),
        "Your matches (ginrummy resume ID)": map(playing, inbox.matches),
        "Your offers (ginrummy decline ID withdraws one)": map(own, inbox.tickets),
        "Open offers (ginrummy accept ID)": map(offered, queue),
        "Live matches (ginrummy watch ID)": map(playing, live),
    }
    blocks = [
        "\n".join([f"{title}:", *lines])
        for title, rows in sections.items()
        if (lines := columns(list(rows), indent="  "))
    ]
    say("\n\n".join(blocks) or "Nobody is waiting or playing. Start with `ginrummy play`.")
