"""Random fields, results, withdrawals and late entries, through the tournament's own decisions."""

from collections import Counter
from itertools import combinations, count
from random import Random

import pytest

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.tournaments import entries, results
from ginrummy_matchmaker.tournaments.formats.schedule import next_round
from ginrummy_matchmaker.tournaments.setup import starting
from ginrummy_matchmaker.tournaments.tournament import Tournament, ending, entering, pairing_round
from ginrummy_service.refusals import Refusal
from tests.support.tournaments import recount

BYE = 0


class Evening:
    """A tournament at a table, where anything may happen. `check` sees each round as it comes."""

    def __init__(self, seed, format, players, rounds=0, finals=0, unrest=0.0):
        self.rng, self._unrest, self._ids = Random(seed), unrest, count()
        self.state = Tournament("t")
        made = stored.TournamentMade(format=format, at_table=True)
        self.field = [self._newcomer() for _ in range(players)]
        self.apply(stored.Entry(tournament_made=made), entering(*self.field))
        self.apply(starting(self.state, self.field, rounds, finals))

    def apply(self, *made):
        for entry in made:
            self.state = self.state.after(entry)

    def play(self, check=lambda before, paired: None):
        while paired := next_round(self.state.progress):
            check(self.state, paired)
            seeds = [seed for each in paired.pairings for seed in each.seeds]
            assert len(seeds) == len(set(seeds)) and set(seeds) <= self.state.progress.active
            self.apply(pairing_round(paired))
            while self.state.waiting:
                self._disturb() if self.rng.random() < self._unrest else self._report()
            self._compare_standings()
        self.apply(ending(cancelled=False))
        return self.state

    def _newcomer(self):
        rating = stored.Rating(value=self.rng.choice([1500, self.rng.randrange(1000, 2000)]))
        return stored.Player(id=f"p{next(self._ids)}", rating=rating)

    def _report(self):
        rng = self.rng
        seeds = rng.sample(rng.choice(self.state.waiting).seeds, 2)
        # Few different totals, so that players end up level.
        totals = rng.choice([(), (200, 100), (200, 100), (600, 0), (rng.randrange(100, 500), 99)])
        both_lose = not totals and rng.random() < 0.3
        report = results.ReportedResult(str(next(self._ids)), "ab", totals, both_lose)
        self.apply(*results.set_result(self.state, seeds, report))

    def _disturb(self):
        state, kind = self.state, self.rng.choice(["leave", "leave", "return", "late"])
        someone = self.rng.choice(list(state.entrants.values())).player
        if kind == "leave":
            self.apply(*entries.withdraw(state, someone.id, "left"))
        elif kind == "return":
            self.apply(*entries.enter(state, [someone]))
        elif (
            state.made.format == "swiss"
            and 2 * len(state.rounds) <= state.planned
            and not state.rounds[-1].knockout_of
        ):
            self.apply(*entries.enter(state, [self._newcomer()]))
        else:
            with pytest.raises(Refusal, match="takes no new players"):
                entries.enter(state, [self._newcomer()])

    def _compare_standings(self):
        state = self.state
        rounds = [
            (each.knockout_of, [(p.seeds, p.winner, p.totals) for p in each.pairings])
            for each in state.rounds
        ]
        shown = {e.seed: (e.rank, e.wins, e.losses, e.spread) for e in state.lines.values()}
        assert shown == recount(state.made.format, list(state.by_seed), rounds)
        assert [each.rank for each in state.lines.values()] == sorted(
            rank for rank, *_ in shown.values()
        )


def pairs_in(*rounds):
    """With the bye as an opponent."""
    return [frozenset([*p.seeds, BYE][:2]) for each in rounds for p in each.pairings]


def every_way(players, met):
    """Every way to pair these players with no rematch."""
    if not players:
        yield []
    for partner in players[1:]:
        if (pair := frozenset([players[0], partner])) not in met:
            for rest in every_way([each for each in players if each not in pair], met):
                yield [pair, *rest]


def can_go_on(players, met, rounds):
    ways = every_way(players, met)
    return not rounds or any(can_go_on(players, met | set(way), rounds - 1) for way in ways)


