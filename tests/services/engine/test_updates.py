"""Updates are ordered and whole, and show each viewer only what they may see."""

from functools import reduce

import grpc
import pytest

from ginrummy.v1 import cards_pb2
from ginrummy.v1 import engine_pb2 as api
from ginrummy_client import Terms
from ginrummy_rules import Draw, Resign, choices, preset
from ginrummy_rules.play.game import Game, evolve
from ginrummy_rules.play.projection import project
from ginrummy_rules.presets import PRESETS
from ginrummy_wire.events import read_events
from ginrummy_wire.moves import read_choices, write_move
from ginrummy_wire.views import read_view
from tests.support.bare_game import BareGame, next_update
from tests.support.club import refusal

LONG = Terms(preset("house", knock_limit=0))
PERSPECTIVES = {1: api.PERSPECTIVE_SEAT_1, 2: api.PERSPECTIVE_SEAT_2}


def cards_in(message):
    """Every card anywhere in a message, whatever field it is in."""
    found = set()
    for field, value in message.ListFields():
        values = value if field.is_repeated else [value]
        if field.enum_type is cards_pb2.Card.DESCRIPTOR:
            found.update(values)
        elif field.message_type:
            found.update(*map(cards_in, values))
    return found


@pytest.mark.parametrize("name", PRESETS)
async def test_each_update_is_the_projection_of_the_open_game(club, name):
    game = await BareGame.made(club, Terms(preset(name)))
    if not (await game.play(60, knocking=True)).last:
        await game.submit(1, 0, Resign())
    steps = [read_events(u.events) for u in await game.updates(perspective=api.PERSPECTIVE_OPEN)]
    for seat in (1, 2, None):
        state = Game.opened(steps[0][0])
        for events, update in zip(steps, await game.updates(seat), strict=True):
            state = reduce(evolve, events, state)
            assert read_events(update.events) == tuple(project(each, seat) for each in events)
            assert read_view(update.view) == state.view(seat)
            assert list(read_choices(update.choices)) == choices(state.view(seat))


async def test_no_field_of_a_live_update_holds_a_hidden_card_or_the_secret(club):
    game = await BareGame.made(club, LONG)
    await game.play(12)
    seen = {seat: await game.updates(seat) for seat in (1, 2, None)}
    secret = (await game.submit(1, 0, Resign())).view.revealed.secret
    opened = await game.updates(perspective=api.PERSPECTIVE_OPEN)
    for seat, updates in seen.items():
        for update, whole in zip(updates[2:], opened[2:], strict=False):
            cards, view = whole.view.open_cards, whole.view
            others = [each for place, each in enumerate(cards.holdings, 1) if place != seat]
            # The draw for deal is from another shuffle, and a card once discarded is public.
            public = {view.hand.first_upcard}.union(*map(cards_in, view.history))
            public.update(*map(cards_in, view.draw_for_deal))
            hidden = set(cards.stock).union(*(each.cards for each in others)) - public
            assert len(hidden) > 20
            assert not hidden & cards_in(update)
        assert not any(secret in update.SerializeToString() for update in updates)
    assert not any(bytes([2]) * 32 in update.SerializeToString() for update in seen[1])


async def test_other_eyes_open_only_when_the_game_is_over_whatever_the_version(club):
    game = await BareGame.made(club, LONG)
    await game.play(4)
    asks = [(1, api.PERSPECTIVE_SEAT_2), (1, api.PERSPECTIVE_OPEN), (None, api.PERSPECTIVE_SEAT_1)]
    for seat, perspective in asks:
        for asking in (
            game.update(seat, perspective=perspective, version=3),
            game.updates(seat, perspective=perspective),
        ):
            assert await refusal(asking) == ("PERMISSION_DENIED", "CARDS_HIDDEN")
    own = await game.update(2, version=3)
    await game.submit(1, 0, Resign())
    assert (await game.update(perspective=PERSPECTIVES[2], version=3)).view == own.view


async def test_updates_come_in_pages(club):
    game = await BareGame.made(club, LONG)
    await game.play(6)
    pages = [await game.updates(after_version=after, page_size=4) for after in (0, 4, 8, 12)]
    assert [[update.version for update in page] for page in pages] == [
        [1, 2, 3, 4],
        [5, 6, 7, 8],
        [9],
        [],
    ]


@pytest.mark.parametrize("after", [0, 4, None])
async def test_a_stream_on_another_replica_goes_from_any_version_to_the_last(club, after):
    game = await BareGame.made(club, LONG)
    await game.play(4)
    stream = await game.stream(1, via=club.raw(await club.host()), after_version=after)
    updates = [await next_update(stream)]
    await game.play(6)
    last = await game.submit(2, 0, Resign())
    while (response := await stream.read()) is not grpc.aio.EOF:
        updates += [response.update] * response.HasField("update")
    first = 7 if after is None else after + 1
    assert [update.version for update in updates] == list(range(first, last.version + 1))
    assert [update.last for update in updates] == [False] * (len(updates) - 1) + [True]


async def test_a_refusal_leaves_the_stream_open(club):
    game = await BareGame.made(club)
    seat, version, move = await game.next_move()
    stream = await game.stream(seat)
    await next_update(stream)
    for each in (Draw(), move):
        submit = api.PlayRequest.Submit(expected_version=version, move=write_move(each))
        await stream.write(api.PlayRequest(submit=submit))
    while not (response := await stream.read()).HasField("refusal"):
        assert response.HasField("heartbeat")
    assert response.refusal.reason == "WRONG_PHASE"
    assert (await next_update(stream)).version == version + 1


async def test_an_idle_stream_has_heartbeats(club, monkeypatch):
    monkeypatch.setattr("ginrummy_service.store.notifier.TICK_SECONDS", 0.02)
    game = await BareGame.made(club)
    stream = await game.stream(None)
    version = (await next_update(stream)).version
    assert [(await stream.read()).heartbeat.version for _ in range(2)] == [version] * 2


async def test_a_stream_that_never_starts_is_ended(club, monkeypatch):
    monkeypatch.setattr("ginrummy_engine.api.servicer.START_SECONDS", 0.01)
    await club.host()
    assert (await refusal(club.raw()("Play").read()))[1] == "BAD_REQUEST"
