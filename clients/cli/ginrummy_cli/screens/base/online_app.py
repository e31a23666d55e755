"""The app on a server: the inbox, and the matches that stay open whichever page is in front."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import aclosing
from typing import Any, Literal

from rich.text import Text
from textual.dom import DOMNode
from textual.screen import Screen
from textual.worker import Worker

from ginrummy_cli.errors import Failure
from ginrummy_cli.match_source import LoadedMatch, fetch_match
from ginrummy_cli.screens.base.base_app import BaseApp
from ginrummy_cli.screens.base.live_match import LiveMatch
from ginrummy_cli.screens.drawing.styler import clipped
from ginrummy_cli.session import Session
from ginrummy_cli.text.matches import outcome_phrase
from ginrummy_cli.text.phrases import clock_face
from ginrummy_client import (
    ClientError,
    DealCheck,
    Exercise,
    Inbox,
    Match,
    Sitting,
    Terms,
    Ticket,
    Tournament,
)
from ginrummy_rules.seats import Seat, other

PACE_SECONDS = 0.35

# Where the app opens: at a table, on an offer, on a tournament, with the coach, or in the lobby.
Start = Sitting | Ticket | Tournament | Exercise | Literal["practice"] | None


class OnlineApp(BaseApp):
    """Pages call this, so it imports none of them. A subclass says which page shows what."""

    def __init__(self, session: Session, start: Start, pace: float = PACE_SECONDS) -> None:
        super().__init__(lambda: self._screen_for(start))
        self.session, self.client, self.pace = session, session.client, pace
        self.terms = Terms(self.preferences.rules)
        self.inbox = Inbox((), (), ())
        self.live_matches: dict[str, LiveMatch] = {}
        self._watched: list[LiveMatch] = []
        self.waiting_on: Ticket | None = None
        self.just_left: str | None = None  # The match whose table led to the lobby.
        self._tournaments_seen: set[str] = set()
        self._watching: Worker[None] | None = None
        self._trouble: str | None = None
        self._clocks_shown: list[str] = []
        self._is_requesting = self._reads_inbox = False
        self.client.on_trouble(self._note_trouble)

    @abstractmethod
    def lobby_page(self) -> Screen[None]: ...

    @abstractmethod
    def table_page(self, live: LiveMatch) -> Screen[None]: ...

    @abstractmethod
    def ticket_page(self, ticket: Ticket, is_own: bool) -> Screen[None]: ...

    @abstractmethod
    def tournament_page(self, tournament_id: str) -> Screen[None]: ...

    @abstractmethod
    def coach_page(self, exercise: Exercise | None) -> Screen[None]:
        """With no exercise, practice."""

    @abstractmethod
    def replay_page(self, match: LoadedMatch, near: Seat, review: bool) -> Screen[None] | None:
        """None if the match has nothing to show."""

    @abstractmethod
    def table_in_front(self) -> LiveMatch | None: ...

    def on_mount(self) -> None:
        self.set_interval(0.25, self._tick)
        if self.session.player:
            self._read_inbox()

    def notice(self) -> Text:
        palette = self.palette
        if self._trouble:
            return Text(" Connection lost. Trying again… ", palette.alarm)
        if self.unfair_deals():
            return Text(" UNFAIR DEAL: distrust this server ", palette.alarm)
        in_front = self.table_in_front()
        due = [each for each in self._open_tables() if each.wants_move and each is not in_front]
        if timed := [(each.seconds_left or 0, each) for each in due if each.clocks.reserves]:
            left, soonest = min(timed, key=lambda pair: pair[0])
            words = f" Your turn against {_opponent(soonest)}: {clock_face(left)} "
            return Text(words, palette.alarm if left < 15 else palette.button)
        if self.inbox.challenges:
            ticket = self.inbox.challenges[-1]
            does = "wants a rematch" if ticket.rematch_of else "challenges you"
            return Text(f" {clipped(ticket.owner.label, 20)} {does} ", palette.button)
        return Text()

    def run_in_background(
        self, work: Coroutine[Any, Any, object], owner: DOMNode | None = None
    ) -> Worker[None]:
        """Runs in the background, for as long as its owner lasts, and shows any refusal."""

        async def run() -> None:
            try:
                await work
            except (ClientError, Failure) as error:
                self.tell(error, is_fault=True)

        return (owner or self).run_worker(run())

    def show(self, screen: Screen[None]) -> None:
        """Makes a screen the only one."""
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(screen)

    def to_lobby(self) -> None:
        live = self.table_in_front()
        self.just_left = live.match.id if live and live.seat else None
        self.show(self._screen_for(None))

    def open_tournament(self, tournament_id: str) -> None:
        self._tournaments_seen.add(tournament_id)
        self.show(self.tournament_page(tournament_id))

    def follow_ticket(self, ticket: Ticket) -> None:
        """Goes wherever a ticket now leads."""
        self.waiting_on = None
        if ticket.match_id:
            self.open_match(ticket.match_id)
        else:
            self.show(self._screen_for(ticket if ticket.status == "open" else None))

    def request_ticket(self, ask: Callable[[], Awaitable[Ticket]]) -> None:
        """Makes, takes or closes a ticket. One at a time, so a double press makes one match."""

        async def run() -> None:
            try:
                await self.sign_in()
                ticket = await ask()
                if ticket.match_id:
                    self.waiting_on = None
                    await self._open_match(ticket.match_id, watching=False)
                else:
                    self.follow_ticket(ticket)
            finally:
                self._is_requesting = False

        if not self._is_requesting:
            self._is_requesting = True
            self.run_in_background(run())

    def rematch(self, match: Match) -> None:
        self.request_ticket(lambda: self.client.rematch(match.id))

    def open_match(self, match_id: str, watching: bool = False) -> None:
        self.run_in_background(self._open_match(match_id, watching))

    def replay(self, match_id: str, review: bool = False) -> None:
        async def fetch() -> None:
            source = await fetch_match(self.session, match_id)
            names = source.record.players
            seat = names.index(self.session.name) + 1 if self.session.name in names else None
            viewer = self.replay_page(source, seat or 1, review)
            if viewer is None:
                at_table = source.match and source.match.at_table
                why = "Only the scores of that match are known; see `ginrummy replay ID`."
                self.tell(why if at_table else "No card of that match has been dealt yet.")
            elif self.screen is asker:
                self.push_screen(viewer)

        asker = self.screen
        self.run_in_background(fetch())

    def keep_company(self, live: LiveMatch, page: DOMNode) -> None:
        """Follows the opponent's coming, going and phrases, for as long as a page lasts."""
        if live.seat:
            talk = live.sitting.talk
            self.run_in_background(
                talk.follow(lambda c: live.hear(c, self.preferences.muted)), page
            )

    def table_after(self, live: LiveMatch) -> LiveMatch | None:
        tables = self._open_tables()
        if live not in tables or len(tables) < 2:
            return None
        return tables[(tables.index(live) + 1) % len(tables)]

    def unfair_deals(self) -> list[tuple[Match, DealCheck]]:
        followed = (*self.live_matches.values(), *self._watched)
        return [(each.match, check) for each in followed for check in each.checks if check.fault]

    async def sign_in(self) -> None:
        await self.session.sign_in()
        self._read_inbox()

    async def _open_match(self, match_id: str, watching: bool) -> None:
        if live := self.live_matches.get(match_id):
            self.show(self.table_page(live))
        else:
            sitting = (self.client.watch if watching else self.client.sit)(match_id)
            self.show(self._screen_for(await sitting.__aenter__()))

    def _screen_for(self, start: Start) -> Screen[None]:
        if self._watching:
            self._watching.cancel()
        if isinstance(start, Sitting):
            return self.table_page(self.live_matches.get(start.match.id) or self._follow(start))
        if start is None:
            return self.lobby_page()
        if isinstance(start, Exercise | str):
            return self.coach_page(start if isinstance(start, Exercise) else None)
        if isinstance(start, Tournament):
            self._tournaments_seen.add(start.id)
            return self.tournament_page(start.id)
        is_own = start.owner.name == self.session.name
        if is_own:
            self.waiting_on = start
        return self.ticket_page(start, is_own)

    def _follow(self, sitting: Sitting) -> LiveMatch:
        async def follow() -> None:
            try:
                await live.follow()
            except ClientError:
                self.live_matches.pop(sitting.match.id, None)  # So that it can be tried afresh.
                self.to_lobby()
                raise
            finally:
                await sitting.__aexit__()
            if sitting.seat and live is not getattr(self.screen, "live", None):
                outcome = outcome_phrase(sitting.match, sitting.seat)
                self.tell(f"Your match against {_opponent(live)} is over: {outcome}.")

        live = LiveMatch(sitting, self.redraw, self.bell, self._tell_only, self.pace)
        worker = self.run_in_background(follow())
        if sitting.seat:
            self.live_matches[sitting.match.id] = live
        else:
            self._watching = worker
            self._watched.append(live)
        return live

    def _tell_only(self, sentences: Sequence[str]) -> None:
        """What is told at a table outdates what came before, which would also cover the cards."""
        if sentences:
            self.clear_notifications()
            self.tell(" ".join(sentences))

    def _open_tables(self) -> list[LiveMatch]:
        return [each for each in self.live_matches.values() if not each.match.is_over]

    def _read_inbox(self) -> None:
        async def read() -> None:
            async with aclosing(self.client.inbox()) as inboxes:
                async for inbox in inboxes:
                    if set(inbox.challenges) - set(self.inbox.challenges):
                        self.bell()
                    known = {each.id for each in self.inbox.matches} | self.live_matches.keys()
                    for match in inbox.matches:
                        if match.tournament_id and match.id not in known:
                            self._call_to_table(match)
                    self.inbox = inbox
                    self.redraw()

        if not self._reads_inbox:
            self._reads_inbox = True
            self.run_in_background(read())

    def _call_to_table(self, match: Match) -> None:
        """Anyone can enter a player, so a rated match does not begin unless they know of it."""
        self.bell()
        live = self.table_in_front()
        is_busy = live and live.seat and not live.match.is_over
        if is_busy or (match.terms.rated and match.tournament_id not in self._tournaments_seen):
            self.tell("Your tournament match is waiting in the lobby.")
        else:
            self.open_match(match.id)

    def _note_trouble(self, cause: str | None) -> None:
        self._trouble = cause
        self.redraw()

    def _tick(self) -> None:
        tables = self._open_tables()
        for live in tables:
            live.tick()
        if in_front := self.table_in_front():
            tables.append(in_front)
        # Drawn again only when a clock shows another second.
        shown = [clock_face(left) for each in tables if (left := each.seconds_left) is not None]
        if shown != self._clocks_shown:
            self._clocks_shown = shown
            self.redraw()


def _opponent(live: LiveMatch) -> str:
    return clipped(live.match.labels.of(other(live.seat or 1)), 20)
