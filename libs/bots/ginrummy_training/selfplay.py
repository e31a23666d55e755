"""Plays a round of hands, and turns them into examples for both nets."""

from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import NATURAL_BITS, Flags, Floats, Ints, best_of_each, spread
from ginrummy_bots.learned.beliefs import (
    CLAIMS,
    DEADWOOD_STEPS,
    EXTENDS,
    GINS,
    HOLDS,
    HOLDS_LOOSE,
    MELDS,
    MOST_SAVED,
    SAVES,
    inputs_of,
    shared_inputs,
)
from ginrummy_bots.learned.observations import DISCARD, Observations
from ginrummy_bots.learned.policy import (
    DECLINE,
    KNOCK,
    WORTH,
    Options,
    preference,
    with_a_choice,
)
from ginrummy_bots.learned.simulator import Hands
from ginrummy_bots.learned.solver import after_each_draw, deadwood, loose
from ginrummy_bots.learned.stakes import Stakes
from ginrummy_training.compiled import Compiled
from ginrummy_training.opponents import ITSELF, pool_moves

LAMBDA = 0.6  # How much of a value's target comes from what followed, at each decision.
BLUNDERS = 0.015  # The share of moves made at random, so that bad moves have true values too.
UNPRUNED = 0.08  # The share of decisions at which even plainly bad moves are valued.
WATCHED = 0.12  # The share of positions that become examples for the belief net.


class Lessons(NamedTuple):
    inputs: Floats
    targets: Floats


class _Decision(NamedTuple):
    """The learner's decisions at one moment of the round."""

    rows: Ints
    sides: Ints
    features: Floats  # Of the option chosen.
    knocks: Flags
    chosen: Floats  # Values.
    best: Floats


