"""Ten-card deadwood on hands from real play, beside OpenSpiel's `min_deadwood`.

    python benchmarks/deadwood.py

Each solver gets the hands in the form in which its own engine keeps them: one integer here, and a
list of card numbers for OpenSpiel, whose C++ is called from Python.
"""

import random
import time
from collections.abc import Callable, Sequence
from statistics import median, quantiles
from typing import Any, NamedTuple

from pyspiel import gin_rummy  # type: ignore[import-not-found]

from ginrummy_bots import bot_named
from ginrummy_rules import Join, preset
from ginrummy_rules.cards import Cards, held_of
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.decide import create, decide
from ginrummy_rules.play.game import Game, evolve
from ginrummy_rules.solver.arrange import least_deadwood

RULES = preset("eaai")


class Comparison(NamedTuple):
    """Medians over the rounds. `low` and `high` are the ratio's 10th and 90th percentiles."""

    ours_us: float
    openspiel_us: float
    ratio: float
    low: float
    high: float

    def __str__(self) -> str:
        return (
            f"Ten-card deadwood: {self.ours_us:.2f} µs here, {self.openspiel_us:.2f} µs in "
            f"OpenSpiel. Ratio {self.ratio:.2f}x ({self.low:.2f} to {self.high:.2f})."
        )


def hands_from_play(count: int) -> list[Cards]:
    """What the player holds at the start of each turn, in seeded games between medium bots."""
    chance, bot = random.Random(1), bot_named("medium")
    hands: list[Cards] = []
    while len(hands) < count:
        game = Game.opened(create("benchmark", RULES, chance.randbytes(32)))
        game = after(after(game, Play(1, Join())), Play(2, Join()))
        while seat := game.table.turn:
            view = game.view(seat)
            if view.phase == "draw":
                hands.append(view.cards)
            game = after(game, Play(seat, bot(view)))
    return hands[:count]


def after(game: Game, play: Play) -> Game:
    for event in decide(game, play):
        game = evolve(game, event)
    return game


def microseconds(solve_all: Callable[[], Sequence[int]]) -> float:
    started = time.process_time()
    solved = solve_all()
    return 1e6 * (time.process_time() - started) / len(solved)


def compare(count: int = 5000, rounds: int = 41) -> Comparison:
    """Times both solvers on the same hands, taking turns to go first."""
    oracle: Any = gin_rummy.GinRummyUtils(13, 4, 10)
    hands, min_deadwood = hands_from_play(count), oracle.min_deadwood
    holdings = [held_of(hand) for hand in hands]
    numbered = [[oracle.card_int(str(card)) for card in hand] for hand in hands]

    def ours() -> list[int]:
        return [least_deadwood(held, RULES) for held in holdings]

    def theirs() -> list[int]:
        return [min_deadwood(hand) for hand in numbered]

    if ours() != theirs():
        raise AssertionError("The two solvers disagree.")
    times: dict[Callable[[], list[int]], list[float]] = {ours: [], theirs: []}
    for number in range(rounds):
        for solver in (ours, theirs) if number % 2 else (theirs, ours):
            times[solver].append(microseconds(solver))
    ratios = [here / there for here, there in zip(times[ours], times[theirs], strict=True)]
    low, *_, high = quantiles(ratios, n=10)
    return Comparison(median(times[ours]), median(times[theirs]), median(ratios), low, high)


if __name__ == "__main__":
    print(compare())
