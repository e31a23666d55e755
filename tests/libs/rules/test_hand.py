"""The course of a hand, rule by rule."""

import pytest

from ginrummy_rules import Discard, Draw, IllegalMove, Knock, Pass, Take
from ginrummy_rules.play.decide import MOST_TURNS
from tests.support.cards import card, cards
from tests.support.positions import after_draw, dealt, refusal

FIRST = "4h 5h 6h 9s 9c 9d Jc Qc 3d Kd"
SECOND = "7h 8h 9h 2s 3s 4s Ad 5c 6d Qs"


def until_the_stock_is_out(bottom, **options):
    """Seat 2 draws the first card of `bottom` and discards it, which leaves two in the stock."""
    playing = dealt(FIRST, SECOND, bottom=bottom, first_draw="stock", **options)
    while playing.table.stock_count > 2:
        playing.draw_and_throw()
    return playing


def test_the_upcard_is_offered_to_the_non_dealer_and_then_the_dealer():
    playing = dealt(FIRST, SECOND, "Th")
    assert (playing.table.turn, playing.legal()) == (1, [Take(), Pass()])
    assert (playing.play("1 pass").table.turn, playing.legal()) == (2, [Take(), Pass()])
    assert (playing.play("2 pass").table.turn, playing.legal()) == (1, [Draw()])


def test_turns_alternate_from_whoever_takes_the_upcard():
    playing = dealt(FIRST, SECOND, "Th").play("1 pass", "2 take", "2 discard Qs")
    assert (playing.table.turn, playing.legal()) == (1, [Draw(), Take()])


def test_with_no_upcard_the_non_dealer_starts_from_the_stock():
    playing = dealt(FIRST, SECOND, first_draw="stock", dealer=1)
    assert (playing.table.turn, playing.legal(), playing.table.pile) == (2, [Draw()], ())


@pytest.mark.parametrize("verb", ["discard", "knock"])
def test_the_card_just_taken_cannot_go_straight_back(verb):
    playing = dealt(FIRST, SECOND, "Kc").play("1 take")
    assert refusal(playing, f"1 {verb} Kc").reason == "JUST_TAKEN"


def test_a_card_taken_may_go_on_a_later_turn():
    playing = dealt(FIRST, SECOND, "Th").play("1 take", "1 discard Kd").draw_and_throw()
    assert playing.play("1 draw", "1 discard Th").table.pile[-1] == card("Th")


def test_after_taking_one_joker_neither_can_go():
    playing = dealt(FIRST.replace("Kd", "Jk"), SECOND, "Jk", base="jokers").play("1 take")
    assert refusal(playing, "1 discard Jk").reason == "JUST_TAKEN"


def test_the_knock_limit_is_inclusive_and_knocking_is_never_forced():
    hand = "4h 5h 6h 9s 9c 9d Jc Qc Kc 3d Kd"
    assert {Knock(card("Kd")), Discard(card("Kd"))} <= set(
        after_draw(hand, SECOND, knock_limit=3).legal()
    )
    assert Knock(card("Kd")) not in after_draw(hand, SECOND, knock_limit=2).legal()


def test_a_discard_that_leaves_two_in_the_stock_kills_the_hand():
    playing = until_the_stock_is_out("Kc 2d 2h")
    assert playing.last_hand == ("dead", [0, 0])
    assert playing.table.setting.next_dealer == 2


def test_the_last_discard_may_be_taken_only_to_knock():
    playing = until_the_stock_is_out("Kc 2d 2h", last_discard_knock=True)
    assert playing.legal() == [Take(), Pass()]
    assert refusal(playing.play("1 take"), "1 discard Kd").reason == "WRONG_PHASE"
    assert playing.play("1 knock Kd").last_hand == ("knock", [19, 0])


