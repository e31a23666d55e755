"""From hand to hand and game to game: dealers, bonuses, winners, forfeits and aborts."""

import random

import pytest

from ginrummy_rules import Join, Resign, preset
from ginrummy_rules.events import Dealt
from ginrummy_rules.play.commands import EnterScore, Halt, Play, Timeout
from ginrummy_rules.play.shuffle import layout_of
from ginrummy_rules.seats import Pair
from tests.support.positions import (
    Playing,
    after_draw,
    casual_move,
    record_of,
    seated,
    shuffled,
)


def scored(rules, *hands):
    return seated(rules).do(*(EnterScore(Pair(*points)) for points in hands))


def result(*games):
    sheet = record_of(*games).sheet
    return sheet.status, sheet.totals, sheet.winner


@pytest.mark.parametrize(
    ("rule", "points", "dealer"),
    [
        ("alternate", (5, 0), 2),
        ("alternate", (0, 5), 2),
        ("loser", (5, 0), 2),
        ("loser", (0, 5), 1),
        ("winner", (5, 0), 1),
        ("winner", (0, 5), 2),
        *((rule, (0, 0), 1) for rule in ("alternate", "loser", "winner")),
    ],
)
def test_who_deals_after_seat_1(rule, points, dealer):
    playing = seated(preset(next_dealer=rule)).do(EnterScore(Pair(*points), dealer=1))
    assert playing.table.setting.next_dealer == dealer


def test_a_new_hand_keeps_no_card_from_the_last():
    chance, rules = random.Random(1), preset(game_target=1000)
    playing = shuffled(rules, chance)
    for number in (2, 3, 4):
        playing.do(casual_move(playing.game, chance))
        while not isinstance(playing.events[-1], Dealt):
            playing.do(casual_move(playing.game, chance))
        game, (hands, upcard, stock) = playing.game, layout_of(playing.game.seed, number, rules)
        assert [list(game.view(seat).cards) for seat in (1, 2)] == list(map(sorted, hands))
        assert (game.table.pile, game.stock, game.table.history) == ((upcard,), stock, ())
        assert [game.view(seat).holding.draws for seat in (1, 2)] == [(), ()]


def test_an_undercut_that_ends_the_game_pays_the_game_bonus_to_the_defender():
    playing = after_draw(
        "4h 5h 6h 2s 2c 2d Jc Qc Kc 3d Kd", "7s 8s 9s 7d 8d 9d Th Jh Qh Ac", game_target=27
    )
    (game,) = record_of(playing.play("1 knock Kd")).sheet.games
    assert [bonus[:3] for bonus in game.bonuses] == [
        ("game", 2, 100),
        ("box", 2, 25),
        ("shutout", 2, 100),
    ]
    assert (game.totals, game.winner) == ((0, 252), 2)


def test_bonuses_never_count_toward_the_target():
    assert result(scored(preset(), *[(11, 0)] * 9)) == ("unfinished", None, None)


@pytest.mark.parametrize(("rule", "winner"), [("tally", 2), ("target", 1)])
def test_the_higher_total_need_not_be_the_player_who_reached_the_target(rule, winner):
    hands = [(50, 0), *[(0, 13)] * 6, (0, 12), (50, 0)]
    assert result(scored(preset(winner=rule), *hands)) == ("finished", (250, 265), winner)


def test_equal_totals_go_to_whoever_reached_the_target():
    hands = [(50, 0), *[(0, 10)] * 6, (0, 15), (50, 0)]
    assert result(scored(preset(), *hands)) == ("finished", (250, 250), 1)


@pytest.mark.parametrize(
    ("options", "hands", "totals"),
    [
        ({"shutout_bonus": 70}, [(60, 0), (0, 0), (45, 0)], (175, 0)),
        ({"shutout_bonus": 70}, [(60, 0), (0, 1), (45, 0)], (105, 1)),
        ({"shutout_doubles": True}, [(60, 0), (45, 0)], (210, 0)),
        ({"shutout_doubles": True, "shutout_at": 50}, [(60, 0), (0, 1), (45, 0)], (210, 1)),
        ({"shutout_bonus": 70, "shutout_at": 50}, [(60, 0), (0, 100)], (130, 100)),
        ({"shutout_bonus": 70, "shutout_at": 500}, [(100, 0)], (170, 0)),
    ],
)
def test_shutouts(options, hands, totals):
    assert result(scored(preset("eaai", **options), *hands))[1] == totals


def test_hollywood_enters_each_win_in_one_more_column_and_skips_closed_ones():
    hands = [(10, 0), (0, 5), (90, 0), (0, 7), (20, 0), (80, 0)]
    playing = scored(preset("eaai", columns=3), *hands)
    entered = [hand.columns for hand in playing.table.score.hands]
    assert entered == [(0,), (0,), (0, 1), (1,), (1, 2), (2,)]
    assert result(playing) == ("finished", (100 + 110 + 100, 12), 1)


def test_a_match_goes_on_while_the_totals_are_equal():
    rules = preset("eaai", match_target=150, match_bonus=7)
    games = [scored(rules, (0, 60), (100, 0)), scored(rules, (60, 0), (0, 100))]
    assert result(*games) == ("unfinished", None, None)
    assert result(*games, scored(rules, (0, 100))) == ("finished", (160, 267), 2)


def test_a_forfeit_loses_whatever_the_totals_and_boxes_and_earned_shutouts_stand():
    rules = preset(game_target=500, shutout_at=100, match_bonus=7)
    playing = scored(rules, (200, 0), (200, 0)).do(Play(1, Resign()))
    assert result(playing) == ("forfeited", (400 + 50 + 100, 100 + 7), 2)


def test_a_forfeit_pays_the_game_bonus_of_each_open_column():
    playing = scored(preset("eaai", columns=3, game_bonus=10), (100, 0)).do(Play(1, Resign()))
    assert result(playing) == ("forfeited", (110, 20), 2)


def test_once_cards_are_seen_leaving_is_a_forfeit():
    playing = shuffled(preset(), random.Random(1))
    waiting = playing.table.turn
    assert result(playing.do(Timeout()))[::2] == ("forfeited", 3 - waiting)
    assert result(shuffled(preset(), random.Random(1)).play("2 resign"))[::2] == ("forfeited", 1)


@pytest.mark.parametrize("leaving", [Play(1, Resign()), Timeout(), Halt()])
def test_a_match_left_before_its_first_deal_is_aborted(leaving):
    playing = Playing(preset(), b"s" * 32).do(Play(1, Join()), leaving)
    assert result(playing) == ("aborted", None, None)


def test_not_joining_a_later_game_forfeits_unless_neither_joins():
    rules = preset("eaai", match_target=500)
    first = scored(rules, (0, 100))
    one_came = Playing(rules, b"s" * 32, number=2).do(Play(1, Join()), Timeout())
    assert result(first, one_came) == ("forfeited", (0, 100), 1)
    assert result(first, Playing(rules, b"s" * 32, number=2).do(Timeout()))[0] == "aborted"


def test_a_game_of_a_thousand_hands_is_aborted():
    playing = scored(preset(), *[(0, 0)] * 999)
    assert result(playing)[0] == "unfinished"
    assert result(playing.do(EnterScore(Pair(1, 0)))) == ("aborted", None, None)
