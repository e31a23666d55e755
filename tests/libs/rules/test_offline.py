"""Games with no server: stepping, copying, guessing from a view, and records both ways."""

import copy
import pickle
import random
from collections import Counter

import pytest

from ginrummy_client.verification import check_recorded_deals
from ginrummy_rules import (
    Discard,
    Draw,
    IllegalMove,
    Join,
    Knock,
    Malformed,
    Pass,
    Resign,
    RulesError,
    Show,
    Take,
    legal_moves,
    preset,
)
from ginrummy_rules.cards import pack
from ginrummy_rules.offline import OfflineGame, positions_in
from ginrummy_rules.record import read_record, write_record
from tests.support.cards import card, cards
from tests.support.positions import after_draw, every_position, random_rules, record_of
from tests.support.processes import ROOT


def played_out(game):
    """Each view, with the move that leaves the least deadwood."""
    positions = []
    while game.turn:
        moves = game.legal_moves()
        positions.append((game.view(), Draw() if Draw() in moves else moves[0]))
        game.play(positions[-1][1])
    return positions


def test_a_seed_decides_the_cards_and_no_seed_does_not():
    one, same, *others = (OfflineGame("eaai", seed).view(1) for seed in (7, 7, 8, None, None))
    assert one == same
    assert len({view.cards for view in (one, *others)}) == 4


@pytest.mark.parametrize("seed", range(8))
def test_a_games_record_gives_back_its_views_and_moves(seed):
    rules = random_rules(random.Random(seed), columns=1)
    game = OfflineGame(rules.changed({"knock_limit": 10, "game_target": 20}), seed)
    positions = played_out(game)
    record = read_record(write_record(game.record(("me", "you"))))
    assert list(positions_in(record)) == positions
    assert check_recorded_deals(record, 1).hands == len(game.table.score.hands)
    assert (record.players, record.sheet.winner) == (("me", "you"), game.winner)


def test_a_game_stands_alone_whatever_its_rules_say_of_a_match():
    game = OfflineGame(preset("eaai", game_target=1, match_games=3), 1)
    played_out(game)
    assert read_record(write_record(game.record())).sheet.status == "finished"


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/data/records/*.gin.toml")), ids=str)
def test_every_move_of_a_record_comes_with_its_players_view(path):
    text = path.read_text()
    positions = list(positions_in(read_record(text)))
    assert sum(isinstance(move, Discard) for _, move in positions) == text.count(" discard ")
    for view, move in positions:
        assert view.seat == view.table.turn
        assert move in legal_moves(view) or move == Resign() or move.melds is not None


def test_a_move_keeps_melds_that_the_rules_would_not_have_chosen():
    hands = "4h 5h 6h 7h 7s 7c 7d Jc Qc Kc Kd", "2c 3d 8c Td Qh Ks 5s 9d Jh Ah"
    kept = set()
    for melds in ("4h 5h 6h 7h / 7c 7d 7s", "4h 5h 6h / 7c 7d 7h 7s"):
        playing = after_draw(*hands, defence="manual")
        playing.play(f"1 knock Kd: {melds} / Jc Qc Kc", "2 show")
        _, (_, knock), (_, show) = positions_in(record_of(playing))
        assert show == Show()
        kept.add(knock.melds is not None)
    assert kept == {True, False}


@pytest.mark.parametrize(
    "twin", [OfflineGame.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_its_own_way_with_the_same_cards_to_come(twin):
    game = OfflineGame(preset("eaai", game_target=30), 3)
    game.play(Pass())
    other, before = twin(game), game.view()
    positions = played_out(other)
    assert game.view() == before
    assert played_out(game) == positions
    assert game.record() == other.record()


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Draw(), "Take the upcard or pass"),
        (Take, "is not a move"),
        ("pass", "is not a move"),
        (Join(), "is not a move"),
        (Discard("Kd"), "'Kd' is not a Card"),
        (Knock(card("Kd"), 3), "Melds are tuples of cards"),
        (Show(None, (5,)), "is not a Card"),
    ],
)
def test_a_bad_move_is_explained_and_changes_nothing(move, words):
    game = OfflineGame(seed=1)
    before = game.view()
    with pytest.raises(RulesError, match=words):
        game.play(move)
    assert game.view() == before


@pytest.mark.parametrize("kind", [list, set, iter])
def test_melds_may_come_in_any_collection(kind):
    hands = "4h 5h 6h 7h 7s 7c 7d Jc Qc Kd Kc", "2c 3c 4c Td Qh Ks 5s 9d Jh Ah"
    playing = after_draw(*hands, defence="manual").play("1 knock Kd")
    game = OfflineGame.from_view(playing.game.view(2), 1)
    with pytest.raises(IllegalMove, match="is not a meld"):
        game.play(Show(iter([kind(cards("2c 3c Td"))])))
    game.play(Show(iter([kind(cards("2c 3c 4c"))]), None))
    assert game.table.score.hands[0].points == (25 + 55, 0)


def test_a_game_has_a_winner_and_a_record_only_at_its_end():
    game = OfflineGame(seed=1)
    seat = game.turn
    with pytest.raises(IllegalMove, match="not over"):
        game.record()
    with pytest.raises(ValueError, match="the number 1 or 2"):
        game.view(0)
    assert game.winner is None
    game.play(Resign())
    assert game.winner == game.record().sheet.winner == 3 - seat
    assert (game.turn, game.legal_moves()) == (None, [])
    with pytest.raises(IllegalMove, match="The game is over"):
        game.play(Draw())


def test_a_game_from_a_view_looks_the_same_has_a_whole_pack_and_can_be_played():
    phases = set()
    for seed in range(14):
        for playing in every_position(seed):
            view = playing.game.view(playing.table.turn)
            game = OfflineGame.from_view(view, seed)
            mine, theirs = game.view(view.seat), game.view(3 - view.seat)
            assert mine == view
            assert len(theirs.cards) == len(playing.game.view(theirs.seat).cards)
            assert not Counter([*mine.cards, *theirs.cards, *view.table.pile]) - Counter(
                pack(view.rules.jokers)
            )
            if view.phase != "defence":
                assert not Counter(view.table.taken_by(theirs.seat)) - Counter(theirs.cards)
            game.play(game.legal_moves()[0])
            phases.add(view.phase)
    assert {"offer", "draw", "discard", "last_discard", "defence"} <= phases


def test_a_game_from_a_view_deals_the_unseen_cards_by_its_seed_around_those_given():
    view = after_draw(
        "4h 5h 6h 7h 7s 7c 7d Jc Qc Kc Kd", "2c 3d 8c Td Qh Ks 5s 9d Jh Ah"
    ).game.view(1)
    one, same, other = (
        OfflineGame.from_view(view, seed, opponent_cards=cards("As 2s")) for seed in (1, 1, 2)
    )
    assert one.view(2) == same.view(2) != other.view(2)
    assert {*cards("As 2s")} <= {*one.view(2).cards} & {*other.view(2).cards}
    played_out(one)
    with pytest.raises(IllegalMove, match="made from a view"):
        one.record()
    with pytest.raises(Malformed, match="cannot hold 4h"):
        OfflineGame.from_view(view, opponent_cards=cards("4h"))
    with pytest.raises(Malformed, match="10 unseen cards, not 11"):
        OfflineGame.from_view(view, opponent_cards=cards("As 2s 3s 4s 5s 6s 8s 9s Ts Js Qs"))
    with pytest.raises(IllegalMove, match="whose turn it is"):
        OfflineGame.from_view(view._replace(seat=None))
