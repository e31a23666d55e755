"""A club whose older games are archived."""

import asyncio
import logging
from dataclasses import replace

import pytest
from prometheus_client import REGISTRY

from ginrummy_app.audit import audit
from ginrummy_bots.easy import easy
from ginrummy_client import Refused, Terms, play_tournament
from ginrummy_client.verification import check_deals
from ginrummy_rules import preset
from ginrummy_service.archive import objects
from ginrummy_service.store.errors import ArchiveUnavailable
from ginrummy_service.store.keys import parts_of_name
from ginrummy_service.stored_pb2 import Stub
from tests.support.archives import archive_now, archived_names, archived_store, batches_in
from tests.support.calls import request_for
from tests.support.club import SHORT, Club, eventually, played, reason, refusal, seated
from tests.support.pads import at_table
from tests.support.processes import free_port
from tests.support.redis_servers import with_prefix
from tests.support.relay import Relay
from tests.support.s3_server import KEY_ID, SECRET_KEY
from tests.support.tournaments import Event, turn_up

RATED = replace(SHORT, rated=True)
SERVICES = ("engine", "matchmaker")


async def all_that_is_shown(client, tournament_id, match_id):
    history = await client.history(limit=100)
    return {
        "history": history,
        "meetings": await client.history(opponent="bob"),
        "replays": [await client.replay(each.id) for each in history],
        "records": [await client.record_text(each.id) for each in history],
        "review": await client.coach.review(match_id),
        "tournament": await client.tournaments.get(tournament_id),
        "standing": (await client.profile(), await client.ratings(), await client.head_to_head()),
        "leaders": await client.leaders(),
    }


@pytest.mark.parametrize(
    ("redis", "kind"),
    [("redis_server", "bucket"), ("redis_server", "folder"), ("redis_cluster", "bucket")],
)
async def test_all_is_the_same_once_it_is_archived(request, redis, kind, tmp_path):
    location = with_prefix(request.getfixturevalue(redis).url)
    url = str(tmp_path / "archive") if kind == "folder" else request.getfixturevalue("s3").new_url()
    async with Club(location) as club:
        event = await Event.online(club, "knockout", ["ann", "bob"])
        ann, bob = event.players.values()
        await asyncio.gather(*(play_tournament(each, event.id, easy) for each in (ann, bob)))
        ticket = await ann.invite(Terms(preset("house", game_target=1), rated=True))
        match_id = (await bob.accept(ticket)).match_id
        async with ann.sit(match_id) as sitting:
            await sitting.talk.say("good_luck")
        await played(match_id, ann, bob)
        await bob.answer_report((await ann.report(at_table("ann", "bob"))).match.id, confirm=True)
        before = await all_that_is_shown(ann, event.id, match_id)
        before["ticket"] = await ann.ticket(ticket)

    assert (await archive_now(location, url, age_seconds=3600)).streams == 0
    await archive_now(location, url)
    async with Club(location) as club:
        host = await club.host(parts=SERVICES, archive=url)
        kinds = {kind for kind, _ in await archived_names(host.store)}
        assert kinds == {
            *["game", "remarks", "review", "match", "ticket", "report", "standing", "rivalry"]
        }
        kept = {parts_of_name(name)[0] async for name in host.store.names("unarchived")}
        assert not kept & kinds
        ann, bob = [await club.client(token=each.token) for each in (ann, bob)]
        after = await all_that_is_shown(ann, event.id, match_id)
        assert after | {"ticket": await ann.ticket(ticket)} == before
        match, record, _ = await ann.replay(match_id)
        check = check_deals(match, 1, record.games[0])
        assert (check.fault, check.remembered) == (None, True)

        await ann.rematch(match_id)
        await played((await bob.rematch(match_id)).match_id, ann, bob)
        await archive_now(location, url)
        await (await club.admin()).void(match_id)
        await archive_now(location, url)
        assert (await ann.match(match_id)).voided
        profile = await ann.profile()
        assert profile.wins + profile.losses == 3
        found = await audit(host.store)
        assert (found.matches, found.faults, found.missing, found.stray) == (4, [], set(), set())