def swiss_field(state):
    """The players best first, with the bye if one is needed."""
    active = [seed for seed in state.lines if seed in state.progress.active]
    return active + [BYE] * (len(active) % 2)


def badness(state, pairs):
    """How far from the bottom the bye is, and then how unequal the wins are."""
    bye = [-swiss_field(state).index(max(pair)) for pair in pairs if BYE in pair]
    wins = [[state.lines[seed].wins for seed in pair] for pair in pairs if BYE not in pair]
    return bye, sum((first - second) ** 2 for first, second in wins)


@pytest.mark.parametrize("players", range(2, 33))
def test_in_a_round_robin_everyone_meets_everyone_once_with_seats_balanced(players):
    state = Evening(players, "round_robin", players).play()
    pairings = [pairing for each in state.rounds for pairing in each.pairings]
    played = [each.seeds for each in pairings if len(each.seeds) == 2]
    assert sorted(map(sorted, played)) == list(map(list, combinations(state.by_seed, 2)))
    first, second = (Counter(seeds[seat] for seeds in played) for seat in (0, 1))
    assert all(abs(first[seed] - second[seed]) <= 1 for seed in state.by_seed)
    resting = sorted((each.seeds[0], each.winner) for each in pairings if len(each.seeds) == 1)
    assert resting == [(seed, 0) for seed in state.by_seed] * (players % 2)
    assert len(state.rounds) == players - 1 + players % 2


@pytest.mark.parametrize("seed", range(60))
def test_in_a_round_robin_a_withdrawn_opponent_is_a_win(seed):
    def check(before, paired):
        if paired.knockout_of:
            return
        seated = {seed for each in paired.pairings for seed in each.seeds}
        assert seated == before.progress.active
        for each in paired.pairings:
            assert bool(each.withdrawn) == (len(each.seeds) == 1 and bool(each.winner))
            assert each.withdrawn not in before.progress.active

    rng = Random(seed)
    evening = Evening(seed, "round_robin", rng.randint(4, 11), 0, rng.choice([0, 2, 4]), 0.2)
    league = [each for each in evening.play(check).rounds if not each.knockout_of]
    due = [frozenset([*p.seeds, p.withdrawn][:2]) for each in league for p in each.pairings]
    assert len(due) == len(set(due)) and len(league) == evening.state.planned


@pytest.mark.parametrize("seed", range(150))
def test_a_swiss_keeps_its_rules_whoever_comes_and_goes(seed):
    rng = Random(seed)
    players = rng.choice([4, 5, 6, 7, 8, 9, 12, 17, 30])
    rounds = rng.choice([0, rng.randint(1, min(players - 1, 7))])

    def check(before, paired):
        if not paired.knockout_of:
            assert sorted(s for pair in pairs_in(paired) for s in pair) == sorted(
                swiss_field(before)
            )
            assert not set(pairs_in(paired)) & set(pairs_in(*before.rounds))  # Nor a second bye.
            assert all(p.winner == p.seeds[0] for p in paired.pairings if len(p.seeds) == 1)

    state = Evening(seed, "swiss", players, rounds, rng.choice([0, 0, 2, 4]), 0.25).play(check)
    assert state.planned == rounds or 2 ** (state.planned - 1) < players <= 2**state.planned
    if len(state.rounds) < state.planned and not state.finals and len(state.progress.active) > 1:
        assert not can_go_on(swiss_field(state), set(pairs_in(*state.rounds)), 1)


@pytest.mark.parametrize("seed", range(150))
def test_a_small_swiss_round_is_as_good_as_the_best_by_brute_force(seed):
    rng = Random(seed)
    players = rng.randint(4, 10)
    rounds = rng.randint(2, players - 1 + players % 2 if players <= 8 else 5)

    def check(before, paired):
        field, met = swiss_field(before), set(pairs_in(*before.rounds))
        ways = sorted(every_way(field, met), key=lambda way: badness(before, way))
        # The best round is no good if it leaves later ones impossible.
        fewest = min(sum(frozenset([a, b]) not in met for b in field if b != a) for a in field)
        later = min(before.planned - len(before.rounds), fewest) - 1
        best = next((way for way in ways if can_go_on(field, met | set(way), later)), ways[0])
        assert badness(before, pairs_in(paired)) == badness(before, best)

    Evening(seed, "swiss", players, rounds, unrest=0.08 * (seed % 2) * (players < 7)).play(check)


