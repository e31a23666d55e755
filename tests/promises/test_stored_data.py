"""What a release stored opens whole in every later one: backups, records, tokens and pledges."""

import asyncio
import json
import shutil

import pytest

from ginrummy_app.audit import audit
from ginrummy_app.backup import restore
from ginrummy_cli.json_output.sheet import sheet_json
from ginrummy_client import Refused
from ginrummy_client.keyring import Keyring
from ginrummy_client.verification import check_deals
from ginrummy_rules.record import read_record
from ginrummy_service.store import open_store
from tests.promises.make_backup import SERVER
from tests.support.club import Club, played, reason
from tests.support.processes import ROOT

RELEASES = sorted((ROOT / "tests/data/backups").iterdir())


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.parametrize("kind", ["sqlite", "redis"])
async def test_a_backup_restores_replays_and_plays_on(release, kind, redis_url, tmp_path):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    expected = json.loads((tmp_path / "expected.json").read_text())
    location = redis_url if kind == "redis" else str(tmp_path / "restored.db")
    async with (
        await open_store(str(tmp_path / "club.backup")) as backup,
        await open_store(location) as store,
    ):
        await restore(backup, store)
        found = await audit(store)
    assert (found.faults, found.missing, found.stray) == ([], set(), set())

    async with Club(location) as club:
        await club.host(secret="not the secret that it was made under", invite_only=True)
        ann, bob = await club.client(), await club.client()
        assert (await Keyring(SERVER).recognise(ann, "zoë")).rating == tuple(expected["rating"])
        assert (await Keyring(SERVER).recognise(bob, "robot")).is_bot
        await club.player("newcomer", invitation=expected["invitation"])
        with pytest.raises(Refused, match="banned"):
            await ann.challenge("cheat")

        replays = [await ann.replay(each.id) for each in await ann.history(limit=100)]
        for (match, record, _), sheet in zip(replays, expected["sheets"], strict=True):
            assert sheet_json(match.sheet, match.id, match.names).items() >= sheet.items()
            if match.is_over:
                kept = read_record(expected["records"][match.id].encode())
                assert kept.sheet == record.sheet == match.sheet

        unfinished = [match for match, _, _ in replays if not match.is_over]
        assert len({match.terms.rules for match in unfinished}) >= 9
        # Each store plays on half of them, which halves the time.
        for match in await asyncio.gather(
            *(
                played(each.id, ann, bob, level="medium")
                for each in unfinished[kind == "redis" :: 2]
            )
        ):
            check = check_deals(match, 1, (await ann.replay(match.id)).record.games[0])
            assert (match.sheet.status, check.fault, check.remembered) == ("finished", None, True)


async def test_a_store_that_is_served_as_it_is_gains_the_new_lists_and_totals(tmp_path):
    shutil.copytree(RELEASES[0], tmp_path, dirs_exist_ok=True)
    expected, location = (
        json.loads((tmp_path / "expected.json").read_text()),
        str(tmp_path / "club.backup"),
    )
    async with await open_store(location, read_only=True) as store:
        assert not (await audit(store)).missing
    async with Club(location) as club:
        host, zoe = await club.host(parts=["engine", "matchmaker"]), await club.client()
        await host.matchmaker.upgrade.done.wait()
        assert (await Keyring(SERVER).recognise(zoe, "zoë")).rating == tuple(expected["rating"])
        assert await reason(club.player("r\u043ebot")) == "NAME_TAKEN"
        admin = await club.admin()
        assert [each.player.name for each in await zoe.members()] == ["robot", "Zoë"]
        assert [each.player.name for each in await admin.bans()] == ["cheat"]
        assert len(await admin.invitations()) == len(await zoe.leaders(bots=True)) == 1
        counted = [match for match in await zoe.history(limit=100) if match.sheet.winner]
        hands = [h for match in counted for game in match.sheet.games for h in game.hands if h.end]
        assert (await zoe.profile()).hands == len(hands) > 0
        for match in counted:
            await admin.void(match.id)
        profile = await zoe.profile()
        assert (profile.wins, profile.hands, profile.player.rating.value) == (
            0,
            0,
            pytest.approx(1500),
        )
        found = await audit(host.store)
        assert (found.faults, found.missing, found.stray) == ([], set(), set())
