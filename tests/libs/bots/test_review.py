"""The review: its verdicts and reasons, what it may not know, and its luck."""

import random
import re

import numpy as np
import pytest

from ginrummy_bots.easy import easy
from ginrummy_bots.hard import hard
from ginrummy_bots.learned.arrays import count
from ginrummy_bots.learned.observations import observations_of
from ginrummy_bots.learned.policy import policy_for
from ginrummy_bots.learned.solver import deadwood
from ginrummy_bots.medium import medium
from ginrummy_bots.review import review_match
from ginrummy_bots.review.caveats import caveats_for
from ginrummy_bots.review.judging import judge, ranked
from ginrummy_bots.review.luck import luck_in
from ginrummy_bots.review.replaying import replay_by_hand
from ginrummy_bots.review.rollouts import compare
from ginrummy_bots.review.sampling import sample_worlds
from ginrummy_rules import BigGin, Discard, Knock, Pass, Take, choices, legal_moves, preset
from ginrummy_rules.cards import held_of, pack
from ginrummy_rules.events import Dealt
from ginrummy_rules.play.commands import EnterScore, Play
from ginrummy_rules.play.game import play_from_event
from ginrummy_rules.seats import Pair
from tests.support.cards import card, cards, rest_of_pack
from tests.support.positions import (
    after_draw,
    dealt,
    every_position,
    played_match,
    record_of,
    seated,
    shuffled,
)

RUBBISH = "2c 3d 8c Td Qh Ks 5s 7d Jh Ah"
POLICY = policy_for(preset())


def view_of(playing):
    return playing.game.view(playing.table.turn)


def mistake(playing, move):
    found = judge(view_of(playing), move).mistake
    assert found.loss.points > found.loss.margin
    return found


def test_breaking_a_meld_is_a_mistake():
    found = mistake(after_draw("4h 5h 6h 9s 9c 9d Jc 2d 4s Ac Kd", RUBBISH), Discard(card("9s")))
    assert found.reason.startswith("Discarding 9s breaks 9c 9d 9s and leaves 45 deadwood, where")


def test_refusing_a_meld_is_a_mistake():
    found = mistake(dealt("4h 5h 6h 9s 9c Jc 2d 4s Ac Kd", RUBBISH, upcard="9d"), Pass())
    assert found.better == Take()
    assert re.fullmatch(
        "Taking 9d and discarding (Jc|Kd) makes 9c 9d 9s and saves 28 deadwood.", found.reason
    )


def test_taking_a_useless_card_is_a_mistake():
    found = mistake(dealt("4h 5h 6h 9s 9c 9d 2d 2s 3s Ac", RUBBISH, upcard="Kd"), Take())
    assert found.reason.startswith(
        "Taking Kd and discarding 3s makes no meld and saves no deadwood,"
    )


def test_passing_up_gin_is_a_mistake():
    found = mistake(after_draw("4h 5h 6h 7h 9s 9c 9d Jc Qc Kd Kc", RUBBISH), Discard(card("Kd")))
    assert found.better == Knock(card("Kd"))
    assert "is gin" in found.reason


def test_gin_instead_of_big_gin_loses_the_difference_of_the_bonuses():
    hand = "4h 5h 6h 7h 9s 9c 9d 9h Jc Qc Kc"
    playing = after_draw(hand, RUBBISH, base="standard", game_target=1000)
    found = mistake(playing, Knock(card("9h")))
    assert (found.better, found.loss.points) == (BigGin(), pytest.approx(31 - 25, abs=1))
    assert judge(view_of(playing), BigGin()).mistake is None


@pytest.fixture(scope="module")
def late():
    """Late in a hand between patient players, with a knock open on 7 deadwood or more."""
    for seed in range(200):
        playing = shuffled(preset("eaai"), random.Random(seed))
        while not playing.table.score.hands:
            view = view_of(playing)
            move, deadwood, *_ = choices(view)[0]
            if isinstance(move, Knock) and deadwood >= 7 and 6 <= view.table.stock_count <= 10:
                return view, move
            playing.do(Play(view.seat, medium(view)))
    pytest.fail("No such hand was dealt.")


def test_a_late_knock_with_much_deadwood_is_a_mistake_for_the_risk_of_an_undercut(late):
    assert "is undercut about" in judge(*late).mistake.reason


def test_letting_the_hand_die_when_the_last_discard_makes_gin_is_a_mistake():
    hand = "4h 5h 6h 7h 9s 9c 9d Jc Qc 2d"
    playing = dealt(
        hand, RUBBISH, first_draw="stock", last_discard_knock=True, bottom="Kc As Ac", dealer=2
    )
    while playing.table.phase != "last_discard":
        playing.draw_and_throw()
    assert mistake(playing, Pass()).reason == "Taking Kc and discarding 2d is gin."
    assert hard(view_of(playing)) == Take()
    assert mistake(playing.play("1 take"), Knock(card("7h"))).better == Knock(card("2d"))


