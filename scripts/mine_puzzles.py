"""Finds the puzzles that ship with the coach. docs/coach.md gives the method."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ginrummy_bots import bot_named
from ginrummy_bots.arena.games import ArenaGame, play_side_by_side
from ginrummy_bots.learned.policy import policy_for
from ginrummy_bots.process_pool import run_all
from ginrummy_bots.review.facts import Facts
from ginrummy_bots.review.judging import ranked
from ginrummy_bots.review.reasons import reason_for
from ginrummy_bots.review.replaying import ReplayedEvent, replay_by_hand
from ginrummy_bots.review.rollouts import compare
from ginrummy_rules import Dealt, Discard, Knock, Move, Played, View, preset
from ginrummy_rules.cards import spell
from ginrummy_rules.findings import Alternative
from ginrummy_rules.notation.moves import spell_move

FILE = Path(__file__).parents[1] / "services/coach/ginrummy_coach/exercises/puzzles.jsonl"
RULES = preset("house")
POLICY = policy_for(RULES)
SHARES = {"discard": 1 / 3, "knock": 1 / 3, "draw": 1 / 3}

NET_EQUAL, NET_CLEAR = 0.5, 2.5  # Points behind, by the net. A move in between spoils a position.
EQUAL, CLEAR = 1.0, 2.5  # Likewise, by rollouts to the end of the hand.
SURE = 3.0  # Standard errors.
LOOKS = (256, 256, 512, 1024)  # Samples. A move that is far behind leaves after any of them.


class Candidate(NamedTuple):
    view: View
    alternatives: tuple[Alternative, ...]
    tempting: Alternative  # What a simpler bot would play.
    hand: dict[str, Any]  # As a record writes it, up to this position.

    @property
    def kind(self) -> str:
        moves = self.alternatives[0].move, self.tempting.move
        if any(isinstance(move, Knock) for move in moves):
            return "knock"
        return "discard" if isinstance(moves[0], Discard) else "draw"


def first_hands(seed: int) -> Iterator[list[ReplayedEvent]]:
    """Played at no score, so that a puzzle needs no history of the game."""
    bots = [bot_named("hard"), bot_named("medium")]
    for first in count(0, 50):
        games = [ArenaGame(RULES, 2 * at + at % 2, seed) for at in range(first, first + 50)]
        play_side_by_side(bots, games)
        yield from (replay_by_hand(game.history.events)[0] for game in games)


def candidates_in(replay: list[ReplayedEvent]) -> Iterator[Candidate]:
    """Where the net is sure of its move, and a natural one is worse."""
    for at, (_, _, _, choice) in enumerate(replay):
        if choice is None:
            continue
        alternatives = ranked(POLICY, choice.view)
        natural = natural_move(choice.view, alternatives[0].move)
        tempting = next(each for each in alternatives if each.move == natural)
        is_clear = not any(NET_EQUAL < each.behind < NET_CLEAR for each in alternatives)
        if tempting.behind >= NET_CLEAR and is_clear:
            yield Candidate(choice.view, alternatives, tempting, written(replay[:at]))


def natural_move(view: View, best: Move) -> Move:
    """What `easy` plays. Where that is right, `medium` may wait for gin or misjudge a draw."""
    easy, medium = (bot_named(level)(view) for level in ("easy", "medium"))
    if isinstance(easy, Knock) and easy == best and isinstance(medium, Discard):
        return Discard(easy.card)
    return medium if easy == best and not view.drawn else easy


def written(replay: list[ReplayedEvent]) -> dict[str, Any]:
    deal, *plays = (each.event for each in replay)
    assert isinstance(deal, Dealt)
    moves = [f"{p.seat} {p.action} {p.card or ''}".strip() for p in plays if isinstance(p, Played)]
    hands = list(map(spell, deal.hands))
    return {"dealer": deal.dealer, "deal": hands, "upcard": str(deal.upcard), "moves": moves}


def puzzle_from(candidate: Candidate, seed: int) -> dict[str, Any] | None:
    """None unless long rollouts find every move either as good as the best, or clearly worse."""
    view, (best, *others), tempting, hand = candidate
    rng = np.random.default_rng([seed, view.holding.held])
    equal = [each.move for each in others if each.behind <= NET_EQUAL]
    rivals = list(dict.fromkeys([tempting.move, *(each.move for each in others[len(equal) :][:2])]))
    # Short rollouts of the nearest rivals turn most positions away, at a small part of the cost.
    first, *rest = compare(POLICY, view, [best.move, *rivals], 200, 2, rng)
    if any((first.worth - each.worth).mean() < CLEAR + 1 for each in rest):
        return None
    gaps: dict[Move, Any] = {each.move: np.empty(0) for each in others}
    open_, knock_results = list(gaps), np.empty(0, np.int64)
    for samples in LOOKS:
        first, *rest = compare(POLICY, view, [best.move, *open_], samples, None, rng)
        for move, rollout in zip(open_, rest, strict=True):
            gaps[move] = np.concatenate([gaps[move], first.worth - rollout.worth])
            if move == tempting.move:
                knocking = rollout if isinstance(move, Knock) else first
                knock_results = np.concatenate([knock_results, knocking.points])
        if any(gaps[m].mean() + error(gaps[m]) < CLEAR for m in open_ if m not in equal):
            return None
        far = [m for m in open_ if gaps[m].mean() - SURE * error(gaps[m]) > CLEAR]
        open_ = [move for move in open_ if move == tempting.move or move not in far]
    for move, each in gaps.items():
        is_worse = each.mean() >= max(CLEAR, SURE * error(each))
        if not (abs(each.mean()) < EQUAL if move in equal else is_worse):
            return None
    return hand | {
        "right": [spell_move(move) for move in (best.move, *equal)],
        "tempting": spell_move(tempting.move),
        "loss": round(float(gaps[tempting.move].mean()), 1),
        "reason": reason_for(Facts(POLICY, view), tempting, best, knock_results),
    }


def error(gaps: Any) -> float:
    return float(gaps.std(ddof=1) / len(gaps) ** 0.5)


def mine(wanted: int, seed: int, jobs: int | None) -> list[dict[str, Any]]:
    due = {kind: round(share * wanted) for kind, share in SHARES.items()}
    found: dict[str, list[dict[str, Any]]] = {kind: [] for kind in SHARES}
    tried: Counter[str] = Counter()

    def shortage(kind: str) -> int:
        return due[kind] - len(found[kind])

    def most_wanted() -> Iterator[Candidate]:
        for replay in first_hands(seed):
            if some := [each for each in candidates_in(replay) if shortage(each.kind) > 0]:
                yield max(some, key=lambda each: shortage(each.kind) / due[each.kind])

    candidates = most_wanted()
    while (left := sum(max(0, shortage(kind)) for kind in due)) > 0:
        batch = list(islice(candidates, min(100, 4 * left)))
        puzzles = run_all([partial(puzzle_from, each, seed) for each in batch], jobs)
        for candidate, puzzle in zip(batch, puzzles, strict=True):
            tried[candidate.kind] += 1
            found[candidate.kind] += [puzzle] if puzzle else []
        print(", ".join(f"{k}: {len(found[k])} of {tried[k]}" for k in found), flush=True)
    mixed = zip_longest(*(found[kind][: due[kind]] for kind in found))
    return [puzzle for some in mixed for puzzle in some if puzzle]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split(".")[0])
    parser.add_argument("--count", type=int, default=366)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="all cores by default")
    parser.add_argument("--output", type=Path, default=FILE)
    options = parser.parse_args()
    puzzles = mine(options.count, options.seed, options.jobs)
    options.output.write_text("".join(f"{json.dumps(each)}\n" for each in puzzles))


if __name__ == "__main__":
    # Under its own name, so that the workers can find its functions.
    from mine_puzzles import main as named_main

    named_main()