def test_a_last_discard_that_gives_no_knock_must_be_passed():
    playing = until_the_stock_is_out("8c 2d 2h", last_discard_knock=True)
    assert refusal(playing, "1 take").reason == "OVER_KNOCK_LIMIT"
    assert playing.play("1 pass").last_hand == ("dead", [0, 0])


@pytest.mark.parametrize("last_discard_knock", [False, True])
def test_a_hand_in_which_both_only_take_discards_ends(last_discard_knock):
    playing, turns = dealt(FIRST, SECOND, "Th", last_discard_knock=last_discard_knock), 0
    while (seat := playing.table.turn) and turns <= MOST_TURNS:
        playing.play(f"{seat} take")
        thrown = next(c for c in playing.game.view(seat).cards if c != playing.table.just_taken)
        playing.play(f"{seat} discard {thrown}")
        turns += 1
    assert (turns, playing.last_hand) == (200, ("dead", [0, 0]))


@pytest.mark.parametrize(
    ("upcard", "options", "limit", "multiplier"),
    [
        ("5d", {}, 5, 1),
        ("5s", {}, 5, 2),
        ("5s", {"spades_double": False}, 5, 1),
        ("5s", {"oklahoma": "off"}, 10, 2),
        ("Kh", {}, 10, 1),
        ("Kh", {"knock_limit": 7}, 7, 1),
        ("Ah", {}, 0, 1),
        ("Ah", {"oklahoma": "ace_one"}, 1, 1),
        ("Jk", {"jokers": 1, "joker_value": 2}, 10, 1),
    ],
)
def test_every_viewer_sees_the_limit_and_doubling_that_the_first_upcard_sets(
    upcard, options, limit, multiplier
):
    playing = dealt(FIRST, SECOND, upcard, base="oklahoma", **options)
    playing.play("1 take", "1 discard Kd")
    for viewer in (1, 2, None):
        hand = playing.game.view(viewer).table.hand
        assert (hand.knock_limit, hand.multiplier) == (limit, multiplier)


def test_oklahoma_refuses_a_knock_above_the_upcard_and_spades_double_the_bonus_too():
    playing = dealt(FIRST, SECOND, "As", "Kc", base="oklahoma").play("1 pass", "2 pass", "1 draw")
    assert "only gin" in refusal(playing, "1 knock Kd").message
    gin = dealt(FIRST.replace("3d", "Tc"), SECOND, "As", "Kc", base="oklahoma")
    assert gin.play("1 pass", "2 pass", "1 draw", "1 knock Kd").last_hand == ("gin", [94, 0])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("1 knock 3d", "OVER_KNOCK_LIMIT"),
        ("1 knock Kd: 4h 5h 6h", "OVER_KNOCK_LIMIT"),
        ("1 knock Kd: 4h 5h 6h / 9s 9c 9d / Jc Qc Kc 3d", "BAD_MELD"),
        ("1 knock Kc: 4h 5h 6h / 9s 9c 9d / Jc Qc Kc", "BAD_MELD"),
        ("1 knock Kd: 4h 5h 6h 7h / 9s 9c 9d / Jc Qc Kc", "CARD_NOT_HELD"),
        ("1 knock Qs", "CARD_NOT_HELD"),
        ("1 biggin", "NO_BIG_GIN"),
        ("2 knock Qs", "NOT_YOUR_TURN"),
    ],
)
def test_a_refused_knock_loses_no_card(move, reason):
    playing = after_draw(f"{FIRST} Kc", SECOND)
    assert refusal(playing, move).reason == reason
    assert sorted(playing.game.view(1).cards) == sorted(cards(f"{FIRST} Kc"))
    assert playing.play("1 knock Kd").last_hand == ("knock", [19, 0])


def test_no_move_is_accepted_after_the_game():
    playing = after_draw(f"{FIRST} Kc", SECOND, game_target=19).play("1 knock Kd")
    for move in ("2 draw", "1 pass", "2 resign"):
        with pytest.raises(IllegalMove, match="The game is over"):
            playing.play(move)
