"""The value net's input: a holding as a move would leave it, and what may come of it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ginrummy_bots.learned.arrays import (
    ACES,
    COLUMNS,
    NATURAL_BITS,
    Floats,
    Ints,
    above,
    below,
    count,
    ranks_of,
    spread,
)
from ginrummy_bots.learned.beliefs import (
    EXTENDS,
    GINS,
    HOLDS,
    HOLDS_LOOSE,
    MELDS,
    SAVES,
    Beliefs,
    of_opponent,
)
from ginrummy_bots.learned.observations import DRAW, KNOWN, OFFER, THROWN, Observations
from ginrummy_bots.learned.solver import Melding, Solved, deadwood, loose
from ginrummy_bots.learned.solver.outs import Outs, after_each_draw
from ginrummy_bots.partners import partners
from ginrummy_rules.cards import JOKER, NATURALS, cards_of

SLOTS = 8  # The loose cards that are described one by one, highest first.
REASONS = 5  # For the opponent to throw an out, or to keep it.

_STEPS = np.array([0, 1, 2, 3, 5, 7, 10, 14, 19, 25, 32, 40, 50, 65])
_ANY_DEADWOOD = np.arange(256)
RAMPS = np.clip((_ANY_DEADWOOD[:, None] - _STEPS[:-1]) / np.diff(_STEPS), 0, 1).astype(np.float32)
BANDS = 11
BAND = np.minimum(np.searchsorted(_STEPS, _ANY_DEADWOOD), BANDS - 1)
_LOOSE_COUNTS = (np.arange(15)[:, None] > np.arange(9)).astype(np.float32)


class Holdings(NamedTuple):
    """The holdings that moves would leave, several to a position."""

    row: Ints
    held: Ints
    thrown: Ints  # The card discarded; 0 where the move is to draw or pass.
    solved: Solved


def features_of(
    observations: Observations, beliefs: Beliefs, after: Holdings, outs: Outs, melding: Melding
) -> Floats:
    row = after.row
    points, phase, throws = deadwood(after.solved.kept), observations.phase[row], after.thrown > 0
    simple = [
        ~throws & (phase == DRAW),
        ~throws & (phase == OFFER),
        throws & (observations.top[row] > 0),
        points <= observations.knock_limit[row],
        points / 30 - 1,
        deadwood(after.solved.shed) / 30 - 1,
        after.held >> JOKER,
        loose(after.solved.kept) >> JOKER,
        melding.values[after.thrown - 1] / 10,
    ]
    thrown = beliefs.cards[row, after.thrown - 1, MELDS:] * throws[:, None]
    parts = [
        np.array(simple, np.float32).T,
        RAMPS[points],
        _LOOSE_COUNTS[count(loose(after.solved.kept))],
        3 * thrown,
        np.sqrt(thrown),
        _next_draw(observations, beliefs, after, after_each_draw(after.solved, outs, melding)),
        _outs(observations, beliefs, after, outs, melding),
        _loose_cards(beliefs, after, outs, melding),
        of_opponent(beliefs)[row],
        _outs_thrown(observations, beliefs, after, outs, melding),
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def of_each_card(beliefs: Beliefs, melding: Melding) -> Floats:
    """Were it loose: its chance of melding with two draws, its danger, and of being laid off."""
    (one, two), pairs_of = _partner_tables(melding.mixed_suit_runs, melding.ace_runs)
    claims, pairs = beliefs.cards, beliefs.draws[:, one] * beliefs.draws[:, two]
    danger = claims[..., SAVES] + claims[..., GINS]
    each = np.array([10 * np.sqrt(pairs @ pairs_of), 3 * danger, 3 * claims[..., EXTENDS]])
    each[..., -1] = 0  # The joker's column fills the empty slots.
    return each.reshape(3, -1)


def as_opponent_sees(observations: Observations, after: Holdings) -> Ints:
    """The cards that look risky to throw, from those taken, and safe, from those discarded."""
    own, top = observations.own[after.row], observations.top[after.row]
    taken = (own[:, KNOWN] | 1 << top) & after.held & NATURAL_BITS
    thrown = (own[:, THROWN] | 1 << after.thrown) & NATURAL_BITS
    beside = above(taken) | below(taken)
    risky = ranks_of(taken, 1) * ACES | beside | above(beside) | below(beside)
    return np.array([risky, ranks_of(thrown, 1) * ACES, above(thrown) | below(thrown)])


@cache
def high_first(melding: Melding) -> Ints:
    """The natural cards' columns, from the highest count down."""
    return np.lexsort(-np.array([[card.rank for card in NATURALS], melding.values[:52]]))


def _next_draw(observations: Observations, beliefs: Beliefs, after: Holdings, left: Ints) -> Floats:
    """How the deadwood is spread after one more draw."""
    rows, draws = len(left), beliefs.draws[after.row]
    bands = BAND.take(left) + BANDS * np.arange(rows)[:, None]
    within = _sums(bands, draws, rows, BANDS).cumsum(axis=1)[:, :-1]
    saved = (deadwood(after.solved.kept)[:, None] - left).astype(np.float32)
    expected = draws * saved
    totals = [
        np.sqrt((draws * (left <= observations.knock_limit[after.row, None])).sum(axis=1)),
        expected.sum(axis=1) / 4,
        np.sqrt((expected * saved).sum(axis=1).clip(0)) / 8,
    ]
    return np.concatenate([2 * np.sqrt(within), np.array(totals).T], axis=1)


