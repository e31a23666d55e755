"""Whether the review is right, and quick. docs/review.md gives the figures and their meaning.

python benchmarks/review.py             every part
python benchmarks/review.py luck speed  only these
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import mean, stdev

import numpy as np

from ginrummy_bots import bot_named
from ginrummy_bots.arena.games import ArenaGame, play_side_by_side
from ginrummy_bots.learned.net import load
from ginrummy_bots.learned.observations import observations_of, stakes_of
from ginrummy_bots.learned.policy import Policy
from ginrummy_bots.process_pool import cores, run_all
from ginrummy_bots.review.judging import judge, mistake_in, ranked
from ginrummy_bots.review.luck import luck_in
from ginrummy_bots.review.replaying import Chosen, ReplayedEvent, replay_by_hand
from ginrummy_bots.review.rollouts import roll_out
from ginrummy_bots.review.sampling import sample_worlds
from ginrummy_rules import Discard, Draw, Knock, Move, View, choices, preset
from ginrummy_rules.events import HandEnded
from ginrummy_rules.record import Record, write_record
from ginrummy_rules.seats import Pair, Seat
from ginrummy_rules.solver.arrange import after_each_discard, best_melds

SEED = 2027
RULES = preset("eaai")
POLICY = Policy(load(), RULES.joker_value)
Jobs = int | None


def games(one: str, two: str) -> Iterator[ArenaGame]:
    """Games without end, each on new deals. The first bot changes seat every game."""
    for first in count(0, 10):
        arena_games = [ArenaGame(RULES, 2 * at + at % 2, SEED) for at in range(first, first + 10)]
        play_side_by_side([bot_named(one), bot_named(two)], arena_games)
        yield from arena_games


def hands(one: str, two: str) -> Iterator[tuple[list[ReplayedEvent], Seat]]:
    """Each hand, with the first bot's seat."""
    for arena_game in games(one, two):
        for replay in replay_by_hand(arena_game.events):
            yield replay, 1 + arena_game.number % 2


def decisions(replay: list[ReplayedEvent], seat: Seat) -> list[Chosen]:
    return [s.choice for s in replay if s.choice and s.choice.view.seat == seat]


def breaking_a_meld(view: View, rng: random.Random) -> Move | None:
    """A card out of a meld of three, while there is a loose card to throw."""
    deadwood, melds = best_melds(view.holding.held, RULES)
    leaves = after_each_discard(view.holding.held, RULES)
    cards = [c for meld in melds if len(meld) == 3 for c in meld if leaves[c][0] > deadwood]
    cards = [card for card in cards if card != view.table.just_taken]
    return Discard(rng.choice(cards)) if view.drawn and deadwood and cards else None


def passing_up_gin(view: View, rng: random.Random) -> Move | None:
    """The gin's own discard, without the knock: the mildest way to pass it up."""
    move, deadwood, *_ = choices(view)[0]
    return Discard(move.card) if isinstance(move, Knock) and not deadwood else None


def refusing_a_meld(view: View, rng: random.Random) -> Move | None:
    """A draw from the stock, when the discard makes one more meld and less deadwood."""
    if view.phase != "draw":
        return None
    held, top = view.holding.held, view.table.pile[-1]
    deadwood, melds = best_melds(held, RULES)
    left, more = min(after_each_discard(held + (1 << top), RULES).values())
    return Draw() if len(more) > len(melds) and left < deadwood else None


def blunders(jobs: Jobs, each: int = 60) -> bool:
    rng, found = random.Random(SEED), []
    for plant in (breaking_a_meld, passing_up_gin, refusing_a_meld):
        chances = (
            [(view, move) for view, _ in decisions(*hand) if (move := plant(view, rng))]
            for hand in hands("medium", "hard")
        )
        planted = islice((rng.choice(open_) for open_ in chances if open_), each)
        verdicts = run_all([partial(judge, *blunder) for blunder in planted], jobs)
        found.append(sum(verdict.mistake is not None for verdict in verdicts))
        print(f"Planted, {plant.__name__.replace('_', ' ')}: found {found[-1]} of {each}")
    print(f"Planted, in all: {sum(found) / (3 * each):.1%}")
    return sum(found) >= 0.9 * 3 * each


def long_loss(view: View, played: Move, better: Move) -> tuple[float, int]:
    """The loss over hands played to their end, in fresh worlds, until it is clear of 5 points."""
    assert view.seat
    observations, unit = observations_of([view]), stakes_of(view.table, view.seat).unit
    rng, gaps = np.random.default_rng([SEED, view.holding.held]), np.empty(0)
    for samples in (128, 128, 256, 512, 1024):
        worlds = sample_worlds(POLICY, observations, RULES.hand_size, samples, rng)
        mine, other = (
            roll_out(POLICY, view, observations, m, worlds, None) for m in (played, better)
        )
        gaps = np.concatenate([gaps, unit * (other.worth - mine.worth)])
        loss, error = float(gaps.mean()), float(gaps.std()) / len(gaps) ** 0.5
        if loss + 1.5 * error < 5 or (len(gaps) >= 1024 and loss - 1.5 * error > 5):
            break
    return loss, len(gaps)


