"""Plays a round of hands, and turns them into examples for the nets.

The learner always makes its best move. At each decision a copy of the hand gets a rival move, and
both are played on to the learner's next discard, where the nets say what each has come to.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import Flags, Floats, Ints, best_of_each
from ginrummy_bots.learned.knocks import STRETCH, STRETCHES
from ginrummy_bots.learned.observations import DISCARD
from ginrummy_bots.learned.outcomes import CERTAIN, OPPOSITE, WORTH
from ginrummy_bots.learned.policy import DECLINE, Options, preference, with_a_choice
from ginrummy_bots.learned.simulator import OVER, Hands
from ginrummy_training.compiled import Compiled
from ginrummy_training.examples import Comparisons, Examples, belief_examples
from ginrummy_training.luck import DrawLuck, without_luck
from ginrummy_training.opponents import ITSELF, pool_moves

TEMPERATURE = 0.04  # A rival is drawn from the moves within about this much worth of the best.
UNPRUNED = 0.06  # The share of decisions at which it is any legal move, however bad.
WATCHED = 0.2  # The share of positions that become examples for the belief net.
_AT_ONCE = 2048  # Positions.


class _Decisions(NamedTuple):
    """The learner's decisions at one moment of the round."""

    rows: Ints
    sides: Ints
    discarding: Flags
    chances: Floats  # Of the move made.
    luck: Floats  # Up to then.
    compared: Ints  # Those that had a rival, for which there are:
    examples: Comparisons
    copies: Hands
    rivals: Ints