async def test_what_play_still_needs_stays_whatever_its_age(redis_url, tmp_path):
    async with Club(redis_url) as club:
        host = await club.host(parts=SERVICES, runs_periodic_tasks=False)
        event = await Event.online(club, "knockout", ["ann", "bob"])
        ann, bob = event.players.values()
        (uncounted,) = await event.waiting()
        await asyncio.gather(
            turn_up(ann, uncounted.match_id, True), turn_up(bob, uncounted.match_id)
        )
        await ann.invite()
        match_id = await seated(ann, bob, Terms(preset("house", game_target=1, match_target=10**4)))
        playing = asyncio.ensure_future(played(match_id, ann, bob))

        async def has_finished_a_game():
            return len((await ann.match(match_id)).game_ids) > 1

        await eventually(has_finished_a_game)
        playing.cancel()
        await asyncio.wait([playing])
        await archive_now(redis_url, tmp_path / "archive")
        assert {kind for kind, _ in await archived_names(host.store)} == {"standing", "rivalry"}


async def test_servers_archive_by_themselves_and_write_nothing_twice(redis_url, s3):
    url = s3.new_url()
    async with Club(redis_url) as club:
        for _ in range(3):
            host = await club.host(parts=SERVICES, archive=url, archive_after_seconds=0.2)
        ann, bob = await club.player("ann"), await club.player("bob", host)
        match = await played(await seated(ann, bob), ann, bob)

        async def is_archived():
            return len(await archived_names(host.store)) == 7

        await eventually(is_archived)
        assert (await ann.replay(match.id)).record.sheet == match.sheet
        sizes = [
            (await host.store.stub_of(n) or Stub()).size async for n in host.store.names("stream")
        ]
        stored = [s3.objects(url).head(name)["size"] for name in batches_in(s3.objects(url))]
        assert sum(stored) == sum(sizes) + 4 * 7


async def test_play_goes_on_while_the_archive_hangs_and_reads_of_it_are_unavailable(
    redis_url, s3, caplog, monkeypatch
):
    caplog.set_level(logging.INFO, "ginrummy")
    monkeypatch.setattr("ginrummy_app.host.SERVER_SECONDS", 600)  # So that no read gives up.
    monkeypatch.setattr("ginrummy_wire.replicas.CALL_SECONDS", 600)
    monkeypatch.setattr("ginrummy_app.host._ARCHIVE_CHECK_SECONDS", 0.1)
    monkeypatch.setattr(objects, "SLOW_SECONDS", 0.05)
    async with Relay(s3.port) as relay:
        url = s3.new_url(relay.port)
        async with Club(redis_url) as club:
            ann, bob = await club.player("ann"), await club.player("bob")
            old = await played(await seated(ann, bob, RATED), ann, bob)
        await archive_now(redis_url, url)
        async with Club(redis_url) as club:
            await club.host(parts=SERVICES, archive=url)
            ann, bob = [await club.client(token=each.token) for each in (ann, bob)]
            relay.deaf, raw, game_id = True, club.raw(), old.game_ids[0]
            reads = {
                "GetMatch": {"match_id": old.id},
                "GetRecord": {"match_id": old.id},
                "ListMatches": {"name": "ann"},
                "GetUpdate": {"game_id": game_id},
                "ListUpdates": {"game_id": game_id},
            }
            waiting = [
                asyncio.ensure_future(refusal(raw(name, request_for(name, **fields))))
                for name, fields in 5 * list(reads.items())
            ]
            waiting_too = [asyncio.ensure_future(ann.match(old.id)) for _ in range(8)]
            new = await played(await seated(ann, bob, RATED), ann, bob)
            assert (await ann.replay(new.id)).record.sheet == new.sheet
            live = request_for("ListUpdates", game_id=new.game_ids[0])
            assert (await raw("ListUpdates", live)).updates
            assert (await ann.profile()).wins + (await bob.profile()).wins == 2
            assert not any(each.done() for each in (*waiting, *waiting_too))

            relay.to = free_port()
            relay.cut()
            assert set(await asyncio.gather(*waiting)) == {("UNAVAILABLE", "ARCHIVE_UNAVAILABLE")}
            assert await refusal(raw("GetUpdate", request_for("GetUpdate", game_id="none-1"))) == (
                "NOT_FOUND",
                "NO_SUCH_GAME",
            )
            impatient = await club.client(wait_for_archive=False)
            assert await reason(impatient.history("ann")) == "ARCHIVE_UNAVAILABLE"
            assert REGISTRY.get_sample_value("ginrummy_archive_up", {"kind": "bucket"}) == 0
            assert "Cannot use the archive s3://club/" in caplog.text
            relay.to = s3.port
            assert set(await asyncio.gather(*waiting_too)) == {old}

            async def is_back():
                return "The archive is back." in caplog.text

            await eventually(is_back)
            assert REGISTRY.get_sample_value("ginrummy_archive_up", {"kind": "bucket"}) == 1
    assert KEY_ID not in caplog.text and SECRET_KEY not in caplog.text


