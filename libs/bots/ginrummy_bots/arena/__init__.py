"""Measures two bots against each other, on mirrored deals and without a server."""

from functools import partial
from math import ceil

from ginrummy_bots.arena.games import play_games
from ginrummy_bots.arena.tally import Fault, Tally, Timing
from ginrummy_bots.loading import is_level
from ginrummy_bots.process_pool import Progress, run_all
from ginrummy_rules import Rules

__all__ = ["Fault", "Tally", "Timing", "run_arena"]

_BATCHES = 8  # Aimed for, so that several cores have work. Batches never depend on the cores.
# The least and most in a batch. Games between levels are played side by side, so want company.
_PAIRS_OF_LEVELS, _PAIRS = (20, 100), (1, 5)


def run_arena(
    bots: tuple[str, str],
    rules: Rules,
    games: int,
    seed: int,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Tally:
    """Plays each deal twice, with the seats swapped. Bots are named as for `bot_named`."""
    if games < 1:
        raise ValueError("An arena needs at least one game.")
    levels = all(map(is_level, bots))
    least, most = _PAIRS_OF_LEVELS if levels else _PAIRS
    size = 2 * max(least, min(most, ceil(games / 2 / _BATCHES)))
    batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
    played = 0

    def finished(batch: Tally) -> None:
        nonlocal played
        played += batch.games
        if progress:
            progress(played, games)

    tasks = [partial(play_games, bots, rules, batch, seed) for batch in batches]
    total = Tally()
    # Someone's bot may have its own random generator, so it must get the same games on every run.
    for batch in run_all(tasks, jobs, finished, in_rotation=not levels):
        total.add(batch)
    return total
