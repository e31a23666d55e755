"""What holds in every position, under random combinations of options."""

import copy
import random
from collections import Counter

import pytest

from ginrummy_rules import IllegalMove, choices
from ginrummy_rules.cards import pack
from ginrummy_rules.events import Defended, Knocked
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.decide import decide
from ginrummy_rules.play.game import replay
from tests.support.positions import EVERY_MOVE, casual_move, every_position, random_rules, shuffled


def accepted(game, seat, move):
    try:
        return decide(game, Play(seat, move))
    except IllegalMove:
        return None


def test_the_moves_listed_are_exactly_those_accepted_and_leave_what_they_say():
    phases, kinds = set(), set()
    for seed in range(22):
        for playing in every_position(seed):
            game = playing.game
            for seat in (1, 2):
                listed = {choice.move: choice for choice in choices(game.view(seat))}
                tried = EVERY_MOVE if seat == game.table.turn else EVERY_MOVE[:6]
                results = {move: accepted(game, seat, move) for move in tried}
                assert {move for move, events in results.items() if events} == set(listed)
                for move, (_, deadwood, melds, _) in listed.items():
                    event = results[move][0]
                    if isinstance(event, Knocked | Defended):
                        shown = event.shown if isinstance(event, Knocked) else event.defence
                        assert (shown.deadwood, shown.melds) == (deadwood, melds)
                kinds |= set(map(type, listed))
            phases.add(game.table.phase)
    assert len(phases) == 7
    assert kinds == set(map(type, EVERY_MOVE))


def test_a_refused_command_changes_nothing():
    for seed in range(4):
        for playing in every_position(seed):
            game = playing.game
            before, listed = copy.deepcopy(game), playing.legal()
            refused = [move for move in EVERY_MOVE if not accepted(game, game.table.turn, move)]
            assert refused
            assert game == before
            assert playing.legal() == listed


@pytest.mark.parametrize("seed", range(40))
def test_every_game_ends_with_its_cards_conserved_and_replays_to_the_same_state(seed):
    chance = random.Random(seed)
    rules = random_rules(chance, knock_limit=chance.randint(3, 10))
    playing, whole_pack = shuffled(rules, chance), Counter(pack(rules.jokers))
    for _ in range(20_000):
        game = playing.game
        hands = [game.view(seat).cards for seat in (1, 2)]
        assert Counter(sum(hands, game.stock + game.table.pile)) == whole_pack
        assert len(game.stock) == game.table.stock_count >= 2
        if game.table.phase in ("offer", "first_draw", "draw", "last_discard"):
            assert list(map(len, hands)) == [rules.hand_size] * 2
        if chance.random() < 0.01 or game.is_over:
            assert replay(playing.events) == game
        if game.is_over:
            break
        playing.do(casual_move(game, chance))
    assert playing.table.setting.ending.cause == "target"
    assert all(max(column.points) >= rules.game_target for column in playing.table.score.columns)
