"""`ginrummy_bots.learned.features.features_of`, one holding at a time."""

import numpy as np
from numba import njit

from ginrummy_bots.learned.arrays import COLUMNS, Floats, Ints
from ginrummy_bots.learned.beliefs import HOLDS, HOLDS_LOOSE, MELDS
from ginrummy_bots.learned.features import BAND, BANDS, RAMPS, REASONS, SLOTS
from ginrummy_bots.learned.observations import DRAW, OFFER
from ginrummy_bots.learned.solver.results import POINT

# Where each group of features begins.
_RAMPS = 9
_COUNTS = _RAMPS + RAMPS.shape[1]
_THROWN = _COUNTS + 9
_NEXT_DRAW = _THROWN + 8
_OUTS = _NEXT_DRAW + BANDS + 2
_LOOSE = _OUTS + 26
_TOTALS = _LOOSE + 5 * SLOTS
_OPPONENT = _TOTALS + 10


@njit(inline="always")
def _count_loose(result: int) -> int:
    cards, total = result & (1 << 52) - 1, result >> 52 & 3
    while cards:
        cards &= cards - 1
        total += 1
    return total


@njit(cache=True, fastmath=True)
def describe_all(
    observations: tuple[Ints, ...],
    beliefs: tuple[Floats, Floats, Floats, Floats],
    after: tuple[Ints, ...],
    outs: tuple[Ints, ...],
    looks: Ints,
    melding: tuple[Ints, Ints],
) -> Floats:
    phases, tops, limits = observations
    claims, draws, each_card, opponent = beliefs
    rows, helds, throws, kepts, sheds = after
    out_rows, out_columns, out_kepts, out_sheds = outs
    values, high_first = melding
    thrown_outs = _OPPONENT + opponent.shape[1]
    x = np.zeros((len(rows), thrown_outs + 2 * REASONS), np.float32)
    left, columns = np.empty(COLUMNS, np.int64), np.empty(52, np.int64)
    out = 0
    for n, at in enumerate(rows):
        kept, thrown, limit = kepts[n], throws[n], limits[at]
        points, shed, unmelded = kept >> POINT, sheds[n] >> POINT, _count_loose(kept)
        x[n, 0] = thrown == 0 and phases[at] == DRAW
        x[n, 1] = thrown == 0 and phases[at] == OFFER
        x[n, 2] = thrown > 0 and tops[at] > 0
        x[n, 3], x[n, 4], x[n, 5] = points <= limit, points / 30 - 1, shed / 30 - 1
        x[n, 6], x[n, 7] = helds[n] >> 53, kept >> 52 & 3
        for i in range(RAMPS.shape[1]):
            x[n, _RAMPS + i] = RAMPS[points, i]
        for i in range(min(unmelded, 9)):
            x[n, _COUNTS + i] = 1
        if thrown:
            x[n, 8] = values[thrown - 1] / 10
            for i in range(4):
                claim = claims[at, thrown - 1, MELDS + i]
                x[n, _THROWN + i], x[n, _THROWN + 4 + i] = 3 * claim, np.sqrt(claim)

        slots = 0
        for column in high_first:
            columns[slots] = column
            slots += kept >> column & 1
        slots = min(slots, SLOTS)
        for column in range(COLUMNS):
            left[column] = min(points, shed + values[column])

        while out < len(out_rows) and out_rows[out] == n:
            column, with_it, best = out_columns[out], out_kepts[out], out_sheds[out]
            out += 1
            left[column] = best >> POINT
            for slot in range(slots):
                if not with_it >> columns[slot] & 1:
                    x[n, _LOOSE + SLOTS + slot] += 10 * draws[at, column]
            if with_it >> POINT > points:
                continue
            melded, saved = unmelded - _count_loose(with_it), (points - left[column]) / 15
            in_stock, in_reach = 10 * draws[at, column], 2 * claims[at, column, HOLDS_LOOSE]
            leaves, allows = min(_count_loose(best), 4), 9 + (left[column] <= limit)
            for kind in (leaves, 5 + max(0, min(melded, 3)), allows):
                x[n, _OUTS + kind] += in_stock
                x[n, _OUTS + 11 + kind] += in_reach
            x[n, _OUTS + 22] += in_stock * saved
            x[n, _OUTS + 23] += in_reach * saved
            if melded <= 0:
                x[n, _OUTS + 24] += values[column] / 5 * claims[at, column, HOLDS_LOOSE]
                x[n, _OUTS + 25] += values[column] / 5 * claims[at, column, HOLDS]
            counts = 0.3 + (points - left[column]) / 20 + (left[column] == 0)
            for i in range(REASONS):
                if i < 2:
                    reason = claims[at, column, MELDS] if i else values[column] / 10
                else:
                    reason = looks[i - 2, n] >> column + 1 & 1
                x[n, thrown_outs + i] += counts * reason * in_stock
                x[n, thrown_outs + REASONS + i] += counts * reason * in_reach * 1.5

        may_knock, mean, square, within = 0.0, 0.0, 0.0, 0.0
        for column in range(COLUMNS):
            chance, gain = draws[at, column], points - left[column]
            x[n, _NEXT_DRAW + BAND[left[column]]] += chance
            may_knock += chance * (left[column] <= limit)
            mean += chance * gain
            square += chance * gain * gain
        for i in range(BANDS - 1):
            within += x[n, _NEXT_DRAW + i]
            x[n, _NEXT_DRAW + i] = 2 * np.sqrt(within)
        x[n, _OUTS - 3], x[n, _OUTS - 2] = np.sqrt(may_knock), mean / 4
        x[n, _OUTS - 1] = np.sqrt(square) / 8

        for slot in range(slots):
            value = x[n, _LOOSE + slot] = values[columns[slot]] / 10
            for i in range(3):
                x[n, _LOOSE + (2 + i) * SLOTS + slot] = each_card[i, COLUMNS * at + columns[slot]]
            hopeless = np.float32(x[n, _LOOSE + SLOTS + slot] == 0)
            for i in range(5):
                part = x[n, _LOOSE + (1 + i) * SLOTS + slot] if i < 4 else hopeless
                x[n, _TOTALS + i] += part / 3
                x[n, _TOTALS + 5 + i] += part * value / 2
        for i in range(opponent.shape[1]):
            x[n, _OPPONENT + i] = opponent[at, i]
    return x