class Round:
    def __init__(
        self, hands: Hands, learner: Compiled, heat: float, rng: np.random.Generator
    ) -> None:
        self._hands, self._learner = hands, learner
        self._heat, self._rng = heat, rng
        self._steps: list[_Decision] = []
        self._knocks: list[Lessons] = []
        self._watched: list[Lessons] = []

    def play(self, styles: Ints, earlier: Compiled) -> tuple[Lessons, Lessons]:
        """Side 0 is the learner. Returns the examples for the belief net and the value net."""
        hands = self._hands
        while len(rows := hands.playing()):
            learning = (hands.turn[rows] == 0) | (styles[rows, 0] == ITSELF)
            moves = np.empty(len(rows), np.int64)
            if learning.any():
                moves[learning] = self._explore(rows[learning])
            if len(pool := rows[~learning]):
                observations = hands.observations(pool)
                moves[~learning] = pool_moves(styles[pool], observations, earlier, self._rng)
            hands.play(rows, moves)
        return _joined(self._watched), _joined([*self._knocks, *self._returns()])

    def _explore(self, rows: Ints) -> Ints:
        observations, rng = self._hands.observations(rows), self._rng
        self._watch(rows[rng.random(len(rows)) < WATCHED])
        luck = rng.random(len(rows))
        asked, after = with_a_choice(
            self._learner.holdings(observations, luck < UNPRUNED), len(rows)
        )
        moves = np.full(len(rows), DECLINE)
        if not asked.any():
            return moves
        rows, observations = rows[asked], observations.only(asked)
        options = self._learner.options(observations, after)
        liking = preference(options)
        # A knock's value is learned without making it, so it is never the random choice.
        heat = np.where(luck[asked] < BLUNDERS, 100, self._heat)[options.row] * ~options.knocks
        best = best_of_each(options.row, liking)
        chosen = best_of_each(options.row, liking + heat * rng.gumbel(size=len(heat)))
        # After a take, the discard is a decision of its own: the best is what a take is worth.
        took = (observations.phase < DISCARD) & (options.move[chosen] != DECLINE)
        step = _Decision(
            rows,
            self._hands.turn[rows],
            options.features[options.holding[chosen]],
            options.knocks[chosen],
            options.value[chosen],
            options.value[best],
        )
        kept = ~took | (options.move[best] == DECLINE)
        self._steps.append(
            _Decision._make(part[kept] for part in step._replace(knocks=step.knocks | took))
        )
        self._try_knocks(rows, options)
        moves[asked] = options.move[chosen]
        return moves

    def _try_knocks(self, rows: Ints, options: Options) -> None:
        """Scores one knock wherever one is open, whether or not it is made."""
        if not len(open_ := np.flatnonzero(options.move > KNOCK)):
            return
        noise = 4 * self._rng.random(len(open_))
        tried = open_[best_of_each(options.row[open_], noise - options.deadwood[open_])]
        targets = np.full((len(tried), 4), np.nan, np.float32)
        for at, (row, move) in enumerate(
            zip(rows[options.row[tried]], options.move[tried], strict=True)
        ):
            points = self._hands.knock_would_score(row, int(move) - KNOCK)
            targets[at, 2:] = _value(self._hands.stakes[row][self._hands.turn[row]], points)
        self._knocks.append(Lessons(options.features[options.holding[tried]], targets))

    def _watch(self, rows: Ints) -> None:
        if len(rows):
            observations = self._hands.observations(rows)
            theirs = self._hands.held[rows, 1 - self._hands.turn[rows]]
            inputs = inputs_of(observations, shared_inputs(observations)).reshape(4 * len(rows), -1)
            self._watched.append(Lessons(inputs, _truth(observations, theirs, self._learner)))

    def _returns(self) -> list[Lessons]:
        """Each move that played on, with its lambda-return, working back from the results."""
        hands, lessons = self._hands, []
        results = zip(hands.stakes, hands.points.tolist(), strict=True)
        ahead = np.array([[_value(a, won), _value(b, -won)] for (a, b), won in results], np.float32)
        for rows, sides, features, ends, chosen, best in reversed(self._steps):
            followed = ahead[rows, sides]
            targets = np.concatenate([followed, np.full_like(followed, np.nan)], axis=1)
            lessons.append(Lessons(features[~ends], targets[~ends]))
            # Only the surprise is passed back, so that what exploring cost is charged to no move.
            trust = LAMBDA * (best[:, WORTH] - chosen[:, WORTH] < 0.1) * ~ends
            ahead[rows, sides] = best + trust[:, None] * (followed - chosen)
        return lessons


def _value(stakes: Stakes, points: int) -> tuple[float, float]:
    return max(-3, min(3, stakes.worth(points))), max(-3, min(3, points / stakes.unit))


def _truth(observations: Observations, theirs: Ints, solver: Compiled) -> Floats:
    """What the belief net should have said, by row and suit."""
    solved = solver.solve(theirs)
    outs = solver.outs(theirs, np.full_like(theirs, NATURAL_BITS))
    points, left = deadwood(solved.kept), after_each_draw(solved, outs)
    change = deadwood(outs.solved.kept) - points[outs.row]
    claims = np.zeros((*left.shape, CLAIMS), np.float32)
    claims[..., HOLDS], claims[..., HOLDS_LOOSE] = spread(theirs), spread(loose(solved.kept))
    claims[outs.row, outs.column, MELDS] = change <= 0
    claims[outs.row, outs.column, EXTENDS] = change == 0
    claims[..., GINS] = left == 0
    claims[..., SAVES] = np.clip((points[:, None] - left) / MOST_SAVED, 0, 1)
    # Each claim is learned only for the cards of which it can be asked.
    claims[spread(observations.unseen) == 0, :MELDS] = np.nan
    claims[spread(theirs) > 0, MELDS:] = np.nan
    steps = np.repeat(points[:, None] <= DEADWOOD_STEPS, 4, axis=0)
    return np.concatenate([claims[:, :52].reshape(len(steps), -1), steps], axis=1)


def _joined(lessons: list[Lessons]) -> Lessons:
    return Lessons._make(np.concatenate(parts) for parts in zip(*lessons, strict=True))
