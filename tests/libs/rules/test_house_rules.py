"""High aces, an extra first card, extra boxes, and matches of a set length."""

import pytest

from ginrummy_rules import Discard, HandScore, IllegalMove, Knock, Pair, preset
from ginrummy_rules.cards import spell
from ginrummy_rules.events import Dealt
from ginrummy_rules.melds import checked_meld
from ginrummy_rules.play.commands import EnterScore
from ginrummy_rules.play.projection import project
from ginrummy_rules.record import read_record, write_record
from ginrummy_rules.record.pad import Pad
from ginrummy_wire.scores import read_hand_score, write_hand_score
from tests.support.cards import card, cards
from tests.support.positions import dealt, record_of, refusal

RUBBISH = "2c 3d 8c Td Qd Ks 5s 7d Jh 6c"
GIN = "4h 5h 6h 7h 9s 9c 9d Jc Qc Kc"


@pytest.mark.parametrize(
    ("typed", "written", "allowed"),
    [
        ("3h Ah 2h", "Ah 2h 3h", ["low", "high", "corner"]),
        ("Ah Qh Kh", "Qh Kh Ah", ["high", "corner"]),
        ("Ah 2h Qh Kh", "Qh Kh Ah 2h", ["corner"]),
        ("Ah 2h Qh", "", []),
        ("Kh Ah 3h", "", []),
    ],
)
@pytest.mark.parametrize("ace_runs", ["low", "high", "corner"])
def test_a_run_through_the_ace_is_put_in_its_order_or_refused(typed, written, allowed, ace_runs):
    if ace_runs in allowed:
        assert spell(checked_meld(cards(typed), preset(ace_runs=ace_runs))) == written
    else:
        with pytest.raises(IllegalMove, match="is not a meld"):
            checked_meld(cards(typed), preset(ace_runs=ace_runs))


@pytest.mark.parametrize(("oklahoma", "limit"), [("ace_one", 1), ("ace_gin", 0)])
def test_an_ace_turned_up_counts_as_ever(oklahoma, limit):
    playing = dealt(GIN, RUBBISH, upcard="Ad", base="corner", oklahoma=oklahoma)
    assert playing.table.hand.knock_limit == limit


def test_the_player_with_the_extra_card_starts_by_discarding_or_knocking():
    playing = dealt(f"{GIN} Kd", RUBBISH, first_draw="eleven")
    assert {type(move) for move in playing.legal()} == {Discard, Knock}
    assert (playing.table.stock_count, playing.game.view(1).drawn) == (31, None)
    assert refusal(playing, "1 draw").reason == "WRONG_PHASE"
    deal = next(event for event in playing.events if isinstance(event, Dealt))
    assert card("Kd") not in sum(project(deal, 2).hands, ())
    assert playing.play("1 knock Kd").last_hand[0] == "gin"
    assert read_record(write_record(record_of(playing))).games == (tuple(playing.events),)


@pytest.mark.parametrize(
    ("options", "said"),
    [({"first_draw": "eleven", "dealer": 1}, "Seat 1 deals"), ({}, 'first_draw = "eleven"')],
)
def test_an_extra_card_in_the_wrong_hand_or_the_wrong_rules_is_explained(options, said):
    with pytest.raises(IllegalMove, match=said):
        dealt(f"{GIN} Kd", RUBBISH, **options)


@pytest.mark.parametrize(("upcard", "paid"), [("Ts", 100), ("Th", 50)])
def test_a_spade_doubles_extra_boxes_and_not_the_hands_own(upcard, paid):
    playing = dealt(GIN, RUBBISH, upcard, "Kd", base="oklahoma", gin_boxes=2, game_target=50)
    (game,) = record_of(playing.play("1 pass", "2 pass", "1 draw", "1 knock Kd")).sheet.games
    boxes = {bonus.kind: bonus.points for bonus in game.bonuses if "box" in bonus.kind}
    assert boxes == {"box": 25, "extra_box": paid}
    assert read_hand_score(write_hand_score(game.hands[0])).boxes_doubled == (paid == 100)


def test_a_hand_with_doubled_boxes_is_still_three_values_but_differs_from_one_without():
    plain = HandScore("gin", Pair(60, 0), (0,))
    doubled = plain.with_boxes_doubled(True)
    assert tuple(doubled) == tuple(plain) and len({plain, doubled}) == 2
    assert (plain == doubled, plain != doubled) == (False, True)


def test_a_match_of_set_length_goes_on_while_its_totals_are_equal():
    pad = Pad(preset(match_games=2))
    for points in ((100, 0), (0, 100), (0, 101)):
        assert pad.sheet.status == "unfinished"
        pad.add(EnterScore(Pair(*points)))
    assert (pad.sheet.totals, pad.sheet.winner) == ((325, 651), 2)
