"""Who is ahead."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ginrummy_matchmaker.tournaments.formats.rounds import Pairing, Progress

MOST_SPREAD = 250  # For one match.


class StandingsRow(NamedTuple):
    rank: int
    seed: int
    wins: int
    losses: int
    spread: int
    tie_break: int


class Results:
    """What some pairings add up to, by seed."""

    def __init__(self, pairings: Iterable[Pairing]) -> None:
        self.wins, self.losses, self.spread = Counter[int](), Counter[int](), Counter[int]()
        self.met: list[tuple[int, int, int]] = []  # Both seeds, and the winner.
        for pairing in pairings:
            self.wins[pairing.winner] += 1
            if pairing.is_decided and len(pairing.seeds) == 2:
                self._add_match(pairing)

    def _add_match(self, pairing: Pairing) -> None:
        (first, second), winner, totals = pairing.seeds, pairing.winner, pairing.totals
        self.met.append((first, second, winner))
        lead = max(-MOST_SPREAD, min(totals[0] - totals[1], MOST_SPREAD)) if totals else 0
        for seed, spread in ((first, lead), (second, -lead)):
            self.losses[seed] += seed != winner
            self.spread[seed] += spread


def standings(progress: Progress) -> list[StandingsRow]:
    """Best first. Those who are level share a rank, and are listed by seed."""
    rounds, seeds = progress.rounds, range(1, progress.players + 1)
    # Finals must not change the order of those who are not in them.
    league = Results(p for each in rounds if not each.knockout_of for p in each.pairings)
    knockout = Results(p for each in rounds if each.knockout_of for p in each.pairings)
    tie_breaks, reached = _tie_breaks(progress.format, league), _how_far(progress)
    merits = {
        seed: (reached[seed], league.wins[seed], tie_breaks[seed], league.spread[seed])
        for seed in seeds
    }
    lines, ranks = [], dict[tuple[int, ...], int]()
    for place, seed in enumerate(sorted(seeds, key=merits.__getitem__, reverse=True), 1):
        line = StandingsRow(
            rank=ranks.setdefault(merits[seed], place),
            seed=seed,
            wins=league.wins[seed] + knockout.wins[seed],
            losses=league.losses[seed] + knockout.losses[seed],
            spread=league.spread[seed] + knockout.spread[seed],
            tie_break=tie_breaks[seed],
        )
        lines.append(line)
    return lines


def _tie_breaks(format: str, league: Results) -> Counter[int]:
    found, wins = Counter[int](), league.wins
    for first, second, winner in league.met:
        if format == "swiss":
            found[first] += wins[second]
            found[second] += wins[first]
        elif wins[first] == wins[second]:
            found[winner] += 1
    return found


def _how_far(progress: Progress) -> Counter[int]:
    """Two steps for each round of a knockout, so that one who is still in it is ahead."""
    reached = Counter[int]()
    for number, each in enumerate((r for r in progress.rounds if r.knockout_of), 1):
        for pairing in each.pairings:
            for seed in pairing.seeds:
                steps = 2 * (seed == pairing.winner) if pairing.is_decided else 1
                reached[seed] = 2 * number + steps
    return reached
