"""What someone has asked to do, in terms that both the screens and the plain mode act on."""

import shlex
from typing import Literal, NamedTuple

from ginrummy_cli.errors import Failure
from ginrummy_cli.saved_login import resolved
from ginrummy_cli.session import Session
from ginrummy_client import Terms, Ticket, Tournament


class Intent(NamedTuple):
    kind: Literal[
        "lobby",
        "queue",
        "challenge",
        "invite",
        "join",
        "accept",
        "resume",
        "watch",
        "tournament",
        "exercise",
        "practice",
    ]
    target: str = ""  # A name or an id; empty to resume the latest open match.
    terms: Terms | None = None
    tutor: bool = False


async def offer(session: Session, intent: Intent) -> Ticket:
    """Makes the ticket for an intent to queue, challenge or invite."""
    await session.sign_in()
    if intent.kind == "challenge":
        return await session.client.challenge(intent.target, intent.terms)
    make = session.client.queue if intent.kind == "queue" else session.client.invite
    return await make(intent.terms)


async def require_player(session: Session) -> None:
    """For what is about a player's matches, and so makes no account."""
    if await session.recognise() is None:
        if session.keyring.tokens(session.name) and not session.is_private:
            await session.sign_in()  # Which says what is wrong with the token.
        raise Failure(f"{session.name} has no match {session.where}.")


async def match_to_resume(session: Session, argument: str) -> str:
    await require_player(session)
    if argument:
        return await session.match_id(argument)
    matches = (await session.inbox()).matches
    if not matches:
        raise Failure(f"{session.name} has no unfinished match {session.where}.")
    return matches[-1].id


async def tournament_to_play(session: Session, typed_id: str) -> Tournament:
    """One that the player is in. If they had left it or missed a match, they come back."""
    me = await session.recognise()
    tournament = await session.tournament(typed_id)
    own = [e for e in tournament.standings if me and e.player.name == me.name and not e.is_guest]
    if tournament.at_table:
        raise Failure(
            "That tournament is played with real cards; its organiser enters the results."
        )
    if not own:
        joining = command_line(session, "tournament", "join", tournament.id)
        way = f" To join it: {joining}" * tournament.takes_entries
        raise Failure(f"{session.name} is not in that tournament.{way}")
    if own[0].status != "in" and not tournament.is_over:
        await session.client.tournaments.join(tournament.id)
    return tournament


def command_line(session: Session, *words: str) -> str:
    """A command to show, with the flags that it needs to reach the same place."""
    choice = session.choice
    flags = []
    if choice.server != resolved(choice._replace(server=None)).server:
        flags += ["--server", session.server]
        flags += ["--ca", str(choice.ca)] if choice.ca else []
    if session.name != session.keyring.usual_name():
        flags += ["--name", session.name]
    return shlex.join(["ginrummy", *words, *flags])
