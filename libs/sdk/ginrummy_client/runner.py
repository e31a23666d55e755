"""Letting a bot play on a server: one match, or all that come its way."""

import asyncio
import contextlib
import logging
import traceback
from collections.abc import Callable
from contextlib import aclosing
from pathlib import Path

from ginrummy_client.client import Client
from ginrummy_client.errors import BotFailed, ClientError, Refused
from ginrummy_client.keyring import Keyring
from ginrummy_client.models import Inbox, Match, Terms, Ticket
from ginrummy_client.news import DealCheck, MoveRefused, News, Update
from ginrummy_client.sitting import Sitting
from ginrummy_rules import Move, Resign, RulesError
from ginrummy_rules.view import Bot
from ginrummy_wire.transport import DEFAULT_PORT

log = logging.getLogger("ginrummy")


async def answer(sitting: Sitting, news: News, bot: Bot) -> None:
    """Lets a bot answer one piece of news. It thinks in a thread, so other matches go on."""
    if isinstance(news, MoveRefused):
        raise BotFailed(f"The bot chose an illegal move. {news.message}")
    if isinstance(news, Update) and news.choices:
        try:
            move = await asyncio.to_thread(bot, news.view)
        except Exception as error:
            raise BotFailed(f"The bot raised {error!r} at {_location_of(error)}.") from error
        if not isinstance(move, Move):
            raise BotFailed(f"The bot returned {type(move).__name__}, which is not a move.")
        await sitting.move(move, news)


def _location_of(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"line {frame.lineno} of {Path(frame.filename).name}"


async def play_match(
    client: Client, match_id: str, bot: Bot, on_failure: Callable[[BotFailed], None] | None = None
) -> Match:
    """Plays a match to its end. If the bot fails, this raises, or with `on_failure` resigns."""
    async with client.sit(match_id) as sitting:
        async for news in sitting:
            if isinstance(news, DealCheck) and news.fault:
                log.error("UNFAIR DEAL in game %s of %s. %s", news.game, match_id, news.fault)
            if isinstance(news, DealCheck) and news.needs_upgrade:
                log.warning("Game %s of %s is not verified. %s", news.game, match_id, news.doubt)
            try:
                await answer(sitting, news, bot)
            except BotFailed as failure:
                if on_failure is None:
                    raise
                on_failure(failure)
                await sitting.move(Resign())
        return sitting.match


class Runner:
    """Keeps a bot in its open matches, takes its challenges, and queues for more."""

    def __init__(
        self,
        client: Client,
        bot: Bot,
        on_failure: Callable[[BotFailed], None],
        queue: Terms | None = None,
        at_once: int = 0,
        matches: int | None = None,
        on_result: Callable[[Match], None] = lambda match: None,
    ) -> None:
        self._client, self._bot, self._on_failure = client, bot, on_failure
        self._queue, self._at_once, self._wanted = queue, at_once, matches
        self._playing: dict[str, asyncio.Task[None]] = {}
        self._on_result = on_result
        self._ticket: Ticket | None = None
        self._finished: dict[str, Match] = {}  # Kept only where their number is limited.

    async def run(self) -> list[Match]:
        try:
            async with aclosing(self._client.inbox()) as inboxes:
                async for inbox in inboxes:
                    for match in reversed(inbox.matches):
                        self._sit(match.id)
                    await self._find_opponents(inbox)
                    if self._wanted is not None and self._begun >= self._wanted:
                        await asyncio.gather(*self._playing.values())
                        if len(self._finished) >= self._wanted:
                            break
        finally:
            for task in self._playing.values():
                task.cancel()
            await asyncio.gather(*self._playing.values(), return_exceptions=True)
        return list(self._finished.values())

    @property
    def _begun(self) -> int:
        return len(self._playing) + len(self._finished)

    def _has_room(self) -> bool:
        wants_more = self._wanted is None or self._begun < self._wanted
        return wants_more and len(self._playing) < self._at_once

    async def _find_opponents(self, inbox: Inbox) -> None:
        if self._ticket and self._ticket.id not in [each.id for each in inbox.tickets]:
            self._track_ticket(await self._client.ticket(self._ticket.id))
        for challenge in inbox.challenges:
            if self._has_room():
                with contextlib.suppress(Refused):  # Withdrawn just now.
                    self._sit((await self._client.accept(challenge.id)).match_id)
        if self._ticket and not self._has_room():
            self._track_ticket(await self._client.cancel(self._ticket.id))
        while self._queue and self._ticket is None and self._has_room():
            self._track_ticket(await self._client.queue(self._queue))

    def _track_ticket(self, ticket: Ticket) -> None:
        self._ticket = ticket if ticket.status == "open" else None
        self._sit(ticket.match_id)

    def _sit(self, match_id: str | None) -> None:
        if match_id and match_id not in self._playing and match_id not in self._finished:
            self._playing[match_id] = asyncio.create_task(self._play(match_id))

    async def _play(self, match_id: str) -> None:
        try:
            match = await play_match(self._client, match_id, self._bot, self._on_failure)
            self._on_result(match)
            if self._wanted is not None:
                self._finished[match_id] = match
        except ClientError as error:
            log.warning("Match %s is on hold. %s", match_id, error)
            await asyncio.sleep(30)  # The inbox then offers it again.
        finally:
            del self._playing[match_id]


def run_bot(
    bot: Bot,
    name: str,
    server: str = f"127.0.0.1:{DEFAULT_PORT}",
    *,
    queue: Terms | None = None,
    at_once: int = 8,
    matches: int | None = None,
    invitation: str = "",
    ca: str | Path | None = None,
) -> list[Match]:
    """Runs a bot under a bot account until Ctrl-C, or until it has played `matches` and gives them.

    It accepts challenges and, with `queue`, queues on those terms, for up to `at_once` matches
    at a time. If the bot raises or moves illegally, that is logged and it resigns that match.
    This is meant as a program's whole main part: if it cannot sign in, it exits with the cause.
    """

    def report(failure: BotFailed) -> None:
        log.error("%s It resigns.", failure, exc_info=failure.__cause__)

    def tell(match: Match) -> None:
        scores = zip(match.labels, match.sheet.totals or ("-", "-"), strict=True)
        result = ", ".join(f"{label} {total}" for label, total in scores)
        log.info("Match %s %s: %s.", match.id, match.sheet.status, result)

    async def run() -> list[Match]:
        async with Client(server, ca=ca, patience=float("inf")) as client:
            await Keyring(server).sign_in(client, name, bot=True, invitation=invitation)
            client.on_trouble(lambda cause: log.warning("%s", cause or "Connected again."))
            log.info("%s is at %s, and takes challenges.", name, server)
            return await Runner(client, bot, report, queue, at_once, matches, tell).run()

    logging.basicConfig(level=logging.INFO, format="%(message)s")  # Unless the program has chosen.
    try:
        return asyncio.run(run())
    except KeyboardInterrupt:
        return []
    except (ClientError, RulesError) as error:
        raise SystemExit(str(error)) from error
