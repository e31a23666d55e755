"""Knocks, defences and their scores, with the faults that other gin programs are known for."""

import pytest

from ginrummy_rules import BigGin, Knock, Show, choices, preset
from ginrummy_rules.events import Dealt
from ginrummy_rules.melds import checked_meld
from ginrummy_rules.play.projection import project
from tests.support.cards import card, cards, melds
from tests.support.positions import after_draw, refusal

KNOCKER = "4h 5h 6h 2s 2c 2d Jc Qc Kc 3d Kd"
LOOSE = "Ac 3s 5d 7c 8s 9d Td Jh Qs Kh"


def defence(playing):
    return playing.table.setting.showdown.defence.defence


def laid_off(playing):
    """Each card laid off, with the first card of the meld that it went on."""
    shown = playing.table.setting.showdown.knock.shown.melds
    return {str(each): str(shown[onto][0]) for each, onto in defence(playing).layoffs}


def test_a_run_grows_at_both_ends_as_cards_are_laid_off():
    playing = after_draw(KNOCKER, "7h 8h Tc 9c 3h Ad 5s 6d Qs Ks").play("1 knock Kd")
    assert laid_off(playing) == {"3h": "4h", "7h": "4h", "8h": "4h", "Tc": "Jc", "9c": "Jc"}
    assert playing.last_hand == ("knock", [29, 0])


def test_a_card_that_fits_a_set_and_a_run_goes_where_another_can_follow_it():
    knocker, defender = "7s 7c 7d 4h 5h 6h Jc Qc Kc 3d Kd", "7h 8h Ac 2d 3s 5c 9d Ts Jd Qh"
    playing = after_draw(knocker, defender).play("1 knock Kd")
    assert laid_off(playing) == {"7h": "4h", "8h": "4h"}


def test_the_best_defence_breaks_a_meld_to_lay_off_more():
    playing = after_draw(KNOCKER, "7h 7c 7d 8h 9s 5d 6d As 3c 4s").play("1 knock Kd")
    assert (defence(playing).deadwood, playing.last_hand) == (24, ("knock", [21, 0]))
    assert (defence(playing).melds, set(laid_off(playing))) == (melds("5d 6d 7d"), {"7h", "8h"})


def test_nothing_goes_on_the_knockers_deadwood_or_on_a_set_of_four():
    playing = after_draw(
        "2s 2c 2d 2h Jc Qc Kc Tc As Ad Kd", "Ah 3s 5d 7c 8s 9d Td Jh Qs Kh", jokers=1
    ).play("1 knock Kd")
    assert laid_off(playing) == {}
    full = after_draw("2s 2c 2d 2h 5s 5c 5d 5h As Ad Kd", LOOSE.replace("5d", "Jk"), jokers=1)
    assert laid_off(full.play("1 knock Kd")) == {}


def test_one_card_never_serves_two_melds():
    playing = after_draw("5h 6h 7h 7c 7d 2s 3s 4s As 5s Kd", LOOSE.replace("3s 5d 7c", "3c 5d 8c"))
    assert not any(isinstance(move, Knock) for move in playing.legal())
    refused = refusal(playing, "1 knock Kd: 5h 6h 7h / 7h 7c 7d / As 2s 3s 4s 5s")
    assert refused.message == "7h is used twice; a card serves one meld."


def test_gin_is_found_where_sets_and_runs_overlap():
    playing = after_draw("4s 5s 6s 3c 4c 5c 6d 3h 4h 5h 6h", LOOSE)
    assert choices(playing.game.view(1))[0][:2] == (Knock(card("6d")), 0)
    assert playing.play("1 knock 6d").last_hand == ("gin", [25 + 73, 0])


def test_the_knock_discards_are_exactly_those_within_the_limit():
    moves = after_draw(KNOCKER, LOOSE, knock_limit=10).legal()
    assert {move.card for move in moves if isinstance(move, Knock)} == set(cards("3d Kd"))


def test_the_knocker_may_show_worse_melds_to_shut_out_a_lay_off():
    knocker, defender = "2h 3h 4h 5h 9s 9c 9d Jc Qc Kc Kd", "6h 7h Ac 3s 5d 8s Td Jh Qs Ks"
    chosen = after_draw(knocker, defender, layoffs="always")
    chosen.play("1 knock Kd: 2h 3h 4h / 9s 9c 9d / Jc Qc Kc")
    assert (laid_off(chosen), chosen.last_hand) == ({}, ("knock", [70 - 5, 0]))


@pytest.mark.parametrize(
    ("layoffs", "after_knock", "after_gin"),
    [("never", False, False), ("except_gin", True, False), ("always", True, True)],
)
def test_when_cards_may_be_laid_off(layoffs, after_knock, after_gin):
    defender = LOOSE.replace("7c", "7h")
    for knocker, allowed in ((KNOCKER, after_knock), (KNOCKER.replace("3d", "3h"), after_gin)):
        playing = after_draw(knocker, defender, layoffs=layoffs).play("1 knock Kd")
        assert bool(laid_off(playing)) == allowed


@pytest.mark.parametrize(
    ("last", "tie", "result"),
    [
        ("4c", "push", ("knock", [1, 0])),
        ("3c", "push", ("push", [0, 0])),
        ("3c", "undercut", ("undercut", [0, 25])),
        ("Ac", "push", ("undercut", [0, 27])),
    ],
)
def test_a_knock_wins_ties_or_is_undercut(last, tie, result):
    playing = after_draw(KNOCKER, f"7s 8s 9s 7d 8d 9d Th Jh Qh {last}", tie=tie)
    assert playing.play("1 knock Kd").last_hand == result


