"""The bots' strength and speed, and what each of `hard`'s ideas is worth.

python benchmarks/bots.py          the table of docs/performance.md
python benchmarks/bots.py release  `hard` against the `hard` of version 1.0.0
python benchmarks/bots.py knocks   how often each of those two knocks badly, or fails to
python benchmarks/bots.py speed    `hard`'s time a decision
python benchmarks/bots.py options  `hard` against `medium` under unusual options
python benchmarks/bots.py ideas    `hard` against itself with one idea taken away
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import mean, quantiles
from time import thread_time

import released_hard

from ginrummy_bots.arena import Tally, run_arena
from ginrummy_bots.arena.games import ArenaGame, play_side_by_side, tally_of
from ginrummy_bots.hard import hard
from ginrummy_bots.medium import medium
from ginrummy_bots.process_pool import run_all
from ginrummy_rules import Discard, Knock, Move, Rules, View, choices, preset
from ginrummy_rules.offline import positions_in
from ginrummy_rules.presets import PRESETS, rules_title
from ginrummy_rules.scoring.score import Score
from ginrummy_rules.view import Bot

SEED = 2027  # Used for nothing but these figures.
PAIRINGS = [
    ("hard", "medium", "eaai", 4000),
    ("hard", "easy", "eaai", 4000),
    ("medium", "easy", "eaai", 4000),
    *(("hard", "medium", name, 1000) for name in PRESETS if name != "eaai"),
]


OPTIONS: list[dict[str, object]] = [
    {"hand_size": 7},
    {"hand_size": 13},
    {"knock_limit": 3, "last_discard_knock": True},
    {"gin_bonus": 1, "undercut_bonus": 1},
    {"gin_bonus": 1000, "undercut_bonus": 1000},
    {"big_gin_bonus": 1000},
    {"mixed_suit_runs": True},
    {"mixed_suit_runs": True, "jokers": 2},
    {"ace_runs": "high", "ace_value": 11},
]


def table(seed: int, jobs: int | None) -> None:
    print("| Bot | Against | Rules | Games | Won | 95% interval | Points a hand |")
    for one, two, rules, games in PAIRINGS:
        tally = run_arena((one, two), preset(rules), games, seed, jobs=jobs)
        pairing = f"`{one}` | `{two}` | `{rules}` | {tally.games:,}"
        print(f"| {pairing} | {_won(tally)} | {_points(tally)} |", flush=True)


def speed(seed: int, jobs: int | None, decisions: int = 1500) -> None:
    """In CPU time, which other work on the machine disturbs less than the arena's wall time."""
    mixed = [preset("house", mixed_suit_runs=True, jokers=jokers) for jokers in (0, 2)]
    for rules in (*map(preset, ("eaai", "jokers", "corner")), *mixed):
        times: list[float] = []
        while len(times) < decisions:
            arena_game = ArenaGame(rules, 2 * len(times), seed)
            while arena_game.side_to_move is not None:
                began = thread_time()
                move = hard(arena_game.view)
                times.append(1000 * (thread_time() - began))
                arena_game.play(move)
        p99 = quantiles(times, n=100)[-1]
        print(f"{rules_title(rules)}: mean {mean(times):.1f} ms, p99 {p99:.1f} ms")


def unusual(seed: int, jobs: int | None, games: int = 400) -> None:
    print("| Rules | Won | 95% interval |")
    for changes in OPTIONS:
        rules = preset("house", **changes)
        tally = run_arena(("hard", "medium"), rules, games, seed, jobs=jobs)
        print(f"| {rules_title(rules)} | {_won(tally)} |", flush=True)


def draws_by_rule(views: Sequence[View]) -> list[Move]:
    discards = iter(hard.together([view for view in views if view.drawn]))
    return [next(discards) if view.drawn else medium(view) for view in views]


def blind_to_score(views: Sequence[View]) -> list[Move]:
    return hard.together([_told(view, score=Score.of(view.rules)) for view in views])


def blind_to_bonuses(views: Sequence[View]) -> list[Move]:
    return hard.together([_told(view, rules=preset("eaai")) for view in views])


