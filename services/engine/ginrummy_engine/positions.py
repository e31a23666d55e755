"""A game at one version of its stream, and the keys that a game has in the store."""

import zlib
from typing import NamedTuple

from ginrummy_engine.clocks import ClockState
from ginrummy_engine.codec import AcceptedCommand, HouseSeat, Unreadable, decode
from ginrummy_rules.errors import quoted
from ginrummy_rules.events import Created
from ginrummy_rules.play.game import Game, evolve
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.seats import SEATS, Seat, other
from ginrummy_service.refusals import invalid
from ginrummy_service.store.entries import Entry, Listing, Tip
from ginrummy_service.store.errors import TooNew
from ginrummy_service.store.keys import notes_index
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


def house_index(tag: str) -> str:
    return notes_index("house", tag)


class Position(NamedTuple):
    stream: str
    tip: Tip
    before: Tip | None  # The tip that this one follows.
    accepted: AcceptedCommand
    game: Game
    clock_state: ClockState
    house: HouseSeat | None  # None until it is known, in a game that version 1.0.0 made.
    turn_began: tuple[int, int]  # The time and the version at which the turn last changed hands.
    last_move: int = 1  # The latest version that changed more than the clocks.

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
        began = accepted.time_ms, tip.version
        return Position(stream, tip, None, accepted, game, clock_state, accepted.house, began)

    def after(self, tip: Tip, accepted: AcceptedCommand) -> "Position":
        time_ms, actor, events, spent, _, _, change = accepted
        game = self.game
        if change:
            changed = self.clock_state.changed(time_ms, actor, change, game.table)
            return self._replace(tip=tip, before=self.tip, accepted=accepted, clock_state=changed)
        for event in events:
            game = evolve(game, event)
        clock_state = self.clock_state.after(time_ms, actor, spent, self.game.table, game.table)
        began, turn = self.turn_began, game.table.turn
        # Two house bots also take turns to join.
        if turn != self.game.table.turn or (not turn and self.house and self.house.opponent):
            began = time_ms, tip.version
        return Position(
            self.stream, tip, self.tip, accepted, game, clock_state, self.house, began, tip.version
        )

    def stands_as_at(self, version: int) -> bool:
        """Whether the cards are as they were then. A gift of time must not make a move stale."""
        return self.last_move <= version <= self.tip.version

    @property
    def game_id(self) -> str:
        return self.stream.partition(":")[2]

    def listings(self) -> list[Listing]:
        return [each for each in (self.due_listing(), self.house_listing()) if each]

    def due_listing(self) -> Listing | None:
        """The game's place in the index of deadlines: second, allowance, id."""
        _, _, waits_from, allowance, _ = self.clock_state
        if allowance is None:
            return None
        second, seconds = (waits_from + allowance) // 1000, allowance // 1000
        if seconds >= 4 * _COARSE_SECONDS:
            second -= second % _COARSE_SECONDS
            seconds -= seconds % _COARSE_SECONDS
        tag, game_id = self.stream.split("game:", 1)
        return Listing(due_index(tag), f"{second:011} {seconds} {game_id}")

    def house_listing(self) -> Listing | None:
        """Its place among the games that wait for a house bot: when the turn began, and the id."""
        if not self.house_turn():
            return None
        (tag, game_id), (time_ms, version) = self.stream.split("game:", 1), self.turn_began
        return Listing(house_index(tag), f"{time_ms:014} {version} {game_id}")

    def house_turn(self) -> HouseSeat | None:
        """The house bot that must join or move now."""
        house, table = self.house, self.game.table
        if not (house and house.seat):
            return None
        bots = [house]
        if house.opponent:
            bots.append(HouseSeat(other(house.seat), house.opponent, house.level))
        if table.phase == "joining":
            return next((bot for bot in bots if not table.setting.joined.of(bot.seat)), None)
        return next((bot for bot in bots if bot.seat == table.turn), None)

    def left_by(self) -> list[Seat]:
        """Who aborted the game before its first deal, by not joining or by resigning."""
        info = self.game.table.setting
        if info.ending == Ending("absent", None):
            return [seat for seat in SEATS if not info.joined.of(seat)]
        return [self.accepted.actor] if info.ending == Ending("resigned", None) else []


def read_command(stream: str, entry: Entry) -> AcceptedCommand:
    try:
        return decode(entry.body)
    except Unreadable as why:
        raise TooNew(stream, entry.tip.version, str(why)) from None


def position_after(stream: str, position: Position | None, entry: Entry) -> Position:
    """The game after one more entry, or with None after its first."""
    accepted = read_command(stream, entry)
    if position is None:
        return Position.first(stream, entry.tip, accepted)
    return position.after(entry.tip, accepted)
