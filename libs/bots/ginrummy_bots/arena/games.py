"""A batch of an arena's games, refereed by the rules themselves."""

import hashlib
import random
import sys
import traceback
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Literal, NamedTuple

from ginrummy_bots.arena.tally import Fault, Tally
from ginrummy_bots.arena.time_limit import OutOfTime, interrupted_after
from ginrummy_bots.loading import bot_named, is_level
from ginrummy_rules import Created, Malformed, Move, Pair, Resign, Revealed, Rules, RulesError, View
from ginrummy_rules.errors import quoted
from ginrummy_rules.notation.moves import spell_move
from ginrummy_rules.offline import OfflineGame
from ginrummy_rules.offline.checking import checked_move
from ginrummy_rules.play.commands import Halt, Play
from ginrummy_rules.play.decide import create
from ginrummy_rules.play.history import History
from ginrummy_rules.presets import one_game_of
from ginrummy_rules.record import Record, write_record
from ginrummy_rules.seats import SEATS, Seat
from ginrummy_rules.table import Table
from ginrummy_rules.view import Bot


class Contest(NamedTuple):
    """What every batch of an arena is told."""

    bots: tuple[str, str]
    rules: Rules
    seed: int
    time_limit: float | None = None
    keep: Literal["none", "losses", "all"] = "none"


class Batch(NamedTuple):
    tally: Tally
    records: dict[int, str]  # Of the games to keep, by number.


class ArenaGame:
    """One game. Numbers 0 and 1 are a pair, on the same deals with the seats swapped, and so on."""

    def __init__(self, rules: Rules, number: int, seed: int) -> None:
        secret = hashlib.sha256(f"arena {seed} {number // 2}".encode()).digest()
        self.number = number
        self.history = History.dealt(create(f"arena-{number // 2}", rules, secret))
        self.fault: Fault | None = None

    @property
    def table(self) -> Table:
        return self.history.game.table

    def side_of(self, seat: Seat) -> int:
        return (seat - 1 + self.number) % 2

    @property
    def side_to_move(self) -> int | None:
        seat = self.table.turn
        return self.side_of(seat) if seat else None

    @property
    def view(self) -> View:
        return self.history.game.view(self.table.turn)

    def play(self, move: Move) -> None:
        """Makes whatever a bot returned, or forfeits the game."""
        seat = self.table.turn
        assert seat
        try:
            move = checked_move(move)
        except Malformed as error:
            self.forfeit(f"What it returned cannot be played. {error}")
            return
        try:
            if isinstance(move, Resign):
                self.forfeit("It resigned.")
            else:
                self.history = self.history.after(Play(seat, move))
        except RulesError as error:
            self.forfeit(f"It made the illegal move {quoted(spell_move(move), 80)}. {error}")

    def forfeit(self, reason: str) -> None:
        table = self.table
        assert table.turn
        self.fault = Fault(self.side_of(table.turn), self.number + 1, table.hand.number, reason)
        self.history = self.history.after(Halt(table.turn))

    @property
    def winning_side(self) -> int | None:
        winner = self.history.winner
        return self.side_of(winner) if winner else None

    def record(self, bots: Sequence[str]) -> Record:
        names = [
            f"{name} ({side + 1})" if bots[0] == bots[1] else name for side, name in enumerate(bots)
        ]
        players = Pair(*(names[self.side_of(seat)] for seat in SEATS))
        created, *rest = (each for each in self.history.events if not isinstance(each, Revealed))
        assert isinstance(created, Created)
        # With no commitment, since no server dealt it.
        created = create(created.game_id, one_game_of(created.rules))
        return Record(players, created.rules, ((created, *rest),))

    def written(self, bots: Sequence[str]) -> str:
        """The record's text, with any forfeit's reason as a comment."""
        text = write_record(self.record(bots))
        if fault := self.fault:
            reason = "".join(filter(str.isprintable, fault.reason))
            return f"# Bot {fault.side + 1} forfeited in hand {fault.hand}. {reason}\n{text}"
        return text


