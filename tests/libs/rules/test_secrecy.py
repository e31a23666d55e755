"""Swap the cards that a viewer has not seen, keep the visible play, and nothing may differ."""

import random

import pytest

from ginrummy_rules import Discard, Join, Knock, Resign, RulesError, choices, preset
from ginrummy_rules.cards import pack
from ginrummy_rules.events import Dealt, Defended, Knocked, Played, Revealed
from ginrummy_rules.play.commands import Deal, Play
from ginrummy_rules.play.decide import decide
from ginrummy_rules.play.game import play_from_event
from ginrummy_rules.play.projection import project
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.seats import Pair
from tests.support.positions import EVERY_MOVE, Playing, every_position, seated, shuffled


def seen_by(viewer, playing):
    """Worked out from the open events and the rulebook, not from the projection under test."""
    seen = set()
    for event in playing.events:
        match event:
            case Dealt():
                seen |= {event.upcard, *(event.hands.of(viewer) if viewer else ())}
            case Played(seat, action, card) if action != "draw" or seat == viewer:
                seen.add(card)
            case Knocked(seat) | Defended(seat):
                seen |= {*playing.game.view(seat).cards, *playing.table.pile}
    return seen


def with_unseen_swapped(viewer, playing, chance):
    """The same visible play from another deal, or None if the hidden cards no longer allow it."""
    rules, seen = playing.table.rules, seen_by(viewer, playing)
    deal = next(event for event in playing.events if isinstance(event, Dealt))
    unseen = [card for card in pack(rules.jokers) if card not in seen]
    others = iter(chance.sample(unseen, len(unseen)))

    def swapped(cards):
        return tuple(card if card in seen else next(others) for card in cards)

    layout = Layout(Pair(*map(swapped, deal.hands)), deal.upcard, swapped(deal.stock))
    try:
        return seated(rules).do(Deal(deal.dealer, layout), *commands_of(playing))
    except RulesError:
        # Taking the last discard says that a knock is possible, which is itself visible play.
        assert playing.table.phase == "last_knock"
        return None


def answer(game, seat, move):
    """A refusal's words. An accepted move may show something new, so only that it is accepted."""
    try:
        return bool(decide(game, Play(seat, move)))
    except RulesError as error:
        return error.reason, error.message


def all_that_reaches(viewer, playing):
    game, view = playing.game, playing.game.view(viewer)
    updates = [project(event, viewer) for event in playing.events]
    answers = [answer(game, viewer, move) for move in EVERY_MOVE] if viewer else []
    return view, choices(view), updates, answers


def commands_of(playing):
    manual = playing.table.rules.defence == "manual"
    kinds = (Played, Knocked, Defended) if manual else (Played, Knocked)
    return [play_from_event(event) for event in playing.events if isinstance(event, kinds)]


@pytest.mark.parametrize("viewer", [1, 2, None])
def test_unseen_cards_change_no_view_update_or_refusal_in_any_phase(viewer):
    chance, phases = random.Random(0), set()

    def check(playing):
        twin = with_unseen_swapped(viewer, playing, chance)
        if twin and twin.events != playing.events:
            assert all_that_reaches(viewer, twin) == all_that_reaches(viewer, playing)
            phases.add(playing.table.phase)

    for seed in range(60):
        for playing in every_position(seed):
            if playing.table.phase not in ("draw", "discard") or chance.random() < 0.1:
                check(playing)
        check(playing)
    turns = {"offer", "first_draw", "draw", "discard", "last_discard", "last_knock", "defence"}
    assert phases == turns | {"dealing", "over"}


@pytest.mark.parametrize("viewer", [1, 2, None])
def test_the_secret_and_the_other_contribution_stay_hidden_until_the_game_is_over(viewer):
    secret, given = b"s" * 32, Pair(b"1" * 32, b"2" * 32)
    hidden = [secret, *(given.of(seat) for seat in (1, 2) if seat != viewer)]
    playing = Playing(preset(), secret)
    for seat in (1, 2):
        playing.do(Play(seat, Join(given.of(seat))))
        updates = [project(event, viewer) for event in playing.events]
        assert updates[0].secret == b""
        assert not any(
            each.decode() in repr((updates, playing.game.view(viewer))) for each in hidden
        )
    playing.do(Play(1, Resign()))
    assert project(playing.events[-1], viewer) == Revealed(secret, given)


def test_a_printed_game_shows_no_card_and_no_secret():
    playing = shuffled(preset(), random.Random(1))
    assert repr(playing.game) == "<Game match-1 offer>"
    assert repr(playing.game.seed.secret) not in repr((playing.events[0], playing.game.seed))


def test_a_card_not_held_is_refused_in_the_same_words_wherever_it_is():
    playing = shuffled(preset("simple"), random.Random(1))
    seat = playing.table.turn
    game = playing.play(f"{seat} draw").game
    for kind in (Discard, Knock):
        for card in (game.view(3 - seat).cards[0], game.stock[0]):
            assert answer(game, seat, kind(card)) == ("CARD_NOT_HELD", f"You do not hold {card}.")
