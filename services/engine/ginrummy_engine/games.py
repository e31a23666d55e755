"""Applying commands to games: load, check, decide, append, answer."""

import asyncio
import contextlib
import secrets
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Iterator

from grpc import StatusCode

from ginrummy_engine.clocks import Clock
from ginrummy_engine.codec import AcceptedCommand, encode
from ginrummy_engine.positions import Position, positions, stream_of
from ginrummy_rules import Join, Move, Resign, Rules, RulesError
from ginrummy_rules.play.commands import Command, Halt, Play, Timeout
from ginrummy_rules.play.decide import create, decide
from ginrummy_rules.play.shuffle import SECRET_BYTES
from ginrummy_rules.seats import Seat
from ginrummy_service import metrics
from ginrummy_service.heartbeat import Heartbeat
from ginrummy_service.refusals import Refusal, invalid, not_found
from ginrummy_service.store.contract import START, Append, Conflict, Store, Write

CACHED_GAMES = 20_000
REPLAYS_AT_ONCE = 8


def random_secret(game_id: str) -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


class Games:
    """Holds nothing that matters: dropping the cache changes no answer."""

    def __init__(self, store: Store, secret_for: Callable[[str], bytes], private: bool) -> None:
        self.store, self.private, self._secret_for = store, private, secret_for
        self.heartbeat = Heartbeat(store, "engine", private)
        self._cache: OrderedDict[str, Position] = OrderedDict()
        self._replays = asyncio.Semaphore(REPLAYS_AT_ONCE)

    def cached(self, game_id: str) -> Position | None:
        return self._cache.get(game_id)

    async def latest(self, game_id: str) -> Position:
        """The game as the store has it now."""
        position = self._cache.get(game_id)
        if position is None:
            async with self.replay(game_id) as history:
                async for each in history:
                    position = each
        else:
            try:
                *_, position = position, *await self.since(game_id, position)
            except Conflict:
                # A failover lost entries that this replica had seen.
                self._cache.pop(game_id, None)
                return await self.latest(game_id)
        if position is None:
            raise not_found("NO_SUCH_GAME", f"There is no game {game_id}.")
        self.remember(game_id, position)
        return position

    async def since(self, game_id: str, position: Position | None) -> Iterator[Position]:
        """The game at each version after a position, or from its start, read from the store."""
        stream = stream_of(game_id)
        entries = await self.store.read(stream, position.tip if position else START)
        return positions(stream, entries, position)

    @contextlib.asynccontextmanager
    async def replay(self, game_id: str) -> AsyncIterator[AsyncIterator[Position]]:
        """The game at each version. Replays take turns and pause, so that live games never wait."""
        async with self._replays:
            yield _pausing(await self.since(game_id, None))

    async def at(self, game_id: str, version: int) -> Position:
        latest = await self.latest(game_id)
        if version == latest.tip.version:
            return latest
        async with self.replay(game_id) as history:
            async for position in history:
                if position.tip.version == version:
                    return position
        raise invalid(
            "BAD_VERSION", f"Game {game_id} is at version {latest.tip.version}, not yet {version}."
        )

    def remember(self, game_id: str, position: Position) -> None:
        known = self._cache.get(game_id)
        if known is None or known.tip.version < position.tip.version:
            self._cache[game_id] = position
        self._cache.move_to_end(game_id)
        if len(self._cache) > CACHED_GAMES:
            self._cache.popitem(last=False)

    async def create(self, game_id: str, number: int, rules: Rules, clock: Clock) -> None:
        created = create(game_id, rules, self._secret_for(game_id), number)
        accepted = AcceptedCommand(self.store.now(), 0, [created], clock=clock)
        append = Append.of(stream_of(game_id), START, encode(accepted))
        position = Position.first(append.stream, append.entry.tip, accepted)
        with contextlib.suppress(Conflict):  # It exists already.
            await self.store.write(Write([append], position.listings()))
            self.remember(game_id, position)

    async def submit(self, game_id: str, seat: Seat, expected: int, move: Move) -> Position:
        """Makes a move on the version that its sender saw, once however often it is sent."""
        play = Play(seat, move)
        if isinstance(move, Join | Resign):
            return await self._apply_to_latest(game_id, seat, play)
        cached = self._cache.get(game_id)
        if cached and cached.tip.version == expected:
            # Never refuse on the cache's word alone: another replica may have moved on.
            try:
                return await self._apply(game_id, cached, seat, play)
            except (Conflict, RulesError):
                pass
        while (position := await self.latest(game_id)).tip.version == expected:
            with contextlib.suppress(Conflict):
                return await self._apply(game_id, position, seat, play)
        if 0 < expected < position.tip.version and (
            first_answer := await self._first_answer(game_id, expected, play)
        ):
            return first_answer
        raise Refusal(
            StatusCode.ABORTED,
            "STALE_VERSION",
            f"The game is at version {position.tip.version}, not {expected}; look again and move.",
        )

    async def halt(self, game_id: str, seat: Seat | None) -> None:
        with contextlib.suppress(RulesError):  # It is over already.
            await self._apply_to_latest(game_id, 0, Halt(seat))

    async def time_out(self, game_id: str, position: Position) -> None:
        """Forfeits whoever this position waits for, unless they have moved since."""
        with contextlib.suppress(Conflict):
            await self._apply(game_id, position, 0, Timeout())
            metrics.TIMEOUTS.inc()

    async def _apply_to_latest(self, game_id: str, actor: int, command: Command) -> Position:
        while True:
            with contextlib.suppress(Conflict):
                return await self._apply(game_id, await self.latest(game_id), actor, command)

    async def _apply(
        self, game_id: str, position: Position, actor: int, command: Command
    ) -> Position:
        events = decide(position.game, command)
        if not events:
            return position
        now, spent = self.store.now(), 0
        if actor == position.game.table.turn:
            spent = position.clock_state.spent(actor, now, self.heartbeat.up_since(now))
        accepted = AcceptedCommand(now, actor, events, spent)
        append = Append.of(position.stream, position.tip, encode(accepted))
        after = position.after(append.entry.tip, accepted)
        old, new = position.listings(), after.listings()
        if old == new:
            old = new = ()
        await self.store.write(Write([append], new, old, [position.stream]))
        # No await comes between the write and this, so woken watchers find the cache current.
        self.remember(game_id, after)
        metrics.COMMANDS.inc()
        return after

    async def _first_answer(self, game_id: str, expected: int, play: Play) -> Position | None:
        """The position that this very move led to, if it has been made already."""
        seen = None
        async with self.replay(game_id) as history:
            async for position in history:
                if seen and seen.tip.version == expected:
                    with contextlib.suppress(RulesError):
                        made = (position.accepted.actor, list(position.accepted.events))
                        if made == (play.seat, decide(seen.game, play)):
                            return position
                    break
                seen = position
        return None


async def _pausing(history: Iterator[Position]) -> AsyncIterator[Position]:
    for count, position in enumerate(history, 1):
        yield position
        if count % 32 == 0:
            await asyncio.sleep(0)
