"""Whether the review is right, and quick. docs/performance.md gives the figures and their meaning.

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
from itertools import compress, count, islice
from pathlib import Path
from statistics import mean, median, stdev

import numpy as np

from ginrummy_bots import bot_named
from ginrummy_bots.arena.games import ArenaGame, play_side_by_side
from ginrummy_bots.learned.arrays import Floats
from ginrummy_bots.learned.policy import policy_for
from ginrummy_bots.process_pool import cores, run_all
from ginrummy_bots.review.judging import judge, ranked, tested
from ginrummy_bots.review.luck import luck_in
from ginrummy_bots.review.replaying import Chosen, ReplayedEvent, replay_by_hand
from ginrummy_bots.review.rollouts import compare
from ginrummy_coach.exercises import puzzle
from ginrummy_coach.progress import BOT_LEVELS, LATEST_HANDS, level_of
from ginrummy_rules import Discard, Draw, Knock, Move, Rules, View, choices, preset
from ginrummy_rules.events import HandEnded
from ginrummy_rules.findings import Mistake
from ginrummy_rules.record import Record, write_record
from ginrummy_rules.seats import Pair, Seat
from ginrummy_rules.solver.arrange import after_each_discard, best_melds

SEED = 2027
LONG_SAMPLES = 2048
RULES = preset("eaai")
POLICY = policy_for(RULES)
Jobs = int | None


def games(one: str, two: str, rules: Rules = RULES) -> Iterator[ArenaGame]:
    """Games without end, each on new deals. The first bot changes seat every game."""
    for first in count(0, 10):
        arena_games = [ArenaGame(rules, 2 * at + at % 2, SEED) for at in range(first, first + 10)]
        play_side_by_side([bot_named(one), bot_named(two)], arena_games)
        yield from arena_games


def hands(one: str, two: str, rules: Rules = RULES) -> Iterator[tuple[list[ReplayedEvent], Seat]]:
    """Each hand, with the first bot's seat."""
    for arena_game in games(one, two, rules):
        for replay in replay_by_hand(arena_game.history.events):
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


def long_gaps(view: View, played: Move, better: Move, samples: int, look: int = 0) -> Floats:
    """What a move loses in each of so many fresh worlds, played to the end of the hand."""
    rng = np.random.default_rng([SEED, look, view.holding.held])
    mine, other = compare(POLICY, view, (played, better), samples, None, rng)
    return other.worth - mine.worth


def loses_five(view: View, played: Move, better: Move) -> bool:
    gaps = np.empty(0)
    for look, samples in enumerate((128, 128, 256, 512, 1024)):
        gaps = np.concatenate([gaps, long_gaps(view, played, better, samples, look)])
        loss, error = float(gaps.mean()), float(gaps.std()) / len(gaps) ** 0.5
        if loss + 1.5 * error < 5 or (len(gaps) >= 1024 and loss - 1.5 * error > 5):
            break
    return loss >= 5


def losses(jobs: Jobs, each: int = 100) -> bool:
    """The mistakes that it reports, in order of play, beside long rollouts of the same moves."""
    called: list[tuple[Chosen, Mistake]] = []
    for level in ("easy", "medium"):
        made, wanted = (
            (c for h in hands(level, "medium") for c in decisions(*h)),
            len(called) + each,
        )
        while len(called) < wanted:
            batch = list(islice(made, 300))
            verdicts = run_all([partial(judge, *choice) for choice in batch], jobs)
            called += [(c, v.mistake) for c, v in zip(batch, verdicts, strict=True) if v.mistake]
        del called[wanted:]
    tests = [partial(long_gaps, *choice, found.better, LONG_SAMPLES) for choice, found in called]
    truths = [float(gaps.mean()) for gaps in run_all(tests, jobs)]
    said, refuted = [found.loss.points for _, found in called], sum(t <= 0 for t in truths)
    print(f"{len(called)} mistakes lose {mean(said):.2f}; long rollouts say {mean(truths):.2f}")
    print(f"Long rollouts find no loss in {refuted}")
    apart = [abs(one - other) for one, other in zip(said, truths, strict=True)]
    print(f"For one mistake, the two differ by a median of {median(apart):.2f} points")
    return refuted <= 0.05 * len(called) and abs(mean(said) / mean(truths) - 1) <= 0.15