def errors(jobs: Jobs, tried: int = 150) -> bool:
    rng = random.Random(SEED)
    made = (rng.choice(some) for hand in hands("easy", "medium") if (some := decisions(*hand)))
    ranks = ((view, move, ranked(POLICY, view)[0].move) for view, move in made)
    differing = list(islice((each for each in ranks if each[1] != each[2]), tried))
    truths = run_all([partial(long_loss, *each) for each in differing], jobs)
    verdicts = run_all([partial(judge, view, move) for view, move, _ in differing], jobs)
    both = [(loss, verdict.mistake) for (loss, _), verdict in zip(truths, verdicts, strict=True)]
    large = [mistake is not None for loss, mistake in both if loss >= 5]
    called = [(loss, mistake.loss.points) for loss, mistake in both if mistake]
    print(f"Of {tried} moves of easy's that were not the net's, {len(large)} lose 5 points or more")
    print(f"It finds {sum(large)} of them, {mean(large):.0%}")
    print(
        f"It calls {len(called)} mistakes, losing {mean(said for _, said in called):.1f} each; "
        f"long rollouts say {mean(loss for loss, _ in called):.1f}, "
        f"and more than 0 for {sum(loss > 0 for loss, _ in called)} of them"
    )
    return mean(large) >= 0.5


def against_runner_up(view: View) -> bool:
    best, second, *_ = ranked(POLICY, view)
    return mistake_in(POLICY, view, best, second) is not None


def ranking(jobs: Jobs, each: int = 40) -> bool:
    lost, share = [], 0.0
    for level in ("easy", "medium", "hard"):
        by_hand = [decisions(*hand) for hand in islice(hands(level, "medium"), each)]
        made = [choice for hand in by_hand for choice in hand]
        verdicts = run_all([partial(judge, *choice) for choice in made], jobs)
        losses = (verdict.mistake.loss.points if verdict.mistake else 0 for verdict in verdicts)
        totals = [sum(islice(losses, len(hand))) for hand in by_hand]
        share = mean(verdict.mistake is not None for verdict in verdicts)
        print(f"{level}: mistakes in {share:.1%} of {len(made)} decisions, {_mean(totals)} a hand")
        lost.append(mean(totals))
    # The net that screens is hard itself, so the rollouts are also tried without the screen.
    views = [view for view, _ in random.Random(SEED).sample(made, 100)]
    overturned = run_all([partial(against_runner_up, view) for view in views], jobs)
    print(f"hard, tested against its second choice: {sum(overturned)} of {len(views)} overturned")
    return lost[0] > lost[1] > lost[2] and share <= 0.02


def luck(jobs: Jobs, each: int = 400) -> bool:
    played = list(islice(hands("hard", "easy"), each))
    found = run_all([partial(luck_in, replay) for replay, _ in played], jobs)
    lucks = [luck.of(seat) for (luck, _), (_, seat) in zip(found, played, strict=True)]
    ends = [(replay[-1].event, seat) for replay, seat in played]
    scores = [(end.score.points, seat) for end, seat in ends if isinstance(end, HandEnded)]
    results = [2.0 * points.of(seat) - sum(points) for points, seat in scores]
    totals = [luck.total for luck in lucks]
    print(f"hard against easy, {each} hands; easy's figures are the opposite")
    print(f"Deal {_mean([e.deal for e in lucks])}, draws {_mean([e.draws for e in lucks])}")
    print(f"Luck {_mean(totals)}, result {_mean(results)}")
    slope, fit = np.polyfit(totals, results, 1)[0], np.corrcoef(totals, results)[0, 1]
    print(f"A point of luck brings {slope:.2f} points, and luck explains {fit**2:.0%} of variance")
    return abs(mean(totals)) <= 1.96 * stdev(totals) / each**0.5


def speed(jobs: Jobs, each: int = 1) -> bool:
    slowest, jobs = 0.0, jobs or min(2, cores())
    for one, two in (("easy", "easy"), ("easy", "hard"), ("medium", "hard")):
        for arena_game in islice(games(one, two), each):
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "game.gin.toml")
                file.write_text(
                    write_record(Record(Pair("a", "b"), RULES, (tuple(arena_game.events),)))
                )
                command = ["-m", "ginrummy_app", "review", str(file), "--jobs", str(jobs)]
                began, before = time.perf_counter(), sum(os.times()[2:4])
                subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
            seconds, used = time.perf_counter() - began, sum(os.times()[2:4]) - before
            slowest, played = max(slowest, seconds), len(arena_game.game.table.score.hands)
            print(f"{one} and {two}, {played} hands: {seconds:.1f} s, {used:.1f} s of CPU")
    print(f"Slowest: {slowest:.1f} s on {jobs} cores")
    return slowest < 30


def _mean(values: list[float]) -> str:
    return f"{mean(values):.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def main() -> None:
    parts: dict[str, Callable[[Jobs], bool]] = {
        part.__name__: part for part in (blunders, errors, ranking, luck, speed)
    }
    parser = argparse.ArgumentParser(description=__doc__.split(".")[0])
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--jobs", type=int, help="all cores by default; two for speed")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    if missed := [name for name in options.parts or parts if not parts[name](options.jobs)]:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    # Under its own name, so that the workers can find its functions.
    from review import main as named_main

    named_main()