async def test_matches_are_swept_though_an_archived_one_left_a_notice(redis_url, tmp_path):
    folder = tmp_path / "archive"
    async with Club(redis_url) as club:
        host = await club.host(parts=SERVICES, archive=str(folder), runs_periodic_tasks=False)
        ann, bob = await club.player("ann"), await club.player("bob")
        await played(await seated(ann, bob), ann, bob)
        await host.games.notices.save()
        await archive_now(redis_url, folder)
        folder.rename(tmp_path / "not mounted")
        match_id = await seated(ann, bob)
        await host.matchmaker.sweeper.sweep()
        await host.games.halt(f"{match_id}-1", 1)
        await host.matchmaker.sweeper.sweep()
        assert await ann.live_matches() == []


async def test_a_server_that_was_running_before_there_was_an_archive_says_so(
    club, tmp_path, caplog
):
    ann, bob = await club.player("ann"), await club.player("bob")
    await played(await seated(ann, bob), ann, bob)
    await archive_now(club.store, tmp_path / "archive")
    asking = club.raw()("ListMatches", request_for("ListMatches", name="ann"))
    assert await refusal(asking) == ("UNAVAILABLE", "ARCHIVE_UNAVAILABLE")
    assert "start again with --archive" in caplog.text


async def test_a_read_of_a_slow_archive_is_logged_and_gives_up(redis_url, s3, caplog, monkeypatch):
    monkeypatch.setattr(objects, "SLOW_SECONDS", 0)
    async with (
        Relay(s3.port) as relay,
        archived_store(redis_url, s3.new_url(relay.port)) as archive,
    ):
        assert "is slow: a read took" in caplog.text
        relay.deaf, archive.objects._read_seconds = True, 0.05
        with pytest.raises(ArchiveUnavailable, match="did not answer in time"):
            await archive.check()


async def test_a_lost_object_is_refused_by_name_through_every_part(redis_url, s3):
    url = s3.new_url()
    async with Club(redis_url) as club:
        ann, bob = await club.player("ann"), await club.player("bob")
        match = await played(await seated(ann, bob), ann, bob)
    await archive_now(redis_url, url)
    (name,) = batches_in(s3.objects(url))
    s3.objects(url).delete(name)
    async with Club(redis_url) as club:
        await club.host(parts=SERVICES, archive=url)
        ann, bob = [await club.client(token=each.token) for each in (ann, bob)]
        with pytest.raises(Refused, match=f"match {match.id} .* object {name}, which is missing"):
            await ann.replay(match.id)
        assert await reason(ann.history()) == "DAMAGED"
        request = request_for("GetUpdate", game_id=match.game_ids[0])
        assert await refusal(club.raw()("GetUpdate", request)) == ("DATA_LOSS", "DAMAGED")
        assert (await played(await seated(ann, bob), ann, bob)).is_over