@pytest.mark.parametrize("players", [4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16])
def test_without_withdrawals_even_the_longest_swiss_is_never_cut_short(players):
    for seed in range(12 if players < 11 else 1):
        for rounds in (players - 2, players - 1 + players % 2):
            assert len(Evening(seed, "swiss", players, rounds).play().rounds) == rounds


def test_a_large_swiss_pairs_equal_wins_with_at_most_one_step_down_from_each_group():
    def check(before, paired):
        wins = [sorted(before.lines[seed].wins for seed in p.seeds) for p in paired.pairings]
        uneven = [tuple(pair) for pair in wins if pair[0] != pair[-1]]
        assert len(uneven) == len(set(uneven)) and all(high - low == 1 for low, high in uneven)

    assert len(Evening(1, "swiss", 151, rounds=4).play(check).rounds) == 4


def test_a_swiss_begins_with_the_top_half_against_the_bottom():
    paired = next_round(Evening(1, "swiss", 9).state.progress)
    assert [each.seeds for each in paired.pairings] == [(1, 5), (2, 6), (3, 7), (4, 8), (9,)]


@pytest.mark.parametrize("players", [*range(2, 20), 33, 100, 256])
def test_a_knockout_is_seeded_by_rating_with_the_byes_to_the_top(players):
    evening = Evening(players, "knockout", players)
    ratings = [each.player.rating.value for each in evening.state.entrants.values()]
    assert ratings == sorted(ratings, reverse=True)
    while paired := next_round(evening.state.progress):
        size = paired.knockout_of
        due = [
            (seed, size + 1 - seed)[: 1 + (size + 1 - seed <= players)]
            for seed in range(1, size // 2 + 1)
        ]
        assert sorted(each.seeds for each in paired.pairings) == due
        won = (paired.with_result(each, min(each.seeds)) for each in paired.pairings)
        evening.apply(pairing_round(paired.changed(won)))
    ranks = [line.rank for line in evening.state.lines.values()]
    assert (
        ranks
        == [1, 2, 3, 3, *[5] * 4, *[9] * 8, *[17] * 16, *[33] * 32, *[65] * 64, *[129] * 128][
            :players
        ]
    )


@pytest.mark.parametrize("seed", range(60))
def test_only_winners_go_on_in_a_knockout(seed):
    def check(before, paired):
        if before.rounds:
            winners = {each.winner: each.slot for each in before.rounds[-1].pairings}
            slots = {seed: each.slot for each in paired.pairings for seed in each.seeds}
            active = before.progress.active
            assert slots == {s: (slot + 1) // 2 for s, slot in winners.items() if s in active}
        assert all(list(each.seeds) == sorted(each.seeds) for each in paired.pairings)

    state = Evening(seed, "knockout", Random(seed).randint(2, 24), unrest=0.25).play(check)
    assert state.rounds[-1].knockout_of == 2


@pytest.mark.parametrize("seed", range(40))
def test_finals_are_a_knockout_of_the_leaders_who_are_still_in(seed):
    rng, places = Random(seed), []
    finals, format = rng.choice([2, 4, 8]), rng.choice(["swiss", "round_robin"])

    def check(before, paired):
        if paired.knockout_of and not places:
            places.extend(seed for seed in before.lines if seed in before.progress.active)
            del places[finals:]
            size = paired.knockout_of
            due = {tuple(places[top : size - top : size - 1 - 2 * top]) for top in range(size // 2)}
            assert {each.seeds for each in paired.pairings} == due
        if paired.knockout_of:
            assert all(list(p.seeds) == sorted(p.seeds, key=places.index) for p in paired.pairings)

    state = Evening(seed, format, rng.randint(8, 11), 0, finals, unrest=0.08).play(check)
    assert set(list(state.lines)[: len(places)]) == set(places) and len(places) > 1
