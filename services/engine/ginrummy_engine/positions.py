"""A game at one version of its stream, and the keys that a game has in the store."""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ginrummy_engine.clocks import ClockState
from ginrummy_engine.codec import AcceptedCommand, Unreadable, decode
from ginrummy_rules.errors import quoted
from ginrummy_rules.events import Created
from ginrummy_rules.play.game import Game, evolve
from ginrummy_service.refusals import invalid
from ginrummy_service.store.contract import Entry, Listing, Tip, TooNew
from ginrummy_wire.names import GAME_ID

# Fixed for ever: a game's tag is part of its stored name.
TAGS = [f"{{g{shard:02}}}" for shard in range(64)]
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


class Position(NamedTuple):
    stream: str
    tip: Tip
    before: Tip | None  # The tip that this one follows.
    accepted: AcceptedCommand
    game: Game
    clock_state: ClockState

    def __repr__(self) -> str:
        # Kept short so that no log or traceback can show a hidden card.
        return f"<Position {self.stream} {self.tip.version}>"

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
        clock_state = self.clock_state.after(time_ms, actor, spent, self.game.table, game.table)
        return Position(self.stream, tip, self.tip, accepted, game, clock_state)

    def listings(self) -> tuple[Listing, ...]:
        """The game's place in the index of deadlines: second, allowance, id."""
        _, _, waits_from, allowance = self.clock_state
        if allowance is None:
            return ()
        second, seconds = (waits_from + allowance) // 1000, allowance // 1000
        if seconds >= 4 * _COARSE_SECONDS:
            second -= second % _COARSE_SECONDS
            seconds -= seconds % _COARSE_SECONDS
        tag, game_id = self.stream.split("game:", 1)
        return (Listing(due_index(tag), f"{second:011} {seconds} {game_id}"),)


def positions(stream: str, entries: Iterable[Entry], start: Position | None) -> Iterator[Position]:
    """The game after each of these entries, which follow `start`."""
    position = start
    for tip, body in entries:
        try:
            accepted = decode(body)
        except Unreadable as why:
            raise TooNew(stream, tip.version, str(why)) from None
        if position is None:
            position = Position.first(stream, tip, accepted)
        else:
            position = position.after(tip, accepted)
        yield position
