"""The encoder's joined bytes say exactly what the generated messages say."""

import random

import pytest

from ginrummy.v1 import view_pb2
from ginrummy_engine.clocks import Clock
from ginrummy_engine.codec import AcceptedCommand
from ginrummy_engine.positions import Position
from ginrummy_engine.update_encoder import encode_update
from ginrummy_engine.updates import write_clocks, write_events
from ginrummy_rules import Join, Resign, choices
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.decide import create, decide
from ginrummy_service.store.entries import START
from ginrummy_service.uptime import Outage
from ginrummy_wire.moves import write_choice
from ginrummy_wire.views import write_open_cards, write_view
from tests.support.positions import casual_move, random_rules


def plain_update(position, viewer, now, outages, superseded):
    update = write_events(position, viewer, superseded)
    view = position.game.view(None if viewer == "open" else viewer)
    update.view.CopyFrom(write_view(view))
    if viewer == "open":
        update.view.open_cards.CopyFrom(write_open_cards(position.game))
    update.choices.extend(map(write_choice, choices(view)))
    if superseded:
        now, outages = position.accepted.time_ms, ()
    clock = position.clock_state
    update.clocks.CopyFrom(write_clocks(clock, now, clock.deadline(outages)))
    return update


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
        for viewer in (1, 2, None, "open"):
            now = position.accepted.time_ms + chance.randrange(10_000)
            as_of = (now, [Outage(0, chance.randrange(now + 1))], chance.random() < 0.2)
            encoded = encode_update(position, viewer, *as_of)
            assert view_pb2.Update.FromString(encoded) == plain_update(position, viewer, *as_of)
