"""What someone has asked to do, in terms that both the screens and the plain mode act on."""

import shlex
from typing import Literal, NamedTuple

from ginrummy_cli.errors import Failure
from ginrummy_cli.session import Session, resolved
from ginrummy_client import Terms, Ticket


class Intent(NamedTuple):
    kind: Literal["lobby", "queue", "challenge", "invite", "join", "accept", "resume", "watch"]
    target: str = ""  # A name, a ticket, or a match; empty to resume the latest open match.
    terms: Terms | None = None


async def offer(session: Session, intent: Intent) -> Ticket:
    """Makes the ticket for an intent to queue, challenge or invite."""
    await session.sign_in()
    if intent.kind == "challenge":
        return await session.client.challenge(intent.target, intent.terms)
    make = session.client.queue if intent.kind == "queue" else session.client.invite
    return await make(intent.terms)


async def match_to_resume(session: Session, argument: str) -> str:
    if await session.recognise() is None:
        if session.keyring.tokens(session.name) and not session.is_private:
            await session.sign_in()  # Which says what is wrong with the token.
        raise Failure(f"{session.name} has no match {session.where}.")
    if argument:
        return await session.match_id(argument)
    matches = (await session.inbox()).matches
    if not matches:
        raise Failure(f"{session.name} has no unfinished match {session.where}.")
    return matches[-1].id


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
