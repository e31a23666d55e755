"""A game at one version of its stream, and the keys that a game has in the store."""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ginrummy_engine.clocks import Timing
from ginrummy_engine.entries import Step, Unreadable, decode
from ginrummy_rules.errors import quoted
from ginrummy_rules.events import Created
from ginrummy_rules.game import Game, evolve
from ginrummy_rules.seats import Pair
from ginrummy_service.refusals import invalid
from ginrummy_service.store.contract import Damaged, Entry, Listing, Tip

# Fixed for ever: a game's tag is part of its stored name.
TAGS = [f"{{g{shard:02}}}" for shard in range(64)]
_GAME_ID = re.compile(r"[a-z0-9-]{1,40}")
_UNKNOWN: Pair[bytes | None] = Pair(None, None)


def checked_id(text: str) -> str:
    game_id = text.strip().lower()
    if not _GAME_ID.fullmatch(game_id):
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
    step: Step
    game: Game
    timing: Timing
    # Parts of an update, encoded when first needed, and handed on while they stay true.
    setting_fields: bytes | None = None
    seat_fields: Pair[bytes | None] = _UNKNOWN
    public_fields: tuple[bytes, bytes] | None = None
    prepared: Mapping[object, bytes] = field(default_factory=dict)  # By viewer.
    _listings: tuple[Listing, ...] | None = None

    @staticmethod
    def first(stream: str, tip: Tip, step: Step) -> "Position":
        created = step.events[0] if step.events else None
        if not isinstance(created, Created) or step.clock is None:
            raise Unreadable("does not start a game")
        timing = Timing.starting(step.clock, step.time_ms)
        return Position(stream, tip, None, step, Game.opened(created), timing)

    def after(self, tip: Tip, step: Step) -> "Position":
        game = self.game
        for event in step.events:
            game = evolve(game, event)
        before, table = self.game.table, game.table
        timing = self.timing.after(step.time_ms, step.actor, step.reserve_spent_ms, before, table)
        position = Position(self.stream, tip, self.tip, step, game, timing)
        if self.setting_fields and table.setting is before.setting:
            # This was a play within a hand, which changes only its own player's cards.
            position.setting_fields = self.setting_fields
            position.seat_fields = self.seat_fields.put(step.actor, None)
        return position

    def listings(self) -> tuple[Listing, ...]:
        """The game's place in the index of deadlines: second, allowance, id."""
        if self._listings is None:
            self._listings = self._deadline_listings()
        return self._listings

    def _deadline_listings(self) -> tuple[Listing, ...]:
        allowance = self.timing.allowance(self.game.table)
        if allowance is None:
            return ()
        second = (self.timing.started + allowance) // 1000
        member = f"{second:011} {allowance // 1000} {self.game.seed.game_id}"
        return (Listing(due_index(self.stream[:5]), member),)


def positions(stream: str, entries: Iterable[Entry], start: Position | None) -> Iterator[Position]:
    """The game after each of these entries, which follow `start`."""
    position = start
    for tip, body in entries:
        try:
            step = decode(body)
            position = position.after(tip, step) if position else Position.first(stream, tip, step)
        except Unreadable as why:
            raise Damaged(stream, tip.version, str(why)) from None
        yield position
