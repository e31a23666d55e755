"""Following one match, whether or not its table is the screen in front."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine
from dataclasses import replace
from itertools import takewhile
from typing import Any

from ginrummy_cli.output import BELL_AFTER_SECONDS
from ginrummy_cli.text.company import clock_news, company_news
from ginrummy_cli.text.phrases import SeatNames
from ginrummy_client import Clocks, DealCheck, Match, MoveRefused, News, Sitting, TalkNews, Update
from ginrummy_rules import Move, View
from ginrummy_rules.events import Dealt, HandEnded, Knocked, Played
from ginrummy_rules.play.projection import project
from ginrummy_rules.seats import Seat
from ginrummy_rules.table import advance
from ginrummy_rules.view import hold

_HURRY_SECONDS = 10
WATCHED_SECONDS = 5.0  # A watcher need press no key, so a showdown or a sheet stays only this long.


class LiveMatch:
    def __init__(
        self,
        sitting: Sitting,
        changed: Callable[[], None],
        bell: Callable[[], None],
        tell: Callable[[list[str]], None],
        pace: float,
    ) -> None:
        self.sitting, self.seat = sitting, sitting.seat
        self._changed, self._bell, self._pace = changed, bell, pace
        self._tell, self.names = tell, SeatNames(sitting.match.labels, sitting.seat)
        self.opponent_connected: bool | None = None
        self.update: Update | None = None
        self.clocks = Clocks(None, None)
        self.checks: list[DealCheck] = []
        # Showdowns and score sheets, which wait to be read while the match goes on behind them.
        self.unread: deque[Update | Match] = deque([sitting.match] * sitting.match.is_over)
        self.refusal = ""
        self._answered = self._hurried = False
        self._clocks_time = self._move_time = time.monotonic()

    @property
    def match(self) -> Match:
        return self.sitting.match

    @property
    def wants_move(self) -> bool:
        return bool(self.update and self.update.choices) and not (
            self._answered or self.clocks.paused
        )

    @property
    def seconds_left(self) -> float | None:
        """Until whoever must move forfeits."""
        left = self.clocks.left
        return (
            left
            if left is None or self.clocks.paused
            else max(0, left - (time.monotonic() - self._clocks_time))
        )

    def clock(self, seat: Seat) -> tuple[float, float] | None:
        """A seat's seconds for this move, and in reserve. None in untimed play."""
        reserves, left, clock = self.clocks.reserves, self.seconds_left, self.match.terms.clock
        if not (reserves and clock and self.update) or left is None:
            return None
        if self.update.view.table.turn != seat:
            return clock.move_seconds, reserves.of(seat)
        return max(0, left - reserves.of(seat)), min(left, reserves.of(seat))

    async def follow(self) -> None:
        async for news in self.sitting:
            if self._is_too_quick(news):
                await asyncio.sleep(self._pace)
            self._apply(news)
            self._changed()

    def hear(self, company: TalkNews, muted: bool) -> None:
        # The seat itself shows who is there, so only what is said is told.
        self._tell(list(company_news(company, None, self.names, muted)))
        self.opponent_connected = company.opponent_connected
        self._changed()

    def answer(self, move: Move) -> Coroutine[Any, Any, None]:
        """The turn is over from this call on, so that no second key can answer it too."""
        self._answered, self._move_time, self.refusal = True, time.monotonic(), ""
        return self.sitting.move(move, self.update)

    def tick(self) -> None:
        left = self.seconds_left
        if self.wants_move and left is not None and left < _HURRY_SECONDS and not self._hurried:
            self._hurried = True
            self._bell()

    def _move_on(self, showdown: Update) -> None:
        if self.unread and self.unread[0] is showdown:
            self.unread.popleft()
            self._changed()

    def _is_too_quick(self, news: News) -> bool:
        """A bot answers at once, and the eye needs a moment to see each of its moves."""
        if not (self.seat and self.update and isinstance(news, Update) and news.events):
            return False
        first = news.events[0]
        is_theirs = isinstance(first, Played | Knocked) and first.seat != self.seat
        at_once = time.monotonic() - self._clocks_time < self._pace
        return is_theirs and at_once and news.clocks.reserves is None

    def _apply(self, news: News) -> None:
        match news:
            case Update():
                waited = time.monotonic() - self._move_time > BELL_AFTER_SECONDS
                if news.choices and waited and not self.wants_move:
                    self._bell()
                if any(isinstance(event, HandEnded) for event in news.events):
                    if not self.seat:
                        self.unread.clear()  # A watcher who looks away wants only the latest.
                    self.unread.append(ended := _as_the_hand_ended(self.update, news))
                    if not self.seat:
                        asyncio.get_running_loop().call_later(WATCHED_SECONDS, self._move_on, ended)
                self.update, self._hurried = news, False
                self._answered &= not news.events  # A change to the clocks answers no move.
                self._apply(news.clocks)
            case Clocks():
                self._tell(list(clock_news(self.clocks, news, self.names)))
                self.clocks, self._clocks_time = news, time.monotonic()
            case MoveRefused():
                self._answered, self.refusal = False, news.message
            case DealCheck():
                self.checks.append(news)
                if news.fault:
                    self._bell()
            case Match():
                self.unread.append(news)


def _as_the_hand_ended(before: Update | None, update: Update) -> Update:
    """The update that ends a hand also deals the next, which the showdown must not show yet."""
    if before is None or before.last or before.version + 1 != update.version:
        return replace(update, view=View(update.view.table, update.view.seat))
    table, seat, holding = before.view
    for event in takewhile(lambda event: not isinstance(event, Dealt), update.events):
        table = advance(table, project(event, None))
        holding = hold(holding, seat, event) if seat else holding
    return replace(update, view=View(table, seat, holding))