def test_the_alternatives_are_the_legal_moves_and_hards_is_first():
    for seed in range(36):
        for view in list(map(view_of, every_position(seed)))[::-3]:
            moves = legal_moves(view)
            if len(moves) > 1:
                alternatives = ranked(policy_for(view.rules), view)
                assert sorted(map(repr, moves)) == sorted(repr(a.move) for a in alternatives)
                behind = {each.move: each.behind for each in alternatives}
                assert list(behind.values()) == sorted(behind.values())
                assert behind[hard(view)] == 0


def test_sampled_worlds_agree_with_all_that_the_player_saw():
    playing = dealt("4h 5h 6h 9s 9c Jc 2d 4s Ac Jk", RUBBISH, upcard="Kd", base="jokers")
    view = view_of(playing.play("1 pass", "2 take", "2 discard Td"))
    worlds = sample_worlds(POLICY, observations_of([view]), 10, 50, np.random.default_rng(1))
    seen = view.holding.held + held_of(view.table.pile)
    for theirs, stock in zip(worlds.theirs.tolist(), worlds.stock.tolist(), strict=True):
        assert theirs >> card("Kd") & 1
        assert seen + theirs + held_of(stock) == held_of(pack(2))
    assert set(count(worlds.theirs)) == {10}
    assert len(set(worlds.theirs)) > 40


def test_a_sampled_opponent_has_improved_by_late_in_the_hand(late):
    def typical(view):
        observations = observations_of([view])
        worlds = sample_worlds(POLICY, observations, 10, 60, np.random.default_rng(1))
        return deadwood(POLICY.solve(worlds.theirs).kept).mean()

    early = after_draw("4h 5h 6h 9s 9c 9d Jc Qc Kc Ts 2s", RUBBISH)
    assert typical(late[0]) < 20 < 45 < typical(view_of(early))


def test_short_rollouts_agree_with_the_ones_that_they_stand_in_for(late):
    view, knock = late
    (short,), (full,) = (
        compare(POLICY, view, [Discard(knock.card)], 150, turns, np.random.default_rng(1))
        for turns in (1, None)
    )
    assert np.count_nonzero(short.points) < np.count_nonzero(full.points)
    assert short.worth.mean() == pytest.approx(full.worth.mean(), abs=7)


def test_no_verdict_changes_with_the_cards_that_the_player_could_not_see():
    """The same moves are made twice, with the other hand and the undrawn stock all changed."""
    mine, reviews = "4h 5h 6h 9s 9c 9d Jc 2d 4s Ac", []
    moves = ["1 pass", "2 pass", "1 draw", "1 discard 9s", "2 draw", "2 discard 7h", "1 draw"]
    for theirs, their_draw in [(RUBBISH, "7h"), ("7h As 2s 3s Ts Js Qs Kc Kh 5c", "8d")]:
        stock = f"Kd {their_draw} 6d"
        playing = dealt(mine, theirs, upcard="Qd", stock=stock).play(*moves, "1 discard Ac")
        reviews.append(review_match(record_of(playing), seat=1, jobs=1))
    first, second = reviews
    assert first.decisions == second.decisions
    assert len(first.mistakes) >= 2
    assert first.hands[0].luck != second.hands[0].luck


def test_a_verdict_does_not_depend_on_the_games_secret():
    playing = after_draw("4h 5h 6h 9s 9c 9d Jc 2d 4s Ac Kd", RUBBISH)
    view, move = view_of(playing), Discard(card("9s"))
    setting = view.table.setting._replace(game_id="other", commitment=b"other")
    assert judge(view, move) == judge(
        view._replace(table=view.table._replace(setting=setting)), move
    )


def luck_of(playing):
    return luck_in(replay_by_hand(playing.events)[0])[0]


def test_the_luck_of_a_deal_changes_sign_with_the_hands():
    good = "4h 5h 6h 9s 9c 9d Jc Qc 2d As"
    one, two = luck_of(dealt(good, RUBBISH, "6d")), luck_of(dealt(RUBBISH, good, "6d"))
    assert one.deal == pytest.approx(-two.deal, abs=0.02)
    assert one.deal > 15


def test_the_luck_of_a_draw_averages_exactly_zero_over_the_stock():
    hand = "4h 5h 6h 7h 9s 9c 9d Jc Qc 2d"
    stock = rest_of_pack(cards(f"{hand} {RUBBISH}"), preset())
    lucks = {each: luck_of(after_draw(f"{hand} {each}", RUBBISH)).draws for each in stock}
    assert sum(lucks.values()) / len(stock) == pytest.approx(0, abs=0.02)
    assert set(sorted(lucks, key=lucks.get)[-2:]) == set(cards("Tc Kc"))


