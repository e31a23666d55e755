import random

import pytest

from ginrummy_rules import JOKER, arrange, preset
from ginrummy_rules.cards import held_of
from ginrummy_rules.scoring.showdown import best_defence, shown_defence
from ginrummy_rules.solver.arrange import KnockMelds, after_each_discard, least_deadwood
from tests.libs.rules import brute_force
from tests.support.cards import card, cards, close_pack, held, melds
from tests.support.positions import random_rules

SIZES = pytest.mark.parametrize(("size", "trials"), [(7, 400), (10, 120), (13, 16)])


def showdowns(size, trials):
    chance = random.Random(size)
    for _ in range(trials):
        rules = random_rules(chance, hand_size=size)
        order = close_pack(chance, rules)
        yield rules, order[:size], order[size : 2 * size], order[2 * size :][: chance.randrange(9)]


def check_arrangement(hand, melds, loose, deadwood, rules):
    assert sorted(sum(melds, loose)) == sorted(hand)
    assert len(brute_force.as_melds(melds, rules)) == len(melds)
    assert deadwood == brute_force.worth(loose, rules)


@SIZES
def test_the_least_deadwood_is_that_of_brute_force_for_a_hand_and_every_discard(size, trials):
    for rules, first, second, _ in showdowns(size, trials):
        hand = tuple(sorted((*first, second[0])))
        solver, best = brute_force.Solver(hand, rules), arrange(hand, rules)
        assert best.deadwood == least_deadwood(held_of(hand), rules) == solver.least(hand)
        check_arrangement(hand, *best, rules)
        leaves = after_each_discard(held_of(hand), rules)
        assert set(leaves) == set(hand)
        for discard, (deadwood, its_melds) in leaves.items():
            kept = brute_force.less(hand, [discard])
            assert deadwood == solver.least(kept)
            loose = brute_force.less(kept, sum(its_melds, ()))
            check_arrangement(kept, its_melds, loose, deadwood, rules)


@SIZES
def test_the_best_defence_is_that_of_brute_force_and_can_be_laid_down(size, trials):
    laid_off = 0
    for rules, knocker, defender, _ in showdowns(size, trials):
        knock = arrange(knocker, rules)
        defence = best_defence(held_of(defender), knock, rules)
        assert defence.deadwood == brute_force.best_defence(defender, knock, rules)
        laid = tuple(card for card, _ in defence.layoffs)
        kept = brute_force.less(defender, laid)
        check_arrangement(kept, defence.melds, defence.loose, defence.deadwood, rules)
        table = [[meld] for meld in brute_force.as_melds(knock.melds, rules)]
        for each, onto in defence.layoffs:
            table[onto] = [m for meld in table[onto] for m in brute_force.grown(meld, each, rules)]
        assert all(table)
        assert shown_defence(held_of(defender), defence.melds, laid, knock, rules) == defence
        laid_off += bool(laid)
    assert laid_off > trials / 10


@SIZES
def test_a_knock_without_melds_shows_those_that_the_documented_order_gives(size, trials):
    for rules, knocker, _, pile in showdowns(size, trials):
        chosen = KnockMelds(held_of(knocker), pile, rules).discarding(None)
        assert chosen.melds == brute_force.knock_melds(knocker, pile, rules), (knocker, pile, rules)


def test_of_equal_melds_a_knock_shows_those_that_fewest_unseen_cards_extend():
    hand, rules = held("7c 7d 7h 7s 8h 9h Th 2c 3c 4c"), preset()
    four_sevens = melds("2c 3c 4c / 7c 7d 7h 7s / 8h 9h Th")
    assert KnockMelds(hand, (), rules).discarding(None).melds == four_sevens
    # With 6h gone, the longer run is as safe, and the fixed order decides.
    assert KnockMelds(hand, cards("6h"), rules).discarding(None).melds == four_sevens


def test_a_joker_stands_for_a_card_at_hand_when_the_other_joker_needs_that_card():
    best = arrange(cards("4h 5h 6h 7h 8h 6c Jk Jk"), preset("jokers"))
    assert best.deadwood == 0
    best = arrange(cards("5h 6h 7h 6c Jk Jk"), preset("jokers"))
    assert best.melds == ((card("5h"), JOKER, card("7h")), cards("6c 6h Jk"))
