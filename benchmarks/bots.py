"""The bots' strength and speed, and what each of `hard`'s ideas is worth.

python benchmarks/bots.py          the table of docs/bots.md
python benchmarks/bots.py speed    `hard`'s time a decision
python benchmarks/bots.py options  `hard` against `medium` under unusual options
python benchmarks/bots.py ideas    `hard` against itself with one idea taken away
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial
from statistics import mean, quantiles
from time import thread_time

from ginrummy_bots.arena import Tally, run_arena
from ginrummy_bots.arena.games import ArenaGame, play_side_by_side, tally_of
from ginrummy_bots.hard import hard
from ginrummy_bots.medium import medium
from ginrummy_bots.process_pool import run_all
from ginrummy_rules import Move, View, preset
from ginrummy_rules.presets import PRESETS, rules_title
from ginrummy_rules.scoring.score import Score
from ginrummy_wire.bot_levels import unknown_to_hard

SEED = 2027  # Used for nothing but these figures.
PAIRINGS = [
    ("hard", "medium", "eaai", 4000),
    ("hard", "easy", "eaai", 4000),
    ("medium", "easy", "eaai", 4000),
    *(
        ("hard", "medium", name, 1000)
        for name, (_, rules) in reversed(PRESETS.items())
        if name != "eaai" and not unknown_to_hard(rules)
    ),
]


OPTIONS: list[dict[str, object]] = [
    {"hand_size": 7},
    {"hand_size": 13},
    {"knock_limit": 3, "last_discard_knock": True},
    {"gin_bonus": 1, "undercut_bonus": 1},
    {"gin_bonus": 1000, "undercut_bonus": 1000},
    {"big_gin_bonus": 1000},
]


def table(seed: int, jobs: int | None) -> None:
    print("| Bot | Against | Rules | Games | Won | 95% interval | Points a hand |")
    for one, two, rules, games in PAIRINGS:
        tally = run_arena((one, two), preset(rules), games, seed, jobs=jobs)
        if tally.faults:
            sys.exit(f"A bot forfeited a game: {tally.faults[0]}")
        points = f"{tally.points_a_hand(0):.1f} to {tally.points_a_hand(1):.1f}"
        pairing = f"`{one}` | `{two}` | `{rules}` | {tally.games:,}"
        print(f"| {pairing} | {_won(tally)} | {points} |", flush=True)


def speed(seed: int, jobs: int | None, decisions: int = 1500) -> None:
    """In CPU time, which other work on the machine disturbs less than the arena's wall time."""
    for rules in ("eaai", "jokers"):
        times: list[float] = []
        while len(times) < decisions:
            arena_game = ArenaGame(preset(rules), 2 * len(times), seed)
            while arena_game.side_to_move is not None:
                began = thread_time()
                move = hard(arena_game.view)
                times.append(1000 * (thread_time() - began))
                arena_game.play(move)
        p99 = quantiles(times, n=100)[-1]
        print(f"{rules}: {len(times)} decisions, mean {mean(times):.1f} ms, p99 {p99:.1f} ms")


def unusual(seed: int, jobs: int | None, games: int = 100) -> None:
    print("| Rules | Won | 95% interval |")
    for changes in OPTIONS:
        rules = preset("house", **changes)
        tally = run_arena(("hard", "medium"), rules, games, seed, jobs=jobs)
        if tally.faults:
            sys.exit(f"A bot forfeited a game: {tally.faults[0]}")
        print(f"| {rules_title(rules)} | {_won(tally)} |", flush=True)


def draws_by_rule(views: Sequence[View]) -> list[Move]:
    discards = iter(hard.together([view for view in views if view.drawn]))
    return [next(discards) if view.drawn else medium(view) for view in views]


def blind_to_score(views: Sequence[View]) -> list[Move]:
    return hard.together([_told(view, score=Score.of(view.rules)) for view in views])


def blind_to_bonuses(views: Sequence[View]) -> list[Move]:
    return hard.together([_told(view, rules=preset("eaai")) for view in views])


IDEAS = {
    "a learned choice of draw": (draws_by_rule, "eaai"),
    "the score as an input": (blind_to_score, "eaai"),
    "the rules as an input": (blind_to_bonuses, "traditional"),
}


class WeakenedBot:
    def __init__(self, together: Callable[[Sequence[View]], list[Move]]) -> None:
        self.together = together

    def __call__(self, view: View) -> Move:
        return self.together([view])[0]


def without(idea: str, numbers: range, seed: int) -> Tally:
    together, rules = IDEAS[idea]
    arena_games = [ArenaGame(preset(rules), number, seed) for number in numbers]
    play_side_by_side([hard, WeakenedBot(together)], arena_games)
    return tally_of(arena_games)


def ideas(seed: int, jobs: int | None, games: int = 500) -> None:
    print("| Idea | Rules | Won with it, against `hard` without | 95% interval |")
    for idea, (_, rules) in IDEAS.items():
        total, batches = Tally(), [range(at, at + 250) for at in range(0, games, 250)]
        for tally in run_all([partial(without, idea, batch, seed) for batch in batches], jobs):
            total.add(tally)
        print(f"| {idea} | {rules} | {_won(total)} |", flush=True)


def _told(view: View, **setting: object) -> View:
    changed = view.table.setting._replace(**setting)  # type: ignore[arg-type]
    return view._replace(table=view.table._replace(setting=changed))


def _won(tally: Tally) -> str:
    low, high = tally.interval
    return f"{tally.share:.1%} | {100 * low:.1f} to {100 * high:.1f}"


def main() -> None:
    parts = {"table": table, "speed": speed, "options": unusual, "ideas": ideas}
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("part", nargs="?", choices=list(parts), default="table")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, help="all cores by default")
    options = parser.parse_args()
    parts[options.part](options.seed, options.jobs)


if __name__ == "__main__":
    # Under its own name, so that the workers can find its functions.
    from bots import main as named_main

    named_main()
