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
from ginrummy_coach import stored_pb2 as coach_pb2
from ginrummy_coach.streams import KINDS
from ginrummy_engine import stored_pb2 as game_pb2
from ginrummy_matchmaker import stored_pb2 as club_pb2
from ginrummy_matchmaker.matchmaker import STREAM_KINDS
from ginrummy_rules.record import read_record
from ginrummy_service.store import open_store
from ginrummy_service.store.keys import parts_of_name
from tests.promises.club_life import PASSWORD, answer_to
from tests.promises.make_backup import SERVER
from tests.support.archives import archived_names
from tests.support.club import Club, played, reason
from tests.support.processes import ROOT
from tests.support.tournaments import Event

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


def holds(now, then):
    """Whether an answer has all that it had. It may have gained fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
@pytest.mark.parametrize("file", ["club.backup", "without-archived.backup"])
async def test_a_club_says_what_it_said_and_its_life_goes_on(release, file, redis_url, tmp_path):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    expected = json.loads((tmp_path / "expected.json").read_text())
    kept, archive = expected["club"], "" if file == "club.backup" else str(tmp_path / "archive")
    async with (
        await open_store(str(tmp_path / file)) as backup,
        await open_store(redis_url) as store,
    ):
        await restore(backup, store)

    async with Club(redis_url) as club:
        host = await club.host(parts=["engine", "matchmaker"], archive=archive)
        assert bool(await archived_names(host.store)) == bool(archive)
        for *asked, then in expected["answers"]:
            assert holds(await answer_to(club, kept, *asked), then), asked
        dan, olive = [await club.client(token=kept["tokens"][who]) for who in ("dan", "olive")]
        assert (await (await club.client(token=kept["phone"])).account()).name == "Cat"
        assert (await (await club.client()).sign_in_with_password("Kat", PASSWORD)).name == "Cat"
        assert await reason(club.player("Gone")) == "NAME_TAKEN"
        assert (await dan.answer_report(kept["report"], confirm=True)).status == "confirmed"

        async with dan.sit(kept["paused"]) as his, olive.sit(kept["paused"]) as hers:
            assert (await anext(aiter(his))).clocks.given == (90, 0)
            await his.talk.set_pause(False)
            assert not await hers.talk.set_pause(False)
        assert (await played(kept["paused"], dan, olive)).sheet.status == "finished"

        swiss = Event(olive, kept["tournaments"][1], {})
        await swiss.finish_round()
        await swiss.finish_round()
        assert (await swiss.get()).status == "finished"
        found = await audit(host.store)
        assert (found.faults, found.missing, found.stray) == ([], set(), set())


async def test_the_backups_hold_every_kind_of_stream_and_of_entry(tmp_path):
    """When this fails, add a backup with make_backup.py."""
    formats = dict.fromkeys(STREAM_KINDS, club_pb2.Entry) | dict.fromkeys(KINDS, coach_pb2.Entry)
    formats |= {"game": game_pb2.Entry, "remarks": game_pb2.Remark}
    kinds, fields = set(), set()
    async with await open_store(shutil.copy(RELEASES[-1] / "club.backup", tmp_path)) as store:
        async for name in store.names("stream"):
            kinds.add(kind := parts_of_name(name)[0])
            async for piece in store.pieces(name):
                entries = [formats[kind].FromString(each.body) for each in piece]
                fields |= {field.full_name for each in entries for field, _ in each.ListFields()}
    assert kinds == formats.keys()
    assert fields == {f.full_name for each in formats.values() for f in each.DESCRIPTOR.fields}
