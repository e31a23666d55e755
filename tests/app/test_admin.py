"""Looking after a store."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from ginrummy_app.audit import audit, repair
from ginrummy_app.backup import back_up, restore
from ginrummy_client import Refused, Terms
from ginrummy_engine import games
from ginrummy_matchmaker.matches.match import LIVE
from ginrummy_rules import Resign, preset
from ginrummy_rules.events import HandEnded
from ginrummy_rules.seats import Pair
from ginrummy_service.store import open_store
from ginrummy_service.store.entries import Listing, Write
from ginrummy_service.store.errors import StoreError
from tests.support.bare_game import BareGame
from tests.support.club import Club, played, seated


@pytest.fixture
def admin(users, redis_url):
    host = users("host", GINRUMMY_STORE=redis_url)
    return lambda *words, **more: asyncio.to_thread(host.lines, "admin", *words, **more)


async def test_a_ban_forfeits_open_matches_and_locks_the_player_out(club, admin):
    game = await BareGame.made(club)
    north, south = game.players
    await north.queue()
    assert (await admin("ban", "NORTH"))[0]["matches"] == [game.match_id]
    sheet = (await south.match(game.match_id)).sheet
    assert (sheet.status, sheet.winner) == ("forfeited", 2)
    assert await south.open_tickets() == []
    with pytest.raises(Refused, match="banned"):
        await north.queue()
    await admin("unban", "north")
    assert (await north.queue()).status == "open"


async def test_aborting_a_match_resetting_a_token_and_inviting(club, admin):
    game = await BareGame.made(club)
    await admin("abort", game.match_id)
    assert (await game.players[0].match(game.match_id)).sheet.status == "aborted"
    token = (await admin("reset-token", "north"))[0]["token"]
    assert (await (await club.client(token=token)).account()).name == "north"
    with pytest.raises(Refused, match="replaced"):
        await game.players[0].account()
    code = (await admin("invite"))[0]["invitation"]
    assert await club.player("east", await club.host(invite_only=True), invitation=code)


async def test_a_backup_taken_during_play_is_consistent(club, tmp_path):
    ann, bob = await club.player("ann"), await club.player("bob")
    terms = Terms(preset("house", game_target=1, match_target=300))
    matches = [await seated(ann, bob, terms) for _ in range(3)]
    playing = asyncio.gather(*(played(each, ann, bob) for each in matches))
    copies = []
    while not playing.done():
        copies.append(tmp_path / f"{len(copies)}.backup")
        await back_up(club.hosts[0].store, copies[-1])
        await asyncio.wait([playing], timeout=0.3)
    await playing
    for path in copies[:: len(copies) // 4 + 1]:
        async with await open_store(str(path)) as copy:
            found = await audit(copy)
        assert (found.matches, found.faults, found.missing, found.stray) == (3, [], set(), set())


async def test_nothing_is_overwritten(club, tmp_path):
    await club.player("ann")
    store, path = club.hosts[0].store, tmp_path / "backup"
    await back_up(store, path)
    with pytest.raises(StoreError, match="exists already"):
        await back_up(store, path)
    async with await open_store(str(path)) as copy:
        with pytest.raises(StoreError, match="not empty"):
            await restore(copy, store)


async def test_check_finds_and_repairs_wrong_indexes(club):
    game = await BareGame.made(club)
    store = club.hosts[0].store
    lost, stray = Listing(LIVE, (await store.members(LIVE, limit=1))[0]), Listing("{club}x", "y")
    await store.write(Write(puts=[stray], removes=[lost]))
    found = await audit(store)
    assert (found.missing, found.stray) == ({lost}, {stray})
    await repair(store, found)
    assert [match.id for match in await game.players[0].live_matches()] == [game.match_id]
    assert (await audit(store)).stray == set()


async def test_check_decides_every_game_again(club, monkeypatch):
    game = await BareGame.made(club)
    decide = games.decide

    def inflate(*given):
        return [
            replace(e, score=e.score._replace(points=Pair(999, 0)))
            if isinstance(e, HandEnded)
            else e
            for e in decide(*given)
        ]

    monkeypatch.setattr(games, "decide", inflate)
    while not (await game.play(1, knocking=True)).view.scores:
        pass
    (fault,) = (await audit(club.hosts[0].store)).faults
    assert fault.startswith(f"Game {game.id} is not what the rules give.")


async def test_damage_is_named_and_a_backup_saves_the_rest(users, tmp_path):
    path, host = tmp_path / "club.db", users("host")
    async with Club(str(path)) as club:
        game = await BareGame.made(club)
        await game.submit(1, 0, Resign())
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE entries SET value = value || 'x' WHERE version = 3")
    assert f"game:{game.id}" in host.refusal("admin", "check", "--store", path)
    (copied,) = host.lines("admin", "backup", tmp_path / "copy", "--store", path, status=1)
    assert (len(copied["damaged"]), copied["streams"] >= 4) == (1, True)
    assert f"game:{game.id}" in host.refusal("admin", "check", "--store", tmp_path / "copy")
    assert "hunter2" not in host.refusal("admin", "check", "--store", "redis:/:hunter2@localhost:1")
    assert "no store" in host.refusal("admin", "check", "--store", "~nobody-at-all/typo")