def play_games(contest: Contest, numbers: range) -> Batch:
    names, rules, seed, time_limit, keep = contest
    bots, tally = [bot_named(name) for name in names], Tally()
    arena_games = [ArenaGame(rules, number, seed) for number in numbers]
    if time_limit:
        for level in filter(is_level, names):
            _warm_up(level, rules)
    # `hard` is far quicker on many views at once, so only its first pair is played singly, to be
    # timed. Someone else's bot may remember the game in hand, so it gets one game at a time.
    at_once = all(map(is_level, names)) and any(hasattr(bot, "together") for bot in bots)
    for arena_game in arena_games[:2] if at_once and not time_limit else arena_games:
        _seed_global_rngs(f"{seed} {arena_game.number}")
        while (side := arena_game.side_to_move) is not None:
            _ask(bots[side], arena_game, tally, time_limit)
    play_side_by_side(bots, arena_games)
    tally.add(tally_of(arena_games))
    records = {
        each.number: each.written(names)
        for each in arena_games
        if keep == "all" or (keep == "losses" and each.winning_side == 1)
    }
    return Batch(tally, records)


def tally_of(arena_games: list[ArenaGame]) -> Tally:
    tally = Tally()
    for first in range(0, len(arena_games), 2):
        shares = [_enter(arena_game, tally) for arena_game in arena_games[first : first + 2]]
        tally.pairs[sum(shares) / len(shares), len(shares)] += 1
    return tally


def play_side_by_side(bots: Sequence[Bot], arena_games: list[ArenaGame]) -> None:
    """Finishes the games, for bots that can be trusted not to raise."""
    while arena_games := [
        arena_game for arena_game in arena_games if arena_game.side_to_move is not None
    ]:
        for side, bot in enumerate(bots):
            due = [arena_game for arena_game in arena_games if arena_game.side_to_move == side]
            views = [arena_game.view for arena_game in due]
            moves = bot.together(views) if hasattr(bot, "together") else map(bot, views)
            for arena_game, move in zip(due, moves, strict=True):
                arena_game.play(move)


@cache
def _warm_up(level: str, rules: Rules) -> None:
    """`hard` builds its tables for some rules when it first needs them, which is not thinking."""
    game = OfflineGame(rules, 0)
    for _ in range(4):
        if game.turn:
            game.play(bot_named(level)(game.view()))


def _ask(bot: Bot, arena_game: ArenaGame, tally: Tally, time_limit: float | None) -> None:
    side, view = arena_game.side_to_move, arena_game.view
    assert side is not None
    try:
        with interrupted_after(time_limit):
            began = perf_counter()
            move = bot(view)
            seconds = perf_counter() - began
    except OutOfTime:
        assert time_limit
        seconds = time_limit
    except BaseException as error:  # Even a call of exit() loses only the game.
        arena_game.forfeit(_raised(error))
        return
    tally.times[side, float(f"{1000 * seconds:.2g}")] += 1
    if time_limit and seconds >= time_limit:
        arena_game.forfeit(f"It took longer than the limit of {time_limit:g} s.")
    else:
        arena_game.play(move)


def _raised(error: BaseException) -> str:
    """Names the last line in the bot's own file, which may have called into a library."""
    frames = traceback.extract_tb(error.__traceback__)
    own = frames[min(1, len(frames) - 1)].filename  # The first is the arena's.
    line = next(frame.lineno for frame in reversed(frames) if frame.filename == own)
    said = f" {quoted(error, 200)}" if str(error) else ""
    return f"It raised {type(error).__name__}{said} at line {line} of {Path(own).name}."


def _enter(arena_game: ArenaGame, tally: Tally) -> float:
    """Counts a finished game, and returns the first bot's share of it."""
    table = arena_game.table
    tally.games += 1
    for hand in table.score.hands:
        assert hand.end
        side = arena_game.side_of(hand.winner) if hand.winner else None
        tally.ends[hand.end, side] += 1
        if side is not None:
            tally.points[side] += sum(hand.points)
    if arena_game.fault:
        tally.forfeits[arena_game.fault.side] += 1
        tally.faults.append(arena_game.fault)
    if (side := arena_game.winning_side) is None:
        return 0.5
    tally.wins[side] += 1
    return 1.0 - side


def _seed_global_rngs(seed: str) -> None:
    """Makes a bot that uses the global generators repeat itself."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(random.getrandbits(32))
