"""A dishonest server is caught by dealing its game again."""

import random
from dataclasses import replace

import pytest

from ginrummy_rules import preset
from ginrummy_rules.events import Dealt, DrewForDeal, HandEnded, Revealed
from ginrummy_rules.play.shuffle import commitment_to
from ginrummy_rules.play.verification import verify_game
from ginrummy_rules.seats import Pair
from tests.support.positions import played_match, random_rules, shuffled


@pytest.fixture(scope="module")
def events():
    return played_match(preset(game_target=60), 1).games[0]


def tampered(events, kind, change, which=0):
    place = [i for i, event in enumerate(events) if isinstance(event, kind)][which]
    return [*events[:place], change(events[place]), *events[place + 1 :]]


@pytest.mark.parametrize("seed", range(6))
def test_an_honest_game_checks_out_under_any_rules(seed):
    rules = random_rules(
        random.Random(seed), knock_limit=10, match_target=0, match_games=0, columns=1
    )
    (events,) = played_match(rules, seed).games
    hands = sum(isinstance(event, Dealt) for event in events)
    assert verify_game(events, events[0].commitment, events[-1].contributions) == (hands, None)


def test_two_stock_cards_swapped_are_caught_even_if_nobody_drew_them(events):
    def swap(deal):
        return replace(deal, stock=(*deal.stock[:-2], deal.stock[-1], deal.stock[-2]))

    hands, fault = verify_game(tampered(events, Dealt, swap, which=1))
    assert hands == 1
    assert fault.startswith("Hand 2: card 30 of the stock was")


@pytest.mark.parametrize(
    ("kind", "change", "fault"),
    [
        (Dealt, lambda deal: replace(deal, hands=Pair(*deal.hands[::-1])), "seat 1 was dealt"),
        (Dealt, lambda deal: replace(deal, upcard=deal.stock[0]), "the upcard was"),
        (Dealt, lambda deal: replace(deal, dealer=3 - deal.dealer), "'s deal"),
        (Dealt, lambda deal: replace(deal, knock_limit=3), "the knock limit"),
        (DrewForDeal, lambda drew: replace(drew, dealer=3 - drew.dealer), "the draw for deal"),
        (Revealed, lambda shown: replace(shown, secret=b"x" * 32), "does not match the commitment"),
        (
            HandEnded,
            lambda ended: replace(ended, score=ended.score._replace(points=Pair(999, 0))),
            "the rules score it",
        ),
    ],
)
def test_any_other_change_is_caught(events, kind, change, fault):
    assert fault in verify_game(tampered(events, kind, change)).fault


def test_a_game_that_agrees_with_itself_must_also_agree_with_what_the_player_saw(events):
    assert "when the game began" in verify_game(events, commitment_to(b"x" * 32)).fault
    assert "Seat 2's contribution" in verify_game(events, None, Pair(None, b"x" * 32)).fault


def test_a_secret_withheld_at_the_end_is_a_fault(events):
    assert "secret is missing" in verify_game(events[:-1]).fault


def test_resigning_reveals_the_secret_too():
    playing = shuffled(preset(), random.Random(1)).play("1 resign")
    assert verify_game(playing.events) == (1, None)