@pytest.fixture(scope="module")
def record():
    return played_match(preset("eaai", game_target=5), 3, easy)


@pytest.fixture(scope="module")
def review(record):
    return review_match(record, jobs=2)


def test_each_decision_points_at_its_event(record, review):
    assert review.mistakes
    for decision in review.decisions:
        seat, move = play_from_event(record.games[0][decision.event])
        assert (seat, type(move)) == (decision.seat, type(decision.played))
        assert review.decision_at(1, decision.event) == decision
    for decision in review.mistakes:
        assert decision.alternative(decision.played).behind == decision.mistake.loss.points
        assert decision.alternatives[0].move == decision.mistake.better
    assert review.decision_at(1, 0) is None


def test_a_part_is_reviewed_as_in_the_whole_and_on_any_number_of_cores(record, review):
    heard = []
    part = review_match(record, seat=2, hand=1, jobs=1, progress=lambda *told: heard.append(told))
    first = review.hands[0]
    assert part.hands == (first._replace(decisions=part.decisions),)
    assert part.decisions == tuple(each for each in first.decisions if each.seat == 2)
    assert heard == [(done + 1, len(heard)) for done in range(len(part.decisions) + 1)]


def test_the_summaries_add_up(record, review):
    one, two = review.summary(1), review.summary(2)
    first, second = record.sheet.totals
    assert (one.result, two.result) == (first - second, second - first)
    assert one.luck.total == pytest.approx(-two.luck.total)
    assert one.luck.total + one.play == pytest.approx(one.result)
    assert review.of_seat(2).summary(2) == two
    for summary in (one, two):
        losses = [each.mistake.loss.points for each in review.mistakes if each.seat == summary.seat]
        assert summary.lost_a_hand.points == pytest.approx(sum(losses) / len(review.hands))
        assert [each.mistake.loss.points for each in summary.worst] == sorted(losses)[::-1][:3]


def test_the_chances_run_from_the_deal_to_the_winner(record, review):
    first, *between, last = review.chances
    assert isinstance(record.games[0][first.event], Dealt)
    assert all(0 < each.chance < 1 for each in (first, *between))
    assert last.of(record.sheet.winner) == 1


def test_progress_can_stop_a_review(record):
    def stop(done, total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        review_match(record, jobs=1, progress=stop)


def test_hands_that_are_only_points_move_the_chances_and_nothing_else():
    found = review_match(
        record_of(seated(preset()).do(EnterScore(Pair(0, 60)), EnterScore(Pair(0, 45))))
    )
    assert found.caveats == ("2 hands have no cards in the record, so nothing there is judged.",)
    assert found.summary(1)[1:4] == (0, 0, 0)
    assert 0.5 > found.chances[0].chance > found.chances[1].chance == 0


def test_hands_that_start_with_an_extra_card_are_judged_from_the_first_discard():
    record = played_match(preset(first_draw="eleven", game_target=1), 1)
    first = review_match(record, hand=1, jobs=1).hands[0]
    assert (len(first.decisions[0].cards), first.decisions[0].upcard) == (11, None)
    assert first.luck.deal and first.luck.draws


@pytest.mark.parametrize(
    "option", [{"mixed_suit_runs": True}, {"ace_runs": "high"}, {"ace_value": 11}]
)
def test_other_runs_and_aces_are_judged_with_a_caveat(option):
    found = review_match(played_match(preset(**option, game_target=1), 1, hard), jobs=1)
    assert found.decisions and found.hands[0].luck
    assert next(iter(option)) in found.caveats[0]


@pytest.mark.parametrize(
    "options",
    [
        {"hand_size": 7},
        {"jokers": 1},
        {"gin_bonus": 200},
        {"big_gin_bonus": 200},
        {"columns": 3},
        {"match_target": 500},
        {"defence": "manual"},
    ],
)
def test_an_option_that_is_judged_less_well_is_named(options):
    assert caveats_for(preset("standard"), 0) == ()
    (caveat,) = caveats_for(preset("standard", **options), 0)
    assert next(iter(options)) in caveat


def test_any_move_under_any_options_can_be_judged(monkeypatch):
    monkeypatch.setattr("ginrummy_bots.review.judging.SAMPLES", 16)
    monkeypatch.setattr("ginrummy_bots.review.sampling._SWAPS", 4)
    chance, tried = random.Random(1), {}
    for seed in range(24):
        for playing in every_position(seed):
            view = view_of(playing)
            if len(moves := legal_moves(view)) > 1:
                move = chance.choice(moves)
                tried[view.phase, type(move), bool(view.rules.jokers)] = view, move
    assert {"offer", "draw", "discard"} <= {phase for phase, _, _ in tried}
    for view, move in tried.values():
        alternatives, found = judge(view, move)
        assert found is None or (found.better == alternatives[0].move != move and found.reason)
