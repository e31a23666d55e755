import pytest

from ginrummy_client import Terms, Update
from ginrummy_rules import preset
from ginrummy_rules.events import Dealt
from ginrummy_rules.play.verification import verify_game
from ginrummy_rules.presets import PRESETS
from ginrummy_rules.record import read_record, write_record
from tests.support.bare_game import BareGame
from tests.support.club import played


@pytest.mark.parametrize("name", PRESETS)
async def test_export_import_and_export_give_the_same_bytes_and_the_matchmakers_sheet(club, name):
    me = await club.player('Zoë "Z" O\'Neil')
    rules = preset(name, game_target=20, match_target=min(PRESETS[name].rules.match_target, 150))
    match = await played((await me.challenge("easy", Terms(rules))).match_id, me)
    text = write_record((await me.replay(match.id)).record)
    imported = read_record(text.encode())
    assert write_record(imported) == text
    assert imported.sheet == match.sheet
    assert all(verify_game(events).hands for events in imported.games)


async def test_an_unfinished_game_opens_no_further_than_it_did_live(club):
    game = await BareGame.made(club)
    for viewer, counts in ((game.players[0], [10, 0]), (await club.client(), [0, 0])):
        _, record, events = await viewer.replay(game.match_id)
        (deal,) = [event for event in events if isinstance(event, Dealt)]
        assert (record.games, list(map(len, deal.hands)), deal.stock) == ((), counts, ())


async def test_even_a_player_watches_as_a_spectator(club):
    game = await BareGame.made(club)
    async with game.players[0].watch(game.match_id) as sitting:
        updates = [await anext(aiter(sitting))]
        last = await game.play()
        updates += [news async for news in sitting if isinstance(news, Update)]
    assert [update.version for update in updates] == list(range(3, last.version + 1))
    assert not any(update.view.cards or update.choices for update in updates)
    assert sitting.match.sheet.status == "finished"
