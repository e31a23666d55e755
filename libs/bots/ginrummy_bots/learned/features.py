"""The value net's input: a holding as a move would leave it, and what may come of it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ginrummy_bots.learned.arrays import COLUMNS, VALUES, Floats, Ints, count, spread
from ginrummy_bots.learned.beliefs import EXTENDS, GINS, HOLDS, HOLDS_LOOSE, MELDS, SAVES, Beliefs
from ginrummy_bots.learned.observations import DRAW, OFFER, Observations
from ginrummy_bots.learned.solver import Outs, Solved, after_each_draw, deadwood, loose
from ginrummy_bots.partners import partners
from ginrummy_rules.cards import JOKER, NATURALS, cards_of

SLOTS = 8  # The loose cards that are described one by one, highest first.

_STEPS = np.array([0, 1, 2, 3, 5, 7, 10, 14, 19, 25, 32, 40, 50, 65])
_ANY_DEADWOOD = np.arange(256)
RAMPS = np.clip((_ANY_DEADWOOD[:, None] - _STEPS[:-1]) / np.diff(_STEPS), 0, 1).astype(np.float32)
BANDS = 11
BAND = np.minimum(np.searchsorted(_STEPS, _ANY_DEADWOOD), BANDS - 1)
_LOOSE_COUNTS = (np.arange(15)[:, None] > np.arange(9)).astype(np.float32)
HIGH_FIRST = np.array([card - 1 for card in sorted(NATURALS, key=lambda card: -card.rank)])
_VALUES = VALUES.astype(np.float32)


class Holdings(NamedTuple):
    """The holdings that moves would leave, several to a position."""

    row: Ints
    held: Ints
    thrown: Ints  # The card discarded; 0 where the move is to draw or pass.
    solved: Solved


def features_of(
    observations: Observations, beliefs: Beliefs, after: Holdings, outs: Outs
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
        _VALUES[after.thrown - 1] / 10,
    ]
    thrown = beliefs.cards[row, after.thrown - 1, MELDS:] * throws[:, None]
    parts = [
        np.array(simple, np.float32).T,
        RAMPS[points],
        _LOOSE_COUNTS[count(loose(after.solved.kept))],
        3 * thrown,
        np.sqrt(thrown),
        _next_draw(observations, beliefs, after, outs),
        _outs(observations, beliefs, after, outs),
        _loose_cards(beliefs, after, outs),
        of_opponent(beliefs)[row],
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def of_opponent(beliefs: Beliefs) -> Floats:
    """How far along they are, what their next draw may do for them, and the setting."""
    next_draw = (beliefs.draws[:, None] @ beliefs.cards[..., MELDS:])[:, 0]
    return np.concatenate([beliefs.deadwood, 2 * np.sqrt(next_draw), beliefs.shared], axis=1)


def of_each_card(beliefs: Beliefs) -> Floats:
    """Were it loose: its chance of melding with two draws, its danger, and of being laid off."""
    claims, pairs = beliefs.cards, beliefs.draws[:, _PAIRS[0]] * beliefs.draws[:, _PAIRS[1]]
    danger = claims[..., SAVES] + claims[..., GINS]
    each = np.array([10 * np.sqrt(pairs @ _PAIRS_OF), 3 * danger, 3 * claims[..., EXTENDS]])
    each[..., -1] = 0  # The joker's column fills the empty slots.
    return each.reshape(3, -1)


def _next_draw(observations: Observations, beliefs: Beliefs, after: Holdings, outs: Outs) -> Floats:
    """How the deadwood is spread after one more draw."""
    left, draws = after_each_draw(after.solved, outs), beliefs.draws[after.row]
    rows = len(left)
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


def _outs(observations: Observations, beliefs: Beliefs, after: Holdings, outs: Outs) -> Floats:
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
    exposed = melds * (melded <= 0) * _VALUES[outs.column] / 5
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


def _loose_cards(beliefs: Beliefs, after: Holdings, outs: Outs) -> Floats:
    """For each loose card: its value, its chances of melding, and what it is to the opponent."""
    rows, position = len(after.row), after.row[:, None]
    cards = loose(after.solved.kept)
    owner, place = np.divmod(np.flatnonzero(spread(cards).take(HIGH_FIRST, axis=1) > 0), 52)
    slot = np.arange(len(owner)) - np.searchsorted(owner, owner)
    columns = np.full((rows, 14), COLUMNS - 1)
    columns[owner, slot] = HIGH_FIRST[place]
    columns = columns[:, :SLOTS]
    filled, values = columns < COLUMNS - 1, _VALUES[columns] / 10

    melded = (cards[outs.row] & ~loose(outs.solved.kept))[:, None] >> columns[outs.row] + 1 & 1
    chance = beliefs.draws[after.row[outs.row], outs.column, None] * melded
    one_away = (
        10 * filled * _sums(SLOTS * outs.row[:, None] + np.arange(SLOTS), chance, rows, SLOTS)
    )
    two_away, danger, laid_off = of_each_card(beliefs).take(COLUMNS * position + columns, axis=1)
    hopeless = filled * (one_away == 0)
    each = np.array([one_away, two_away, danger, laid_off, hopeless], np.float32)
    totals = [each.sum(axis=2).T / 3, (each * values).sum(axis=2).T / 2]
    return np.concatenate([values, *each[:4], *totals], axis=1)


def _sums(bins: Ints, weights: NDArray[np.floating], rows: int, width: int) -> Floats:
    sums = np.bincount(bins.ravel(), weights.ravel(), rows * width)
    return sums.reshape(rows, width).astype(np.float32)


def _partner_tables() -> tuple[Ints, Floats]:
    """The columns of every pair of cards that a third would meld, and which cards would."""
    pairs = sorted({pair for card in NATURALS for pair in partners(card, False)})
    melding = [[pair in partners(card, False) for card in NATURALS] + [False] for pair in pairs]
    return np.array([cards_of(pair) for pair in pairs]).T - 1, np.array(melding, np.float32)


_PAIRS, _PAIRS_OF = _partner_tables()
