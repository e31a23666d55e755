"""A game at one version of its stream, and the keys that a game has in the store."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ginrummy_engine.clocks import ClockState
from ginrummy_engine.codec import AcceptedCommand, Unreadable, decode
from ginrummy_rules.errors import quoted
from ginrummy_rules.events import Created, Dealt, Played
from ginrummy_rules.play.game import Game, evolve
from ginrummy_rules.seats import Pair
from ginrummy_service.refusals import invalid
from ginrummy_service.store.contract import Entry, Listing, Tip, TooNew
from ginrummy_wire.names import GAME_ID

# Fixed for ever: a game's tag is part of its stored name.
TAGS = [f"{{g{shard:02}}}" for shard in range(64)]
_UNKNOWN = Pair(b"", b"")
# A long deadline is listed up to this much early, so that most moves leave the index alone.
_COARSE_SECONDS = 16


def checked_game_id(text: str) -> str:
    game_id = text.strip().lower()
    if not GAME_ID.fullmatch(game_id):
        raise invalid("BAD_ID", f"{quoted(text)} is not a game id.")
    return game_id


def stream_of(game_id: str) -> str:
    return f"{TAGS[zlib.crc32(game_id.encode()) % len(TAGS)]}game:{game_id}"


def due_index(tag: str) -> str:
    return f"{tag}due"


@dataclass(slots=True, repr=False)
class Position:
    stream: str
    tip: Tip
    before: Tip | None  # The tip that this one follows.
    accepted: AcceptedCommand
    game: Game
    clock_state: ClockState
    # Parts of an update, encoded when first needed, and handed on while they stay true.
    earlier_hand_fields: bytes = b""
    hand_fields: bytes = b""
    seat_fields: Pair[bytes] = _UNKNOWN
    prepared: Mapping[object, bytes] | None = None  # By viewer.

    @staticmethod
    def first(stream: str, tip: Tip, accepted: AcceptedCommand) -> "Position":
        created = accepted.events[0] if accepted.events else None
        if not isinstance(created, Created) or accepted.clock is None:
            raise TooNew(stream, tip.version, "does not start a game")
        game = Game.opened(created)
        clock_state = ClockState.starting(accepted.clock, accepted.time_ms, game.table)
        return Position(stream, tip, None, accepted, game, clock_state)

    def after(self, tip: Tip, accepted: AcceptedCommand) -> "Position":
        time_ms, actor, events, spent, _ = accepted
        game = self.game
        for event in events:
            game = evolve(game, event)
        before, table = self.game.table, game.table
        clock_state = self.clock_state.after(time_ms, actor, spent, before, table)
        position = Position(self.stream, tip, self.tip, accepted, game, clock_state)
        if self.hand_fields and table.setting is before.setting:
            # This was one play within a hand, which changes only its own player's cards.
            position.earlier_hand_fields = self.hand_fields
            position.seat_fields = self.seat_fields.put(actor, b"")
        return position

    def listings(self) -> tuple[Listing, ...]:
        """The game's place in the index of deadlines: second, allowance, id."""
        _, _, waits_from, allowance = self.clock_state
        if allowance is None:
            return ()
        second, seconds = (waits_from + allowance) // 1000, allowance // 1000
        if seconds >= 4 * _COARSE_SECONDS:
            second -= second % _COARSE_SECONDS
            seconds -= seconds % _COARSE_SECONDS
        return _due(self.stream, second, seconds)


@lru_cache(32_768)
def _due(stream: str, second: int, seconds: int) -> tuple[Listing, ...]:
    tag, game_id = stream.split("game:", 1)
    return (Listing(due_index(tag), f"{second:011} {seconds} {game_id}"),)


def positions(stream: str, entries: Iterable[Entry], start: Position | None) -> Iterator[Position]:
    """The game after each of these entries, which follow `start`."""
    return _folded(stream, _decoded(stream, entries), start)


def rebuilding(stream: str, entries: Iterable[Entry]) -> Iterator[Position]:
    """A quicker way to a whole stream's last position. Those before it serve only to pause at."""
    return _folded(stream, _lasting(_decoded(stream, entries)), None)


def _decoded(stream: str, entries: Iterable[Entry]) -> Iterator[tuple[Tip, AcceptedCommand]]:
    for tip, body in entries:
        try:
            accepted = decode(body)
        except Unreadable as why:
            raise TooNew(stream, tip.version, str(why)) from None
        yield tip, accepted


def _lasting(steps: Iterable[tuple[Tip, AcceptedCommand]]) -> Iterator[tuple[Tip, AcceptedCommand]]:
    """Leaves out plays that spent no reserve, where the next deal wipes out all that they did."""
    plays = []
    for tip, accepted in steps:
        events = accepted.events
        if len(events) == 1 and isinstance(events[0], Played):
            plays.append((tip, accepted))
            continue
        if events and isinstance(events[-1], Dealt):
            # The last one stays, since a position names the tip before it.
            plays[:-1] = [play for play in plays[:-1] if play[1].reserve_spent_ms]
        yield from plays
        yield tip, accepted
        plays = []
    yield from plays


def _folded(
    stream: str, steps: Iterable[tuple[Tip, AcceptedCommand]], position: Position | None
) -> Iterator[Position]:
    for tip, accepted in steps:
        position = (
            position.after(tip, accepted) if position else Position.first(stream, tip, accepted)
        )
        yield position
