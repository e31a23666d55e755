"""Equal wins meet as far as possible, and nobody meets twice."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, zip_longest

from ginrummy_matchmaker.tournaments.formats import matching
from ginrummy_matchmaker.tournaments.formats.rounds import Pairing, Progress, Round
from ginrummy_matchmaker.tournaments.formats.standings import standings

_BYE = 0  # It is paired as a player is, so nobody has it twice.
_REACH = (
    24  # Offering each player only so many of those below them is far quicker in a large field.
)


def next_round(progress: Progress) -> Round | None:
    """None if it cannot be paired."""
    wins = {each.seed: each.wins for each in standings(progress) if each.seed in progress.active}
    if len(wins) < 2:
        return None
    met, first_seats = defaultdict[int, set[int]](set), Counter[int]()
    for pairing in (pairing for each in progress.rounds for pairing in each.pairings):
        for seed, seat in zip(pairing.seeds, (1, -1), strict=False):
            met[seed].add(pairing.opponent_of(seed))
            first_seats[seed] += seat * (len(pairing.seeds) == 2)
    later = progress.planned - len(progress.rounds) - 1
    if not (pairs := _pairs(wins, met, later)):
        return None
    places = {seed: place for place, seed in enumerate([*wins, _BYE])}
    slots = [sorted(pair, key=places.__getitem__) for pair in pairs]
    slots.sort(key=lambda pair: (_BYE in pair, places[pair[0]]))
    return Round(
        tuple(
            Pairing(slot, (pair[0],), is_decided=True, winner=pair[0])
            if _BYE in pair
            else Pairing(slot, tuple(sorted(pair, key=first_seats.__getitem__)))
            for slot, pair in enumerate(slots, 1)
        )
    )


def _pairs(
    wins: Mapping[int, int], met: Mapping[int, set[int]], later: int
) -> list[tuple[int, int]]:
    """`wins` lists the players best first."""
    due_bye = [seed for seed in reversed([*wins]) if _BYE not in met[seed]] * (len(wins) % 2)
    order = [*_usual_order(wins, due_bye[:1]), *due_bye[:1]]
    places, size = {seed: place for place, seed in enumerate(order)}, len(order) + len(order) % 2
    # Each aim outweighs all of those after it: the bye, then equal wins, then the usual order.
    per_win = size**2
    per_bye = per_win * size * (max(wins.values()) + 1) ** 2

    def costs(reach: int) -> matching.Costs:
        byes = {(places[seed], size - 1): per_bye * turn for turn, seed in enumerate(due_bye)}
        return byes | {
            (high, low): per_win * (wins[seed] - wins[order[low]]) ** 2 + low - high
            for high, seed in enumerate(order)
            for low in range(high + 1, min(high + reach + 1, len(order)))
            if order[low] not in met[seed]
        }

    most_met = max(len(met[seed]) for seed in wins)
    fewest_partners = min(size - 1 - most_met, len(due_bye) or size)
    if matching.is_always_possible(size, fewest_partners, later + 1):
        reach = _REACH + most_met
        while not (pairs := matching.cheapest(size, costs(reach))) and reach < size:
            reach *= 2
    else:
        pairs = matching.cheapest_with_more_to_come(size, costs(size), later)
    seeds = [*order, _BYE]
    return [(seeds[high], seeds[low]) for high, low in pairs or ()]


def _usual_order(wins: Mapping[int, int], apart: Sequence[int]) -> list[int]:
    """Neighbours in it are the usual pairs: among equal wins, the top half meets the bottom."""
    order: list[int] = []
    for _, seeds in groupby((seed for seed in wins if seed not in apart), key=wins.__getitem__):
        group = list(seeds)
        if len(order) % 2:
            order.append(group.pop(0))
        half = len(group) // 2
        order += [seed for pair in zip_longest(group[:half], group[half:]) for seed in pair if seed]
    return order
