"""A failover can take back a move. Nothing can prevent that, but play must go on from there."""

import asyncio

from ginrummy_app.audit import audit
from ginrummy_bots.easy import easy
from ginrummy_client import DealCheck, Terms, Update
from ginrummy_client.autoplay.matches import answer
from ginrummy_engine.positions import stream_of
from ginrummy_rules import Resign, preset
from ginrummy_service.store.notifier import Listener, Wake
from tests.support.club import seated
from tests.support.entries import damage


async def test_both_players_go_back_to_what_the_store_kept(club, monkeypatch):
    monkeypatch.setattr("ginrummy_service.store.notifier.TICK_SECONDS", 0.2)
    hosts = [await club.host(), await club.host()]
    players = [await club.player(name, hosts.pop()) for name in ("north", "south")]
    match_id = await seated(*players, Terms(preset("house", knock_limit=0, game_target=1000)))
    store, both_saw_it = club.hosts[0].store, asyncio.Barrier(2)

    async def play(player):
        versions, faults = [], []
        async with player.sit(match_id) as sitting:
            async for news in sitting:
                if isinstance(news, DealCheck):
                    faults.append(news.fault)
                if not isinstance(news, Update):
                    continue
                versions.append(news.version)
                if news.version == 6 and versions.count(6) == 1:
                    if await both_saw_it.wait():
                        await damage(store, stream_of(f"{match_id}-1"), 6, lambda _: None)
                    await both_saw_it.wait()
                elif news.version == 10 and news.choices:
                    await sitting.move(Resign())
                else:
                    await answer(sitting, news, easy)
        return versions, faults

    for versions, faults in await asyncio.gather(*map(play, players)):
        assert versions[versions.index(6) + 1] in (5, 6)
        assert versions[-6:] == [6, 7, 8, 9, 10, 11]
        assert faults == [None]
    assert (await audit(store)).faults == []


async def test_a_watcher_who_learns_late_misses_no_move_of_the_new_course(club, monkeypatch):
    hosts = [await club.host(), await club.host()]
    players = [await club.player(name, hosts[0]) for name in ("north", "south")]
    watcher = await club.player("east", hosts[1])
    match_id = await seated(*players, Terms(preset("house", knock_limit=0, game_target=1000)))
    stream, late = stream_of(f"{match_id}-1"), hosts[1].store.notifier
    all_saw_it, versions = asyncio.Barrier(3), []

    async def play(player):
        seen = []
        async with player.sit(match_id) as sitting:
            async for news in sitting:
                if not isinstance(news, Update):
                    continue
                seen.append(news.version)
                if news.version == 6 and seen.count(6) == 1:
                    await all_saw_it.wait()
                elif news.version == 8:
                    return
                else:
                    await answer(sitting, news, easy)

    async def watch():
        async with watcher.sit(match_id) as sitting:
            async for news in sitting:
                if isinstance(news, Update):
                    versions.append(news.version)
                    if versions.count(6) == 1 and news.version == 6:
                        await lose_a_move_and_play_on()
                    elif news.version == 8:
                        return

    async def lose_a_move_and_play_on():
        await all_saw_it.wait()
        with monkeypatch.context() as deaf:
            deaf.setattr(Listener, "notify", unless_on(late))
            await damage(hosts[0].store, stream, 6, lambda _: None)
            hosts[0].store.notifier.notify([stream], Wake.OTHER)
            await playing
        late.notify([stream], Wake.OTHER)

    playing = asyncio.gather(*map(play, players))
    await watch()
    assert versions[versions.index(6) :] == [6, 6, 7, 8]


def unless_on(notifier, notify=Listener.notify):
    return lambda listener, wake: None if listener._notifier is notifier else notify(listener, wake)
