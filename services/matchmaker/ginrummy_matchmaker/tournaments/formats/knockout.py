"""The loser is out. The best two can meet only in the final, and the byes go to the best."""

from collections.abc import Collection, Sequence

from ginrummy_matchmaker.tournaments.formats.rounds import Round, meeting


def rounds_for(players: int) -> int:
    return (players - 1).bit_length()


def first_round(best_first: Sequence[int]) -> Round:
    size = 2 ** rounds_for(len(best_first))
    pairings = []
    for slot, places in enumerate(_bracket(size), 1):
        due = [best_first[place] for place in places if place < len(best_first)]
        pairings.append(meeting(slot, due, best_first))
    return Round(tuple(filter(None, pairings)), size)


def next_round(rounds: Sequence[Round], active: Collection[int]) -> Round:
    first, last = next(each for each in rounds if each.knockout_of), rounds[-1]
    size, bracket = last.knockout_of // 2, _bracket(first.knockout_of)
    # In finals, a player's place in the bracket is not their seed.
    places = {
        seed: bracket[each.slot - 1][seat]
        for each in first.pairings
        for seat, seed in enumerate(each.seeds)
    }
    winners = {each.slot: each.winner for each in last.pairings}
    pairings = []
    for slot in range(1, size // 2 + 1):
        due = [winners[each] for each in (2 * slot - 1, 2 * slot) if each in winners]
        pairings.append(meeting(slot, sorted(due, key=places.__getitem__), active))
    return Round(tuple(filter(None, pairings)), size)


def _bracket(size: int) -> list[tuple[int, int]]:
    """The two places, from 0, that meet in each slot of a first round."""
    if size == 2:
        return [(0, 1)]
    return [(place, size - 1 - place) for slot in _bracket(size // 2) for place in slot]