class Round:
    """Side 0 is the learner, and side 1 plays in each hand's style."""

    def __init__(
        self, styles: Ints, learner: Compiled, earlier: Compiled, rng: np.random.Generator
    ) -> None:
        self._styles, self._learner, self._earlier, self._rng = styles, learner, earlier, rng
        self._decisions: list[_Decisions] = []
        self._knocks: list[Examples] = []
        self._watched: list[Examples] = []

    def play(self, hands: Hands) -> tuple[list[Examples], list[Comparisons], list[Examples]]:
        """Returns the examples for each net."""
        luck = DrawLuck(hands, self._learner)
        while len(rows := hands.playing()):
            self._play(hands, luck, rows, lambda some: self._decide(hands, luck, some))
        return self._watched, [self._comparisons(hands, luck)], self._knocks

    def _play(
        self, hands: Hands, luck: DrawLuck, rows: Ints, learner: Callable[[Ints], Ints]
    ) -> None:
        """One move in each of these hands."""
        styles = self._styles[hands.deal[rows]]
        learning = (hands.turn[rows] == 0) | (styles[:, 0] == ITSELF)
        moves = np.empty(len(rows), np.int64)
        for at in _batches(learning):
            moves[at] = learner(rows[at])
        for at in _batches(~learning):
            moves[at] = pool_moves(styles[at], hands.observations(rows[at]), self._earlier)
        luck.count(rows, moves)
        hands.play_in_step(rows, moves)

    def _decide(self, hands: Hands, luck: DrawLuck, rows: Ints) -> Ints:
        observations, rng = hands.observations(rows), self._rng
        if len(at := np.flatnonzero(rng.random(len(rows)) < WATCHED)):
            theirs = hands.held[rows[at], 1 - hands.turn[rows[at]]]
            self._watched.append(belief_examples(observations.only(at), theirs, self._learner))
        unpruned = rng.random(len(rows)) < UNPRUNED
        asked, after = with_a_choice(self._learner.holdings(observations, unpruned), len(rows))
        moves = np.full(len(rows), DECLINE)
        if asked.any():
            options = self._learner.options(observations.only(asked), after)
            best = options.best
            self._compare(hands, luck, rows[asked], options, best, unpruned[asked])
            self._try_knocks(hands, rows[asked], options, after.held[options.holding])
            moves[asked] = options.move[best]
        return moves

    def _compare(
        self,
        hands: Hands,
        luck: DrawLuck,
        rows: Ints,
        options: Options,
        best: Ints,
        unpruned: Flags,
    ) -> None:
        discarding, sides = hands.phase[rows] >= DISCARD, hands.turn[rows]
        # A take is valued by the best discard after it, so no other take is a fair rival.
        temperature = np.where(unpruned, 100, TEMPERATURE) * discarding
        scores = preference(options) + temperature[options.row] * self._rng.gumbel(
            size=len(options.row)
        )
        scores[options.knocks | (options.move == options.move[best][options.row])] = -np.inf
        rival = best_of_each(options.row, scores)
        at = np.flatnonzero(scores[rival] > -np.inf)
        pair = np.stack([best[at], rival[at]], axis=1)
        examples = Comparisons(
            options.features[options.holding[pair]],
            # The value net is not asked about knocks.
            np.where(options.knocks[pair, None], np.nan, np.zeros(len(CERTAIN), np.float32)),
            hands.fixed.payoffs[hands.deal[rows[at]], sides[at], :, WORTH],
            # A draw's gap to a take has a tenth of a discard's noise, and a wild rival's has more.
            np.select([~discarding, unpruned], [6, 0.2], 1)[at],
        )
        made = rows, sides, discarding, options.chances[best], luck.of(rows, sides)
        rivals = at, examples, hands.only(rows[at]), options.move[rival[at]]
        self._decisions.append(_Decisions(*made, *rivals))

    def _try_knocks(self, hands: Hands, rows: Ints, options: Options, kept: Ints) -> None:
        """Meets one knock's defence wherever a knock is open or a take would open one."""
        if len(open_ := np.flatnonzero(options.knocks)):
            scores = 4 * self._rng.random(len(open_)) - options.deadwood[open_]
            at = best_of_each(options.row[open_], scores)
            tried, shown = rows[options.row[open_[at]]], kept[open_[at]]
            left = list(map(hands.defence_to, tried.tolist(), shown.tolist()))
            self._knocks.append(Examples(options.defences[at], np.eye(STRETCHES)[STRETCH[left]]))

    def _comparisons(self, hands: Hands, luck: DrawLuck) -> Comparisons:
        parts = zip(*(each.examples for each in self._decisions), strict=True)
        examples = Comparisons._make(map(np.concatenate, parts))
        copies = Hands.joined([each.copies for each in self._decisions])
        rivals = np.concatenate([each.rivals for each in self._decisions])
        both = zip(self._after_moves(hands, luck), self._after_rivals(copies, rivals), strict=True)
        chances, lucks = (np.stack(parts, axis=1) for parts in both)
        return examples._replace(chances=without_luck(examples.chances + chances, lucks))

    def _after_moves(self, hands: Hands, luck: DrawLuck) -> tuple[Floats, Floats]:
        """The player's chances when they next discard or the hand ends, and the luck meanwhile."""
        every = np.arange(len(hands.turn))
        later = CERTAIN[np.stack([hands.outcome, OPPOSITE[hands.outcome]], axis=1)]
        later_luck = np.stack(
            [luck.of(every, np.full_like(every, side)) for side in (0, 1)], axis=1
        )
        chances, lucks = [], []
        for rows, sides, discarding, valued, so_far, at, *_ in reversed(self._decisions):
            chances.append(later[rows[at], sides[at]])
            lucks.append(later_luck[rows[at], sides[at]] - so_far[at])
            who = rows[discarding], sides[discarding]
            later[who], later_luck[who] = valued[discarding], so_far[discarding]
        return np.concatenate(chances[::-1]), np.concatenate(lucks[::-1])

    def _after_rivals(self, hands: Hands, moves: Ints) -> tuple[Floats, Floats]:
        """The same for the copies, which have yet to be played."""
        every, sides, luck = (
            np.arange(len(moves)),
            hands.turn.copy(),
            DrawLuck(hands, self._learner),
        )
        chances, policy = np.full((len(moves), len(CERTAIN)), np.nan, np.float32), self._learner
        luck.count(every, moves)
        hands.play_in_step(every, moves)
        while len(rows := hands.playing()):
            there = (hands.turn[rows] == sides[rows]) & (hands.phase[rows] >= DISCARD)
            for at in _batches(there):
                observations = hands.observations(rows[at])
                options = policy.options(observations, policy.holdings(observations))
                chances[rows[at]] = options.chances[options.best]
            hands.phase[rows[there]] = OVER
            self._play(
                hands, luck, rows[~there], lambda on: policy.best_moves(hands.observations(on))
            )
        ended = CERTAIN[np.where(sides, OPPOSITE[hands.outcome], hands.outcome)]
        return np.where(np.isnan(chances), ended, chances), luck.of(every, sides)


def _batches(chosen: Flags) -> list[Ints]:
    places = np.flatnonzero(chosen)
    return [places[at : at + _AT_ONCE] for at in range(0, len(places), _AT_ONCE)]
