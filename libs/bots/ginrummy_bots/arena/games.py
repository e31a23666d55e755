"""A batch of an arena's games, refereed by the rules themselves."""

import hashlib
import random
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

from ginrummy_bots.arena.tally import Fault, Tally
from ginrummy_bots.loading import bot_named, is_level
from ginrummy_rules import Card, Discard, Join, Knock, Move, Resign, Rules, RulesError, View
from ginrummy_rules.cards import CARD_BY_NUMBER
from ginrummy_rules.errors import quoted
from ginrummy_rules.events import Event
from ginrummy_rules.notation.moves import spell_move
from ginrummy_rules.play.commands import Command, Halt, Play
from ginrummy_rules.play.decide import create, decide
from ginrummy_rules.play.game import Game, evolve, result_of
from ginrummy_rules.scoring.settlement import settle_game
from ginrummy_rules.seats import SEATS, Seat
from ginrummy_rules.view import Bot


class ArenaGame:
    """One game. Numbers 0 and 1 are a pair, on the same deals with the seats swapped, and so on."""

    def __init__(self, rules: Rules, number: int, seed: int) -> None:
        secret = hashlib.sha256(f"arena {seed} {number // 2}".encode()).digest()
        self.number = number
        created = create(f"arena-{number // 2}", rules, secret)
        self.game = Game.opened(created)
        self.events: list[Event] = [created]
        self.fault: Fault | None = None
        for seat in SEATS:
            self._do(Play(seat, Join()))

    def side_of(self, seat: Seat) -> int:
        return (seat - 1 + self.number) % 2

    @property
    def side_to_move(self) -> int | None:
        seat = self.game.table.turn
        return self.side_of(seat) if seat else None

    @property
    def view(self) -> View:
        return self.game.view(self.game.table.turn)

    def play(self, move: Move) -> None:
        """Makes whatever a bot returned, or forfeits the game."""
        seat = self.game.table.turn
        assert seat
        try:
            if isinstance(move, Resign):
                self.forfeit("It resigned.")
            elif isinstance(move, Join) or not isinstance(move, Move):
                self.forfeit(f"It returned {quoted(repr(move), 80)}, which is not a move.")
            elif isinstance(move, Discard | Knock) and not _is_card(move.card):
                self.forfeit(f"Its move names {quoted(move.card)}, which is not a Card.")
            else:
                self._do(Play(seat, move))
        except RulesError as error:
            self.forfeit(f"It made the illegal move {quoted(spell_move(move), 80)}. {error}")
        except (TypeError, ValueError, AttributeError, LookupError):
            self.forfeit(f"Its {type(move).__name__} holds something other than cards.")

    def forfeit(self, reason: str) -> None:
        table = self.game.table
        assert table.turn
        self.fault = Fault(self.side_of(table.turn), self.number + 1, table.hand.number, reason)
        self._do(Halt(table.turn))

    def _do(self, command: Command) -> None:
        for event in decide(self.game, command):
            self.events.append(event)
            self.game = evolve(self.game, event)


def play_games(names: Sequence[str], rules: Rules, numbers: range, seed: int) -> Tally:
    bots, tally = [bot_named(name) for name in names], Tally()
    arena_games = [ArenaGame(rules, number, seed) for number in numbers]
    # `hard` is far quicker on many views at once, so only its first pair is played singly, to be
    # timed. Someone else's bot may remember the game in hand, so it gets one game at a time.
    at_once = all(map(is_level, names)) and any(hasattr(bot, "together") for bot in bots)
    for arena_game in arena_games[:2] if at_once else arena_games:
        _seed_global_rngs(f"{seed} {arena_game.number}")
        while (side := arena_game.side_to_move) is not None:
            _ask(bots[side], arena_game, tally)
    play_side_by_side(bots, arena_games)
    tally.add(tally_of(arena_games))
    return tally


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


def _ask(bot: Bot, arena_game: ArenaGame, tally: Tally) -> None:
    side, view, began = arena_game.side_to_move, arena_game.view, perf_counter()
    assert side is not None
    try:
        move = bot(view)
    except BaseException as error:  # Even a call of exit() loses only the game.
        where = traceback.extract_tb(error.__traceback__)[-1]
        said = f" {quoted(error, 200)}" if str(error) else ""
        arena_game.forfeit(
            f"It raised {type(error).__name__}{said} "
            f"at line {where.lineno} of {Path(where.filename).name}."
        )
        return
    tally.times[side, float(f"{1000 * (perf_counter() - began):.2g}")] += 1
    arena_game.play(move)


def _enter(arena_game: ArenaGame, tally: Tally) -> float:
    """Counts a finished game, and returns the first bot's share of it."""
    table = arena_game.game.table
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
    winner = settle_game(table.rules, result_of(table)).winner
    if winner is None:
        return 0.5
    tally.wins[arena_game.side_of(winner)] += 1
    return 1.0 - arena_game.side_of(winner)


def _is_card(card: object) -> bool:
    return isinstance(card, Card) and card in CARD_BY_NUMBER


def _seed_global_rngs(seed: str) -> None:
    """Makes a bot that uses the global generators repeat itself."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(random.getrandbits(32))
