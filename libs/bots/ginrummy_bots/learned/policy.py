"""Values the moves open in many positions, and chooses the best."""

from typing import NamedTuple

import numpy as np

from ginrummy_bots.learned.arrays import (
    BITS,
    COLUMNS,
    Flags,
    Floats,
    Ints,
    best_of_each,
    spread,
    starts,
)
from ginrummy_bots.learned.beliefs import Beliefs, believe
from ginrummy_bots.learned.features import Holdings, features_of
from ginrummy_bots.learned.knocks import defence_inputs, knock_chances
from ginrummy_bots.learned.net import Nets, layers, load, softmax
from ginrummy_bots.learned.observations import DISCARD, LAST_DISCARD, LAST_KNOCK, Observations
from ginrummy_bots.learned.outcomes import CERTAIN, DEAD, WORTH
from ginrummy_bots.learned.solver import Melding, Solved, deadwood, loose, solve
from ginrummy_bots.learned.solver.outs import Outs, outs_of
from ginrummy_rules import JOKER, Card, Discard, Draw, Knock, Move, Pass, Rules, Take
from ginrummy_rules.table import Phase

# A move is a number: a card for its discard, KNOCK plus a card, TAKE, or DECLINE to draw or pass.
DECLINE, TAKE, KNOCK = 0, 63, 64

_SLACK = 10  # A discard that leaves this much more deadwood than another is not worth valuing...
_LATE_STOCK = 6  # ...until the end, when it may pay to break a meld for a safe card.


class Options(NamedTuple):
    """Ways to play on, in order of position. A take has one for each discard that could follow."""

    row: Ints
    move: Ints
    knocks: Flags
    deadwood: Ints
    value: Floats
    chances: Floats  # Of each outcome.
    holding: Ints  # The row of `features` that was valued.
    features: Floats
    defences: Floats  # The defence net's input, for each option that knocks.

    @property
    def best(self) -> Ints:
        """The option to choose in each position."""
        return best_of_each(self.row, preference(self))


class Policy:
    def __init__(self, nets: Nets, melding: Melding) -> None:
        self.nets, self.melding = nets, melding

    def best_moves(self, observations: Observations) -> Ints:
        moves = np.full(len(observations.held), DECLINE)
        asked, after = with_a_choice(self.holdings(observations), len(moves))
        if asked.any():
            options = self.options(observations.only(asked), after)
            moves[asked] = options.move[options.best]
        return moves

    def holdings(self, observations: Observations, thorough: Flags | bool = False) -> Holdings:
        """What each move would leave. Unless thorough, plainly bad moves are left out."""
        picking, top = observations.phase < DISCARD, observations.top
        full = observations.held + (picking << top)
        choices = np.concatenate([picking[:, None], spread(full) > 0], axis=1)
        choices[np.arange(len(top)), top] &= top == 0
        row, thrown = np.divmod(np.flatnonzero(choices), COLUMNS + 1)
        held = np.where(thrown > 0, full[row] - BITS[thrown - 1], observations.held[row])
        kept, shed = self.solve(held)
        points, first = deadwood(kept), starts(row)
        usual = max(_SLACK, self.melding.ace_value)
        slack = np.where(picking, 3, np.where(observations.stock <= _LATE_STOCK, 99, usual))
        most = np.minimum.reduceat(points, first) + slack
        # Taking a card must at least not add to the deadwood, which is the first entry's.
        most = np.where(picking, np.minimum(most, points[first]), most)
        # A joker is worth having even while it is loose.
        most = np.where(thorough | picking & (top == JOKER), 999, most)
        must_knock = (observations.phase == LAST_DISCARD) | (observations.phase == LAST_KNOCK)
        keep = (points <= np.where(must_knock, observations.knock_limit, most)[row]) | (thrown == 0)
        return Holdings(row[keep], held[keep], thrown[keep], Solved(kept[keep], shed[keep]))

    def options(self, observations: Observations, after: Holdings) -> Options:
        at, knocks, move, dies = ways_on(observations, after)
        row, points = after.row[at], deadwood(after.solved.kept[at])
        beliefs, unseen = believe(self.nets.belief, observations), observations.unseen[after.row]
        features = self.features(observations, beliefs, after, self.outs(after.held, unseen))
        chances = softmax(layers(self.nets.value, features)[-1])[at]
        chances[dies | observations.is_last_turn[row]] = CERTAIN[DEAD]
        defences = features[:0]
        if len(shown := at[knocks]):
            melds = after.held[shown] - loose(after.solved.kept[shown])
            near, gin = self.outs(melds, unseen[shown]), points[knocks] == 0
            defences = defence_inputs(beliefs, row[knocks], near, gin, self.melding)
            chances[knocks] = knock_chances(self.nets.defence, defences, points[knocks])
        value = (chances[:, None] @ observations.payoffs[row])[:, 0]
        return Options(row, move, knocks, points, value, chances, at, features, defences)

    def outs(self, held: Ints, among: Ints) -> Outs:
        return outs_of(held, among, self.melding, self.solve)

    # Training replaces these two with compiled equivalents.

    def solve(self, held: Ints) -> Solved:
        return solve(held, self.melding)

    def features(
        self, observations: Observations, beliefs: Beliefs, after: Holdings, outs: Outs
    ) -> Floats:
        return features_of(observations, beliefs, after, outs, self.melding)


def policy_for(rules: Rules) -> Policy:
    """With the shipped nets."""
    return Policy(load(), Melding.of(rules))


def ways_on(observations: Observations, after: Holdings) -> tuple[Ints, Flags, Ints, Flags]:
    """For each option: its holding, whether it knocks, its move, and whether the hand then dies."""
    phase, declines = observations.phase[after.row], after.thrown == 0
    last = (phase == LAST_DISCARD) | (phase == LAST_KNOCK)
    may_knock = ~declines & (deadwood(after.solved.kept) <= observations.knock_limit[after.row])
    at, knocks = np.nonzero(np.array([declines | ~last, may_knock]).T)
    move = np.where(phase[at] < DISCARD, TAKE, after.thrown[at] + KNOCK * knocks)
    move[declines[at]] = DECLINE
    return at, knocks > 0, move, (declines & last)[at]


def preference(options: Options) -> Floats:
    """Each option's worth, with gin above all else: no net's rounding may pass it up."""
    gin = options.knocks & (options.deadwood == 0)
    # Equal knocks go by the card, since rounding differs with the size of a batch.
    scores: Floats = options.value[:, WORTH] + 10 * gin + 1e-6 * options.move * options.knocks
    # In a hand that is about to die all discards are equal, and the natural one is made.
    return scores - 1e-9 * options.deadwood


def with_a_choice(after: Holdings, positions: int) -> tuple[Flags, Holdings]:
    """Drops the positions where the card on offer is of no use, and renumbers the rest."""
    asked = np.zeros(positions, bool)
    asked[after.row[after.thrown > 0]] = True
    keep, (kept, shed) = asked[after.row], after.solved
    row = (asked.cumsum() - 1)[after.row[keep]]
    solved = Solved(kept[keep], shed[keep])
    return asked, Holdings(row, after.held[keep], after.thrown[keep], solved)


def as_move(number: int, phase: Phase) -> Move:
    if number == DECLINE:
        return Draw() if phase == "draw" else Pass()
    if number == TAKE:
        return Take()
    return Knock(Card(number - KNOCK)) if number > KNOCK else Discard(Card(number))


def as_number(move: Move) -> int:
    if isinstance(move, Discard | Knock):
        return move.card + KNOCK * isinstance(move, Knock)
    return TAKE if isinstance(move, Take) else DECLINE
