"""Measures two bots against each other, on mirrored deals and without a server."""

import os
from contextlib import closing
from functools import partial
from math import ceil
from pathlib import Path

from ginrummy_bots.arena.games import Contest, play_games
from ginrummy_bots.arena.saving import CannotSave, Folder
from ginrummy_bots.arena.tally import Fault, Tally, Timing
from ginrummy_bots.loading import is_level
from ginrummy_bots.process_pool import Progress, run_in_order
from ginrummy_rules import Malformed, Rules
from ginrummy_rules.presets import as_rules

__all__ = ["CannotSave", "Fault", "Tally", "Timing", "run_arena"]

MOST_SECONDS = 3600
_BATCHES = 8  # Aimed for, so that several cores have work. Batches never depend on the cores.
# The least and most in a batch. Games between levels are played side by side, so want company.
_PAIRS_OF_LEVELS, _PAIRS = (20, 100), (1, 5)


def run_arena(
    bots: tuple[str, str],
    rules: Rules | str,
    games: int,
    seed: int,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    time_limit: float | None = None,
    stop_early: bool = False,
    save: Path | str | None = None,
    only_losses: bool = False,
) -> Tally:
    """Plays each deal twice, with the seats swapped. Bots are named as for `bot_named`."""
    if not all(isinstance(bot, str) for bot in bots):
        raise TypeError("An arena's bots run in other processes, so name each, as module:name.")
    if games < 1:
        raise ValueError("An arena needs at least one game.")
    if time_limit is not None and not 0 < time_limit <= MOST_SECONDS:
        raise Malformed(
            "BAD_CLOCK", f"A time limit is above 0, and at most {MOST_SECONDS} seconds."
        )
    if only_losses and save is None:
        raise ValueError("only_losses needs a folder to save them in.")
    contest, folder = Contest(bots, as_rules(rules), seed, time_limit), None
    if save is not None:
        folder = Folder(Path(os.path.expanduser(save)), games)
        contest = contest._replace(keep="losses" if only_losses else "all")
    levels = all(map(is_level, bots))
    least, most = _PAIRS_OF_LEVELS if levels else _PAIRS
    size = 2 * max(least, min(most, ceil(games / 2 / _BATCHES)))
    tasks = [
        partial(play_games, contest, range(games)[at : at + size]) for at in range(0, games, size)
    ]
    total = Tally(may_stop_early=stop_early)
    # Someone's bot may have its own random generator, so it must get the same games on every run.
    # Batches are counted in order, so that where a run stops does not depend on the cores either.
    with closing(run_in_order(tasks, jobs, in_rotation=not levels)) as batches:
        for tally, records in batches:
            total.add(tally)
            if folder:
                folder.save(records)
            if progress:
                progress(total.games, games)
            if stop_early and total.is_clear:
                break
    return total