IDEAS = {
    "a learned choice of draw": (draws_by_rule, "eaai", 2000),
    "the score as an input": (blind_to_score, "eaai", 10_000),
    "the rules as an input": (blind_to_bonuses, "traditional", 2000),
}


class WeakenedBot:
    def __init__(self, together: Callable[[Sequence[View]], list[Move]]) -> None:
        self.together = together

    def __call__(self, view: View) -> Move:
        return self.together([view])[0]


def played(opponent: Bot, rules: Rules, numbers: range, seed: int) -> list[ArenaGame]:
    arena_games = [ArenaGame(rules, number, seed) for number in numbers]
    play_side_by_side([hard, opponent], arena_games)
    return arena_games


def tallied(opponent: Bot, rules: Rules, numbers: range, seed: int) -> Tally:
    return tally_of(played(opponent, rules, numbers, seed))


def against(opponent: Bot, rules: Rules, games: int, seed: int, jobs: int | None) -> Tally:
    """As the arena would give, but with the opponent too deciding for many games at once."""
    total, batches = Tally(), [range(at, at + 250) for at in range(0, games, 250)]
    for tally in run_all([partial(tallied, opponent, rules, each, seed) for each in batches], jobs):
        total.add(tally)
    return total


def ideas(seed: int, jobs: int | None) -> None:
    print("| Idea | Rules | Won with it, against `hard` without | 95% interval |")
    for idea, (together, rules, games) in IDEAS.items():
        tally = against(WeakenedBot(together), preset(rules), games, seed, jobs)
        print(f"| {idea} | {rules} | {_won(tally)} |", flush=True)


def release(seed: int, jobs: int | None) -> None:
    print("| Rules | Games | Won | 95% interval | Points a hand |")
    for name in sorted(PRESETS, key=lambda name: name != "eaai"):
        games = 4000 if name in ("eaai", "house") else 1000
        tally = against(released_hard.play, preset(name), games, seed, jobs)
        print(f"| `{name}` | {games:,} | {_won(tally)} | {_points(tally)} |", flush=True)


def knocks(seed: int, jobs: int | None, games: int = 1000) -> None:
    counts = Counter[tuple[str, str]]()
    for game in played(released_hard.play, preset("eaai"), range(games), seed):
        record = game.record(("hard", "1.0.0"))
        for view, move in positions_in(record):
            if view.seat and view.table.is_discarding:
                counts.update((record.players.of(view.seat), kind) for kind in _kinds(view, move))
    for (bot, kind), count in sorted(counts.items()):
        print(f"{bot}: {count} {kind}")


def _kinds(view: View, move: Move) -> Iterator[str]:
    assert view.seat
    open_ = [each for each in choices(view) if isinstance(each.move, Knock)]
    if not open_ or not open_[0].deadwood:
        return
    if isinstance(move, Knock):
        made = next(each for each in open_ if each.move == move)
        yield "plain knocks"
        if any(each.melds == made.melds and each.deadwood < made.deadwood for each in open_):
            yield "plain knocks with the wrong loose card"
    turn = 1 + sum(play[:2] == (view.seat, "discard") for play in view.table.history)
    if turn <= 5 and view.table.score.points.of(view.seat) >= view.rules.game_target - 5:
        yield "knocks open by turn 5, within 5 points of the game"
        if isinstance(move, Discard):
            yield "knocks open by turn 5, within 5 points of the game, declined"


def _points(tally: Tally) -> str:
    return f"{tally.points_a_hand(0):.1f} to {tally.points_a_hand(1):.1f}"


def _told(view: View, **setting: object) -> View:
    changed = view.table.setting._replace(**setting)  # type: ignore[arg-type]
    return view._replace(table=view.table._replace(setting=changed))


def _won(tally: Tally) -> str:
    if tally.faults:
        sys.exit(f"A bot forfeited a game: {tally.faults[0]}")
    low, high = tally.interval
    return f"{tally.share:.1%} | {100 * low:.1f} to {100 * high:.1f}"


def main() -> None:
    parts = {"table": table, "speed": speed, "options": unusual, "ideas": ideas}
    parts |= {"release": release, "knocks": knocks}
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
