"""The quick rebuild gives exactly what folding every entry gives."""

import random
from functools import reduce

import pytest

from ginrummy_engine.clocks import Clock
from ginrummy_engine.codec import AcceptedCommand, encode
from ginrummy_engine.positions import positions, rebuilding
from ginrummy_rules import Join, Resign
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.decide import create, decide
from ginrummy_rules.play.game import Game, evolve
from ginrummy_service.store.contract import START, Append
from tests.support.positions import casual_move, random_rules

STREAM = "{g00}game:match-1"


def entries_of(chance, **options):
    """A timed game of up to 200 steps, a few of which spend reserve."""
    rules = random_rules(chance, game_target=200, **options)
    created = create("match-1", rules, chance.randbytes(32))
    game, steps = Game.opened(created), [AcceptedCommand(0, 0, [created], clock=Clock(10, 600))]
    while not game.is_over:
        if len(steps) < 3:
            play = Play(len(steps), Join())
        else:
            play = casual_move(game, chance) if len(steps) < 200 else Play(1, Resign())
        time_ms = steps[-1].time_ms + chance.randrange(20_000)
        spent = chance.randrange(1000) if chance.random() < 0.1 else 0
        steps.append(AcceptedCommand(time_ms, play.seat, decide(game, play), spent))
        game = reduce(evolve, steps[-1].events, game)
    entries = []
    for step in steps:
        entries.append(Append.of(STREAM, entries[-1].tip if entries else START, encode(step)).entry)
    return entries


@pytest.mark.parametrize("seed", range(20))
def test_a_game_rebuilds_alike_wherever_its_stream_ends(seed):
    entries = entries_of(random.Random(seed))
    for length, folded in enumerate(positions(STREAM, entries, None), 1):
        *_, rebuilt = rebuilding(STREAM, entries[:length])
        assert rebuilt == folded


def test_most_plays_of_finished_hands_are_left_out():
    entries = entries_of(random.Random(0), defence="auto")
    assert len(list(rebuilding(STREAM, entries))) < len(entries) / 2