def _outs(
    observations: Observations, beliefs: Beliefs, after: Holdings, outs: Outs, melding: Melding
) -> Floats:
    """How many outs of each kind are in the stock, and how many the opponent may yet throw."""
    rows, position = len(after.row), after.row[outs.row]
    before, (kept, shed) = after.solved.kept[outs.row], outs.solved
    melded = count(loose(before)) - count(loose(kept))
    melds = deadwood(kept) <= deadwood(before)
    claims = beliefs.cards[position, outs.column]
    in_stock = beliefs.draws[position, outs.column] * 10 * melds
    in_reach = claims[:, HOLDS_LOOSE] * 2 * melds
    # Each out counts under the loose cards that it leaves, those that it melds, and what it allows.
    kinds = np.array(
        [
            np.minimum(count(loose(shed)), 4),
            5 + melded.clip(0, 3),
            9 + (deadwood(shed) <= observations.knock_limit[position]),
        ]
    )
    kinds += 11 * outs.row
    saved = (deadwood(before) - deadwood(shed)) / 15
    exposed = melds * (melded <= 0) * melding.values[outs.column] / 5
    totals = [
        in_stock * saved,
        in_reach * saved,
        exposed * claims[:, HOLDS_LOOSE],
        exposed * claims[:, HOLDS],
    ]
    parts = [
        _sums(kinds, np.tile(in_stock, 3), rows, 11),
        _sums(kinds, np.tile(in_reach, 3), rows, 11),
        _sums(4 * outs.row + np.arange(4)[:, None], np.array(totals), rows, 4),
    ]
    return np.concatenate(parts, axis=1)


def _outs_thrown(
    observations: Observations, beliefs: Beliefs, after: Holdings, outs: Outs, melding: Melding
) -> Floats:
    """The outs again, under each thing that bears on whether the opponent would part with them."""
    position, before = after.row[outs.row], deadwood(after.solved.kept[outs.row])
    claims, melds = beliefs.cards[position, outs.column], deadwood(outs.solved.kept) <= before
    looks = as_opponent_sees(observations, after)[:, outs.row] >> outs.column + 1 & 1
    reasons = np.array([melding.values[outs.column] / 10, claims[:, MELDS], *looks])
    # An out that only lengthens a meld counts for less than one that saves much, or goes gin.
    left = deadwood(outs.solved.shed)
    reasons *= melds * (0.3 + (before - left) / 20 + (left == 0))
    bins = REASONS * outs.row + np.arange(REASONS)[:, None]
    places = [beliefs.draws[position, outs.column] * 10, claims[:, HOLDS_LOOSE] * 3]
    return np.hstack([_sums(bins, reasons * each, len(after.row), REASONS) for each in places])


def _loose_cards(beliefs: Beliefs, after: Holdings, outs: Outs, melding: Melding) -> Floats:
    """For each loose card: its value, its chances of melding, and what it is to the opponent."""
    rows, position = len(after.row), after.row[:, None]
    cards, order = loose(after.solved.kept), high_first(melding)
    owner, place = np.divmod(np.flatnonzero(spread(cards).take(order, axis=1) > 0), 52)
    slot = np.arange(len(owner)) - np.searchsorted(owner, owner)
    columns = np.full((rows, 14), COLUMNS - 1)
    columns[owner, slot] = order[place]
    columns = columns[:, :SLOTS]
    filled, values = columns < COLUMNS - 1, melding.values[columns] / 10

    melded = (cards[outs.row] & ~loose(outs.solved.kept))[:, None] >> columns[outs.row] + 1 & 1
    chance = beliefs.draws[after.row[outs.row], outs.column, None] * melded
    one_away = (
        10 * filled * _sums(SLOTS * outs.row[:, None] + np.arange(SLOTS), chance, rows, SLOTS)
    )
    each_card = of_each_card(beliefs, melding)
    two_away, danger, laid_off = each_card.take(COLUMNS * position + columns, axis=1)
    hopeless = filled * (one_away == 0)
    each = np.array([one_away, two_away, danger, laid_off, hopeless], np.float32)
    totals = [each.sum(axis=2).T / 3, (each * values).sum(axis=2).T / 2]
    return np.concatenate([values, *each[:4], *totals], axis=1)


def _sums(bins: Ints, weights: NDArray[np.floating], rows: int, width: int) -> Floats:
    sums = np.bincount(bins.ravel(), weights.ravel(), rows * width)
    return sums.reshape(rows, width).astype(np.float32)


@cache
def _partner_tables(mixed_suits: bool, ace_runs: str) -> tuple[Ints, Floats]:
    """The columns of every pair of cards that a third would meld, and which cards would."""
    by_card = [set(partners(card, mixed_suits, ace_runs)) for card in NATURALS]
    pairs = sorted(set().union(*by_card))
    melds = [[pair in each for each in by_card] + [False] for pair in pairs]
    return np.array([cards_of(pair) for pair in pairs]).T - 1, np.array(melds, np.float32)
