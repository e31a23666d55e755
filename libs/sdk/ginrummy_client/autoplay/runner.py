"""Running a bot on a server, in all the matches that come its way."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Collection
from contextlib import aclosing
from pathlib import Path

from ginrummy_client.autoplay.matches import play_match
from ginrummy_client.autoplay.open_match import QUIET_SECONDS, OpenMatch
from ginrummy_client.autoplay.tournaments import play_tournament
from ginrummy_client.client import Client
from ginrummy_client.errors import BotFailed, ClientError, Refused
from ginrummy_client.keyring import Keyring
from ginrummy_client.models.club import Match, Terms, Ticket
from ginrummy_rules import RulesError
from ginrummy_rules.errors import quoted
from ginrummy_rules.view import Bot
from ginrummy_wire.transport import DEFAULT_PORT

log = logging.getLogger("ginrummy")

_MOST_WITH_ONE = 25  # Of the 100 matches that a server lets a player have open.


class Runner:
    """Keeps a bot in its open matches, answers its challenges, and queues for more."""

    def __init__(
        self,
        client: Client,
        bot: Bot,
        queue: Terms | None,
        at_once: int,
        matches: int | None,
        accept: Callable[[Terms], bool] | None,
    ) -> None:
        self._client, self._bot, self._accept = client, bot, accept
        self._queue, self._at_once, self._wanted = queue, at_once, matches
        self._open: dict[str, OpenMatch] = {}
        self._ticket: Ticket | None = None
        self._finished: dict[str, Match] = {}  # Kept only where their number is limited.
        self._is_turned_away = False

    async def run(self) -> list[Match]:
        following = asyncio.create_task(self._follow_inbox())
        try:
            while not (self._has_played_enough() or following.done()):
                await asyncio.wait([following], timeout=None if self._wanted is None else 0.05)
            if following.done():
                following.result()
        finally:
            tasks = [following, *(each.task for each in self._open.values())]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if self._ticket:
            await self._client.cancel(self._ticket.id)
        return list(self._finished.values())

    async def _follow_inbox(self) -> None:
        async with aclosing(self._client.inbox()) as inboxes:
            async for inbox in inboxes:
                for match in reversed(inbox.matches):
                    await self._sit_or_leave(match)
                if self._ticket and self._ticket.id not in [each.id for each in inbox.tickets]:
                    self._track_ticket(await self._client.ticket(self._ticket.id))
                # Matches that are about to go quiet get that long to make room.
                give_up = time.monotonic() + QUIET_SECONDS + 1
                for challenge in inbox.challenges:
                    await self._answer(challenge, give_up)
                    await self._withdraw_if_full()
                await self._withdraw_if_full()
                await self._queue_if_free()

    async def _sit_or_leave(self, match: Match) -> None:
        """Anyone can enter the bot in a tournament, which must not get round `accept`."""
        if match.tournament_id and match.id not in self._open and not self._accepts(match.terms):
            log.info("Leaving tournament %s, whose terms the bot declines.", match.tournament_id)
            with contextlib.suppress(Refused):
                await self._client.tournaments.leave(match.tournament_id)
        else:
            self._sit(match.id, match.terms, match.names)

    def _busy(self) -> list[OpenMatch]:
        return [each for each in self._open.values() if each.needs_bot]

    def _has_played_enough(self) -> bool:
        return self._wanted is not None and len(self._finished) >= self._wanted and not self._open

    def _has_room(self) -> bool:
        wants_more = self._wanted is None or len(self._finished) + len(self._open) < self._wanted
        return wants_more and len(self._busy()) < self._at_once

    async def _answer(self, challenge: Ticket, give_up: float) -> None:
        name = challenge.owner.name
        why_not = self._objection(challenge) or await self._lack_of_room(give_up)
        if not why_not:
            try:
                self._sit((await self._client.accept(challenge)).match_id, challenge.terms, [name])
                return
            except Refused as refusal:
                if refusal.reason != "TOO_MANY_MATCHES":
                    return  # Withdrawn just now.
                why_not = str(refusal)
        with contextlib.suppress(Refused):
            if (await self._client.decline(challenge)).status == "declined":
                log.info("Declined a challenge from %s. %s", quoted(name), why_not)

    def _objection(self, challenge: Ticket) -> str | None:
        shared = sum(challenge.owner.name in each.names for each in self._open.values())
        if shared >= max(_MOST_WITH_ONE, self._at_once):
            return f"They have {shared} matches open with this bot."
        return None if self._accepts(challenge.terms) else "The bot does not play on those terms."

    def _accepts(self, terms: Terms) -> bool:
        try:
            return self._accept is None or self._accept(terms)
        except Exception:
            log.exception("The function `accept` failed.")
            return False

    async def _lack_of_room(self, give_up: float) -> str | None:
        while not self._has_room():
            if all(each.is_quick for each in self._busy()) or time.monotonic() > give_up:
                return "The bot is full."
            await asyncio.sleep(0.1)
        return None

    async def _withdraw_if_full(self) -> None:
        if self._ticket and not self._has_room():
            self._track_ticket(await self._client.cancel(self._ticket.id))

    async def _queue_if_free(self) -> None:
        try:
            while self._queue and self._ticket is None and self._has_room():
                self._track_ticket(await self._client.queue(self._queue))
                self._is_turned_away = False
        except Refused as refusal:
            if refusal.reason != "TOO_MANY_MATCHES":
                raise
            if not self._is_turned_away:
                log.warning("The bot cannot queue. %s", refusal)
            self._is_turned_away = True

    def _track_ticket(self, ticket: Ticket) -> None:
        self._ticket = ticket if ticket.status == "open" else None
        self._sit(ticket.match_id, ticket.terms, ())

    def _sit(self, match_id: str | None, terms: Terms, names: Collection[str]) -> None:
        if match_id and match_id not in self._open and match_id not in self._finished:
            match = self._open[match_id] = OpenMatch(self._bot, terms, names)
            match.task = asyncio.create_task(self._play(match_id, match.choose))

    async def _play(self, match_id: str, bot: Bot) -> None:
        try:
            match = await play_match(self._client, match_id, bot, _report_failure)
            _report_result(match)
            if self._wanted is not None:
                self._finished[match_id] = match
        except ClientError as error:
            log.warning("Match %s is on hold. %s", match_id, error)
            await asyncio.sleep(30)  # The inbox then offers it again.
        finally:
            del self._open[match_id]


def _report_failure(failure: BotFailed) -> None:
    log.error("%s It resigns.", failure, exc_info=failure.__cause__)


def _report_result(match: Match) -> None:
    scores = zip(match.labels, match.sheet.totals or ("-", "-"), strict=True)
    result = ", ".join(f"{label} {total}" for label, total in scores)
    log.info("Match %s %s: %s.", match.id, match.sheet.status, result)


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
    accept: Callable[[Terms], bool] | None = None,
    tournament: str | None = None,
) -> list[Match]:
    """Runs a bot under a bot account until Ctrl-C, or until it has played `matches` and gives them.

    It takes challenges whose terms `accept` allows and, with `queue`, queues on those terms. While
    `at_once` matches need it, it declines. If the bot raises or moves illegally, that is logged
    and it resigns that match. With a `tournament`, it enters that, and plays only that, to its end.
    This is meant as a program's whole main part: if it cannot sign in, it exits with the cause.
    """

    async def run() -> list[Match]:
        async with Client(server, ca=ca, patience=float("inf")) as client:
            await Keyring(server).sign_in(client, name, bot=True, invitation=invitation)
            client.on_trouble(lambda cause: log.warning("%s", cause or "Connected again."))
            if tournament:
                await client.tournaments.join(tournament)
                log.info("%s is in tournament %s.", name, tournament)
                return await play_tournament(client, tournament, bot, _report_failure)
            log.info("%s is at %s, and takes challenges.", name, server)
            return await Runner(client, bot, queue, at_once, matches, accept).run()

    logging.basicConfig(level=logging.INFO, format="%(message)s")  # Unless the program has chosen.
    try:
        return asyncio.run(run())
    except KeyboardInterrupt:
        return []
    except (ClientError, RulesError) as error:
        raise SystemExit(str(error)) from error