def test_gin_cannot_be_undercut():
    playing = after_draw(
        KNOCKER.replace("3d", "3h"), "7s 8s 9s 7d 8d 9d Th Jh Qh Kh", tie="undercut"
    )
    assert playing.play("1 knock Kd").last_hand == ("gin", [25, 0])


def test_big_gin_needs_its_bonus_and_every_card():
    hand = "3h 4h 5h 6h 2s 2c 2d Tc Jc Qc Kc"
    assert BigGin() not in after_draw(hand, LOOSE).legal()
    playing = after_draw(hand, LOOSE, base="standard").play("1 biggin")
    assert (playing.last_hand, playing.table.pile) == (("big_gin", [31 + 73, 0]), ())
    assert refusal(after_draw(KNOCKER, LOOSE, base="standard"), "1 biggin").reason == "NO_BIG_GIN"


def test_a_loose_joker_that_counts_nothing_allows_gin_but_not_big_gin():
    hand, rules = "2s 2c 2d 2h 6s 6c 6d 6h Jk Jk Kd", {"jokers": 2, "joker_value": 0}
    playing = after_draw(hand, LOOSE, base="standard", **rules)
    assert playing.play("1 knock Kd: 2s 2c 2d 2h / 6s 6c 6d 6h").last_hand[0] == "gin"
    playing = after_draw("2s 2c 2d 2h 6s 6c 6d 6h 4c 4d Jk", LOOSE, base="standard", **rules)
    assert refusal(playing, "1 biggin: 2s 2c 2d 2h / 6s 6c 6d 6h").reason == "NO_BIG_GIN"


@pytest.mark.parametrize(("run", "fits"), [("Jk 5h 6h", {"3h", "7h"}), ("5h 6h Jk", {"8h"})])
def test_a_jokers_place_in_a_run_decides_what_can_be_laid_off(run, fits):
    playing = after_draw(KNOCKER.replace("4h", "Jk"), "3h 7h 8h Ac 5d 8s Td Js Qs Kh", jokers=1)
    playing.play(f"1 knock Kd: {run} / 2s 2c 2d / Jc Qc Kc")
    assert set(laid_off(playing)) == fits | {"8h"}


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("4h 5h", "at least three cards"),
        ("Qh Kh Ah", "ace is low"),
        ("4h 5h 7h", "in sequence"),
        ("4h 5c 6h", "a run of one suit"),
        ("4h Jk Jk", "two cards that are not jokers"),
        ("4c 4d 4h 4s Jk", "at most four"),
        ("Qh Kh Jk", "stops at the ace and at the king"),
        ("Jk Ah 2h", "stops at the ace and at the king"),
        ("6h Jk 4h", "lowest first"),
    ],
)
def test_what_is_no_meld_is_refused_with_the_reason(written, why):
    with pytest.raises(ValueError, match=why):
        checked_meld(cards(written), preset("jokers"))


class TestManualDefence:
    DEFENDER = "7h 8h 2h 7s 8s 9s Ad 5c 6d Qs"

    def knocked(self, **options):
        return after_draw(KNOCKER, self.DEFENDER, defence="manual", **options).play("1 knock Kd")

    def test_everyone_sees_the_knockers_melds_and_nobody_the_defenders_cards(self):
        playing = self.knocked()
        for viewer in (1, 2, None):
            showdown = playing.game.view(viewer).table.setting.showdown
            assert showdown.knock.shown.melds == melds("2c 2d 2s / 4h 5h 6h / Jc Qc Kc")
            assert showdown.defence is None
        for viewer in (1, None):
            updates = [project(event, viewer) for event in playing.events]
            seen = repr((playing.game.view(viewer).table[1:], playing.game.view(viewer).cards))
            seen += repr(updates[updates.index(next(u for u in updates if type(u) is Dealt)) :])
            assert not [each for each in self.DEFENDER.split() if each in seen]

    def test_the_defender_may_ask_for_the_best(self):
        playing = self.knocked()
        assert playing.legal() == [Show()]
        assert playing.play("2 show").last_hand == ("knock", [22 - 3, 0])

    @pytest.mark.parametrize(
        ("show", "deadwood"),
        [("show:", 63), ("show: 7s 8s 9s", 39), ("show: | 8h 7h", 48), ("show: 9s7s8s | 2h", 37)],
    )
    def test_what_the_defender_misses_counts(self, show, deadwood):
        assert self.knocked().play(f"2 {show}").last_hand == ("knock", [deadwood - 3, 0])

    @pytest.mark.parametrize(
        ("show", "options", "reason"),
        [
            ("show: | 8h", {}, "BAD_LAYOFF"),
            ("show: | 7h", {"layoffs": "never"}, "BAD_LAYOFF"),
            ("show: | 7h 7h", {}, "BAD_MELD"),
            ("show: | 3h", {}, "CARD_NOT_HELD"),
            ("show: 7s 8s Qs", {}, "BAD_MELD"),
            ("draw", {}, "WRONG_PHASE"),
        ],
    )
    def test_a_wrong_defence_is_refused(self, show, options, reason):
        assert refusal(self.knocked(**options), f"2 {show}").reason == reason
