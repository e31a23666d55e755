"""The encoder's joined bytes say exactly what the generated messages say."""

import random

import pytest

from ginrummy.v1 import engine_pb2 as api
from ginrummy_engine.clocks import Clock
from ginrummy_engine.codec import AcceptedCommand
from ginrummy_engine.encoder import encode_response
from ginrummy_engine.positions import Position
from ginrummy_engine.updates import write_update
from ginrummy_rules import Join, Resign
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.decide import create, decide
from ginrummy_service.store.contract import START
from tests.support.positions import casual_move, random_rules

RESPONSES = [api.PlayResponse, api.WatchGameResponse, api.SubmitMoveResponse]


def random_positions(chance):
    """Each position of a game under random rules and a random clock."""
    created = create("match-1", random_rules(chance), chance.randbytes(32))
    first = AcceptedCommand(0, 0, [created], clock=chance.choice([Clock(), Clock(10, 600)]))
    position = Position.first("{g00}game:match-1", START._replace(version=1), first)
    yield position
    while not position.game.is_over:
        version = position.tip.version
        if version < 3:
            play = Play(version, Join())
        else:
            play = casual_move(position.game, chance) if version < 150 else Play(1, Resign())
        time_ms = position.accepted.time_ms + chance.randrange(20_000)
        spent = chance.randrange(1000) if chance.random() < 0.1 else 0
        accepted = AcceptedCommand(time_ms, play.seat, decide(position.game, play), spent)
        position = position.after(position.tip._replace(version=version + 1), accepted)
        yield position


@pytest.mark.parametrize("seed", range(40))
def test_every_viewer_gets_the_plain_update_at_every_version(seed):
    chance = random.Random(seed)
    for position in random_positions(chance):
        for seat in (1, 2, None):
            response = chance.choice(RESPONSES)
            now = position.accepted.time_ms + chance.randrange(10_000)
            as_of = (now, chance.randrange(now + 1), chance.random() < 0.2)
            encoded = encode_response(response, position, seat, *as_of)
            plain = response(update=write_update(position, seat, *as_of))
            assert response.FromString(encoded) == plain
