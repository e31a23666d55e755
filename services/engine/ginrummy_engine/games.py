"""Applying commands to games: load, check, decide, append, answer."""

import contextlib
import secrets
from collections.abc import Callable

from grpc import StatusCode

from ginrummy_engine.clocks import Clock, ClockChange
from ginrummy_engine.codec import AcceptedCommand, HouseSeat, encode
from ginrummy_engine.house_seats import HouseSeats
from ginrummy_engine.loader import GameLoader
from ginrummy_engine.notices import Notices
from ginrummy_engine.positions import TAGS, Position, stream_of
from ginrummy_rules import Join, Move, Resign, Rules, RulesError
from ginrummy_rules.play.commands import Command, Halt, Play, Timeout
from ginrummy_rules.play.decide import create, decide
from ginrummy_rules.play.shuffle import SECRET_BYTES
from ginrummy_rules.seats import Seat
from ginrummy_service import metrics
from ginrummy_service.connected import Connected
from ginrummy_service.heartbeat import Heartbeat
from ginrummy_service.refusals import Refusal, not_now
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import START, Append, Write
from ginrummy_service.store.errors import Conflict


def random_secret(game_id: str) -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


class Games:
    def __init__(self, store: Store, secret_for: Callable[[str], bytes], private: bool) -> None:
        self.store, self.private, self._secret_for = store, private, secret_for
        self.heartbeat = Heartbeat(store, "engine", private, TAGS)
        self.loader, self.notices = GameLoader(store), Notices(store)
        self.house_seats = HouseSeats(store, self.notices)
        self.connected = Connected(store)
        self.latest, self.cached = self.loader.latest, self.loader.cache.furthest

    async def create(
        self, game_id: str, number: int, rules: Rules, clock: Clock, house: HouseSeat | None
    ) -> None:
        created = create(game_id, rules, self._secret_for(game_id), number)
        accepted = AcceptedCommand(self.store.now(), 0, [created], clock=clock, house=house)
        append = Append.of(stream_of(game_id), START, encode(accepted))
        with contextlib.suppress(Conflict):  # It exists already.
            await self._write(
                append, None, Position.first(append.stream, append.entry.tip, accepted)
            )

    async def submit(self, game_id: str, seat: Seat, expected: int, move: Move) -> Position:
        """Makes a move on the version that its sender saw, once however often it is sent."""
        play = Play(seat, move)
        if isinstance(move, Join | Resign):
            return await self._apply_to_latest(game_id, seat, play)
        cached = self.cached(game_id)
        if cached and cached.stands_as_at(expected):
            # Never refuse on the cache's word alone: another replica may have moved on.
            try:
                return await self._apply(cached, seat, play)
            except (Conflict, Refusal, RulesError):
                pass
        while (position := await self.latest(game_id)).stands_as_at(expected):
            with contextlib.suppress(Conflict):
                return await self._apply(position, seat, play)
        if 0 < expected < position.tip.version and (
            first_answer := await self._first_answer(position, expected, play)
        ):
            return first_answer
        raise Refusal(
            StatusCode.ABORTED,
            "STALE_VERSION",
            f"The game is at version {position.tip.version}, not {expected}; look again and move.",
        )

    async def change_clocks(
        self, game_id: str, seat: Seat, decide_on: Callable[[Position, int], ClockChange | None]
    ) -> Position:
        """Stored in the game's own stream, so that either it or a timeout comes first."""
        while True:
            position = await self.house_seats.completed(await self.latest(game_id))
            if not (change := decide_on(position, now := self.store.now())):
                return position
            with contextlib.suppress(Conflict):
                accepted = AcceptedCommand(now, seat, (), clock_change=change)
                return await self._append(position, accepted)

    async def halt(self, game_id: str, seat: Seat | None) -> None:
        with contextlib.suppress(RulesError):  # It is over already.
            await self._apply_to_latest(game_id, 0, Halt(seat))

    async def time_out(self, position: Position) -> None:
        """Forfeits whoever this position waits for, unless they have moved since."""
        with contextlib.suppress(Conflict):
            await self._apply(position, 0, Timeout())
            metrics.TIMEOUTS.inc()

    async def _apply_to_latest(self, game_id: str, actor: int, command: Command) -> Position:
        while True:
            with contextlib.suppress(Conflict):
                return await self._apply(await self.latest(game_id), actor, command)

    async def _apply(self, position: Position, actor: int, command: Command) -> Position:
        events = decide(position.game, command)
        if not events:
            return position
        if position.house is None:
            position = await self.house_seats.completed(position)
        now, spent = self.store.now(), 0
        if actor and position.clock_state.is_paused(now) and command != Play(actor, Resign()):
            raise not_now("PAUSED", "The match is paused until both players are ready.")
        if actor == position.game.table.turn:
            spent = position.clock_state.spent(actor, now, self.heartbeat.outages(now))
        return await self._append(position, AcceptedCommand(now, actor, events, spent))

    async def _append(self, position: Position, accepted: AcceptedCommand) -> Position:
        append = Append.of(position.stream, position.tip, encode(accepted))
        after = position.after(append.entry.tip, accepted)
        await self._write(append, position, after)
        metrics.COMMANDS.inc()
        if after.game.is_over:
            self.notices.add(after.game_id)
        return after

    async def _write(self, append: Append, before: Position | None, after: Position) -> None:
        old, new = set(before.listings() if before else ()), set(after.listings())
        wakes = [after.stream] if before else []
        if (turn := after.house_listing()) and turn not in old:
            wakes.append(turn.index_name)
        await self.store.write(Write([append], new - old, old - new, wakes))
        # No await comes between the write and this, so woken watchers find the cache current.
        self.loader.cache.remember(after)

    async def _first_answer(self, latest: Position, expected: int, play: Play) -> Position | None:
        """The position that this very move led to, if it has been made already."""
        reader = self.loader.live(f"{latest.game_id} {play.seat} again")
        last = min(expected + 1 + latest.clock_state.agreed.changes, latest.tip.version)
        since = self.loader.between(latest, expected - 1, last, reader, lambda each: each)
        seen, *later = [each async for each in since]
        position = next(each for each in later if each.accepted.events)
        with contextlib.suppress(RulesError):
            made = (position.accepted.actor, list(position.accepted.events))
            if made == (play.seat, decide(seen.game, play)):
                return position
        return None
