"""The whole course of play, line by line: finding a match, playing it, a rematch."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

from ginrummy_cli.directions import PRIVATE, to_join
from ginrummy_cli.errors import Failure
from ginrummy_cli.intents import Intent, command_line, match_to_resume, offer, tournament_to_play
from ginrummy_cli.json_output.matches import match_json, ticket_json
from ginrummy_cli.json_output.tournaments import tournament_json
from ginrummy_cli.output import emit, say, warn
from ginrummy_cli.plain.advice import PlainAdvice
from ginrummy_cli.plain.keyboard import Keyboard
from ginrummy_cli.plain.narrator import JsonNarrator, LineNarrator, Narrator
from ginrummy_cli.plain.table import PlainTable
from ginrummy_cli.session import Session, briefly
from ginrummy_cli.text.club.tournaments import heading_lines, standings_lines, waiting_line
from ginrummy_cli.text.layout.lines import Line
from ginrummy_cli.text.matches import closed_sentence, offer_sentence, waiting_sentence
from ginrummy_client import ClientError, Entrant, Match, Terms, Ticket, TournamentSummary
from ginrummy_client.autoplay.tournaments import own_matches
from ginrummy_rules.view import Bot
from ginrummy_wire.bot_levels import USUAL_LEVEL

_NEVER_RATED = "That match is rated, and a bot may not play a person's seat in one."


class PlainFlow:
    def __init__(
        self, session: Session, as_json: bool, bot: Bot | None, tutor: bool = False
    ) -> None:
        self._session, self._client = session, session.client
        self._as_json, self._bot, self._tutor = as_json, bot, tutor
        self._keyboard = Keyboard()
        self._is_interactive = self._keyboard.is_terminal and not (as_json or bot)
        self._client.on_trouble(lambda why: warn(f"{why} Trying again." if why else "Connected."))

    async def run(self, intent: Intent) -> None:
        if intent.kind == "tournament":
            await self._play_tournament(intent.target)
            return
        match_id = await self._find(intent)
        while match_id:
            match = await self._open_match(match_id, watching=intent.kind == "watch")
            if not match or match.tournament_id or intent.kind == "watch":
                return
            if not await self._wants_rematch():
                return
            match_id = await self._wait(await self._client.rematch(match.id))

    async def _play_tournament(self, typed_id: str) -> None:
        tournament, told = await tournament_to_play(self._session, typed_id), Line("")

        def tell(summary: TournamentSummary, own: Entrant) -> None:
            nonlocal told
            if told != (told := waiting_line(summary, own)) and not self._as_json:
                say("", told)

        if self._bot and tournament.terms.rated:
            raise Failure(_NEVER_RATED.replace("match", "tournament"))
        if tournament.status == "open" and tournament.organiser.name == self._session.name:
            warn(
                f"To start it: {command_line(self._session, 'tournament', 'start', tournament.id)}"
            )
        async with contextlib.aclosing(own_matches(self._client, tournament.id, tell)) as ids:
            async for match_id in ids:
                match = await self._open_match(match_id, watching=False)
                if match and _is_no_show(match) and not self._as_json:
                    say("In a tournament, whoever does not turn up loses the round.")
                # A match that ended just before it was opened also gives None.
                if not (match or await self._is_over(match_id)):
                    again = command_line(self._session, "tournament", "play", tournament.id)
                    return warn(f"To go on with the whole tournament: {again}")
        tournament = await self._client.tournaments.get(tournament.id)
        if self._as_json:
            return emit(tournament_json(tournament))
        return say("", *heading_lines(tournament), *standings_lines(tournament))

    async def _is_over(self, match_id: str) -> bool:
        return (await self._client.match(match_id)).is_over

    async def _find(self, intent: Intent) -> str | None:
        if intent.kind == "watch":
            return await self._session.match_id(intent.target)
        if intent.kind == "resume":
            return await match_to_resume(self._session, intent.target)
        if intent.kind in ("join", "accept"):
            return await self._take(intent.target, asking=intent.kind == "join")
        return await self._wait(await offer(self._session, intent))

    async def _take(self, ticket_id: str, asking: bool) -> str | None:
        await self._session.sign_in()
        ticket = await self._client.ticket(ticket_id)
        if self._bot and ticket.terms.rated:
            raise Failure(_NEVER_RATED)
        if ticket.status == "open" and not self._as_json:
            say(Line(offer_sentence(ticket)))
            if asking and self._is_interactive and not await self._agrees("Play? Type yes or no: "):
                return None
        return (await self._client.accept(ticket.id)).match_id

    async def _wait(self, ticket: Ticket) -> str | None:
        """The match that a ticket leads to, or None if the player stops waiting."""
        if ticket.status == "open":
            await self._announce(ticket)
            closing = asyncio.ensure_future(self._client.wait_for(ticket))
            try:
                instead = await self._cancel_word(closing)
            except asyncio.CancelledError:
                await self._withdraw_quickly(ticket)
                raise
            finally:
                closing.cancel()
            ticket = await self._client.cancel(ticket.id) if instead else closing.result()
            if instead == "bot" and not ticket.match_id:
                terms = Terms(ticket.terms.rules)
                ticket = await self._client.challenge(USUAL_LEVEL, terms)
            elif instead and not ticket.match_id:
                return None
        if not ticket.match_id:
            raise Failure(closed_sentence(ticket))
        return ticket.match_id

    async def _announce(self, ticket: Ticket) -> None:
        way = await to_join(self._session, ticket.id) if ticket.kind == "invite" else None
        if self._as_json:
            if way:
                emit(ticket_json(ticket) | {"code": ticket.id, "link": way.link or None})
            return
        if way:
            say(f"Your invite code is {ticket.id}. Send this to your friend.", *way.lines())
        elif self._session.is_private:
            say(PRIVATE)
        say(waiting_sentence(ticket))
        if not self._bot:
            say("Type bot to play a house bot instead, or quit to stop waiting.")

    async def _cancel_word(self, closing: "asyncio.Future[Ticket]") -> str | None:
        """Waits for the ticket to close, unless the player types `bot` or `quit` first."""
        while not (self._bot or closing.done()):
            typed = self._keyboard.peek()
            either: list[asyncio.Future[Any]] = [closing, typed]
            await asyncio.wait(either, return_when="FIRST_COMPLETED")
            if typed.done():
                word = (typed.result() or "").lower()
                if not self._keyboard.is_terminal and word not in ("b", "bot", "quit"):
                    break  # A script's line, meant for the table.
                if await self._keyboard.line() is None or word in ("quit", "exit", "leave"):
                    return "quit"
                if word in ("b", "bot"):
                    return "bot"
                warn("Still waiting. Type bot to play a house bot, or quit to stop.")
        await closing
        return None

    async def _withdraw_quickly(self, ticket: Ticket) -> None:
        closed = await briefly(self._client.cancel(ticket.id))
        if closed and closed.match_id:
            self._say_how_to_resume(closed.match_id, ticket.terms)

    async def _open_match(self, match_id: str, watching: bool) -> Match | None:
        """The match once it is over, or None if the player leaves first."""
        client, bot = self._client, self._bot
        async with (client.watch if watching else client.sit)(match_id) as sitting:
            if not (watching or sitting.seat):
                command = command_line(self._session, "watch", sitting.match.id)
                raise Failure(f"You are not playing in that match; follow it with: {command}")
            if bot and sitting.match.terms.rated:
                raise Failure(_NEVER_RATED)
            narrator = (LineNarrator if not self._as_json else Narrator if bot else JsonNarrator)(
                sitting
            )
            narrator.opening()
            advice = PlainAdvice(
                self._client.coach, sitting.match, self._tutor, self._is_interactive
            )
            table = PlainTable(sitting, narrator, self._keyboard, advice)
            if sitting.match.is_over:
                narrator.result()
                return None
            try:
                if watching or bot:
                    await table.follow(bot)
                else:
                    if not self._as_json:
                        say("Type help to see the moves.")
                    async with self._online():
                        await table.play()
            finally:
                await briefly(sitting.refresh())
                if not (watching or sitting.match.is_over):
                    self._say_how_to_resume(sitting.match.id, sitting.match.terms, table.is_paused)
        if sitting.match.is_over:
            narrator.result()
        if table.unfair:
            raise Failure(f"The deals of match {match_id} do NOT check out; distrust this server.")
        if not sitting.match.is_over:
            if self._as_json:
                emit(match_json(await client.match(match_id)))
            return None
        if not self._as_json:
            say(f"To see it again: {command_line(self._session, 'replay', sitting.match.id)}")
        return sitting.match

    @contextlib.asynccontextmanager
    async def _online(self) -> AsyncIterator[None]:
        """The member list counts a player as online while their inbox is open."""

        async def follow() -> None:
            with contextlib.suppress(ClientError):
                async for _ in self._client.inbox():
                    pass

        following = asyncio.ensure_future(follow())
        try:
            yield
        finally:
            following.cancel()

    def _say_how_to_resume(self, match_id: str, terms: Terms, paused: bool = False) -> None:
        is_timed = (
            terms.clock and terms.clock.move_seconds and not (self._session.is_private or paused)
        )
        saved = (
            "The match is saved, but its clock keeps running" if is_timed else "The match is saved"
        )
        line = f"{saved}. To go on: {command_line(self._session, 'resume', match_id)}"
        warn(line) if self._as_json else say("", line)

    async def _wants_rematch(self) -> bool:
        question = "Type r for a rematch, or Enter to leave: "
        return self._is_interactive and await self._agrees(question, "r", "rematch")

    async def _agrees(self, question: str, *also: str) -> bool:
        print(question, end="", flush=True)
        return (await self._keyboard.line() or "").lower() in ("y", "yes", *also)


def _is_no_show(match: Match) -> bool:
    ending = match.sheet.games[-1].ending if match.sheet.games else None
    return bool(ending and ending.cause == "absent")