def puzzles(jobs: Jobs, every: int = 6) -> bool:
    """A puzzle's answer, against the wrong move that the net likes best."""
    tests = []
    for number in range(1, puzzle.count() + 1, every):
        _, view, _, answers, *_ = puzzle.question_of(f"puzzle-{number}")
        rival = next(each.move for each in ranked(POLICY, view) if each.move not in answers)
        tests.append(partial(long_gaps, view, rival, answers[0], LONG_SAMPLES, look=1))
    leads = [float(gaps.mean()) for gaps in run_all(tests, jobs)]
    print(f"In {len(leads)} puzzles the answer leads by {min(leads):.1f} points or more")
    print(f"The median is {median(leads):.1f}")
    return min(leads) > 0


def errors(jobs: Jobs, tried: int = 150) -> bool:
    rng = random.Random(SEED)
    made = (rng.choice(some) for hand in hands("easy", "medium") if (some := decisions(*hand)))
    ranks = ((view, move, ranked(POLICY, view)[0].move) for view, move in made)
    differing = list(islice((each for each in ranks if each[1] != each[2]), tried))
    truths = run_all([partial(loses_five, *each) for each in differing], jobs)
    verdicts = run_all([partial(judge, view, move) for view, move, _ in differing], jobs)
    large = [each.mistake is not None for each in compress(verdicts, truths)]
    print(f"Of {tried} moves of easy's that were not the net's, {len(large)} lose 5 points or more")
    print(f"It finds {sum(large)} of them, {mean(large):.0%}")
    return mean(large) >= 0.5


def against_runner_up(view: View) -> bool:
    best, second, *_ = ranked(POLICY, view)
    return tested(POLICY, view, best, second)[1] is not None


def levels(jobs: Jobs, each: int = 200) -> bool:
    """The house bots' own figures, which the coach's progress page measures a player against."""
    agrees, lost_a_hand = True, {}
    for name, stated in BOT_LEVELS.items():
        by_hand = [decisions(*h) for h in islice(hands(name, "medium", preset("house")), each)]
        made = [choice for hand in by_hand for choice in hand]
        verdicts = run_all([partial(judge, *choice) for choice in made], jobs)
        lost = (verdict.mistake.loss.points if verdict.mistake else 0 for verdict in verdicts)
        behind = (
            next(a.behind for a in verdict.alternatives if a.move == choice.move)
            for choice, verdict in zip(made, verdicts, strict=True)
        )
        totals = [sum(islice(lost, len(hand))) for hand in by_hand]
        slips = np.array([(sum(islice(behind, len(hand))), len(hand)) for hand in by_hand])
        level = level_of(*slips.sum(axis=0))
        stretches = [level_of(*part.sum(axis=0)) for part in np.split(slips, each // LATEST_HANDS)]
        share = mean(verdict.mistake is not None for verdict in verdicts)
        print(f"{name}: mistakes in {share:.1%} of {len(made)} decisions, {_mean(totals)} a hand")
        print(f"{name}: level {level}; over each {LATEST_HANDS} hands, {stretches}")
        agrees &= abs(level - stated) <= 2 and (name != "hard" or share <= 0.02)
        lost_a_hand[name] = mean(totals)
    # The net that screens is hard itself, so the rollouts are also tried without the screen.
    views = [view for view, _ in random.Random(SEED).sample(made, 100)]
    overturned = run_all([partial(against_runner_up, view) for view in views], jobs)
    print(f"hard, tested against its second choice: {sum(overturned)} of {len(views)} overturned")
    return agrees and lost_a_hand["easy"] > lost_a_hand["medium"] > lost_a_hand["hard"]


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


def speed(jobs: Jobs, each: int = 3) -> bool:
    slowest, jobs = 0.0, jobs or min(2, cores())
    for one, two in (("easy", "easy"), ("easy", "medium"), ("easy", "hard"), ("medium", "hard")):
        for arena_game in islice(games(one, two), each):
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "game.gin.toml")
                file.write_text(
                    write_record(Record(Pair("a", "b"), RULES, (tuple(arena_game.history.events),)))
                )
                command = ["-m", "ginrummy_app", "review", str(file), "--jobs", str(jobs)]
                began, before = time.perf_counter(), sum(os.times()[2:4])
                subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
            seconds, used = time.perf_counter() - began, sum(os.times()[2:4]) - before
            slowest, played = max(slowest, seconds), len(arena_game.table.score.hands)
            print(f"{one} and {two}, {played} hands: {seconds:.1f} s, {used:.1f} s of CPU")
    print(f"Slowest: {slowest:.1f} s on {jobs} cores")
    return slowest < 15


def _mean(values: list[float]) -> str:
    return f"{mean(values):.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def main() -> None:
    parts: dict[str, Callable[[Jobs], bool]] = {
        part.__name__: part for part in (blunders, errors, losses, levels, puzzles, luck, speed)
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
