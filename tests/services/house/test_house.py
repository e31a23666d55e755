"""The house bots, which take turns from the engine and keep nothing."""

import asyncio
import json
import signal
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from ginrummy_app.audit import audit
from ginrummy_client import Update
from ginrummy_engine import house_turns
from ginrummy_house import choosing
from ginrummy_house import worker as thinker
from ginrummy_matchmaker.matches import engine_client
from ginrummy_rules import Show
from ginrummy_wire.replicas import Replicas
from tests.support.calls import METHODS, request_for
from tests.support.club import SHORT, eventually, played
from tests.support.processes import free_port, wait_until

SERVICES = ("engine", "matchmaker")


async def begun(player, level="easy"):
    """The id of a match against the house whose first game has been created."""
    return (await player.match((await player.challenge(level, SHORT)).match_id)).id


async def leave_at_own_turn(player, match_id):
    async with player.sit(match_id) as sitting:
        async for news in sitting:
            if isinstance(news, Update) and news.choices:
                return


def taker(club, host):
    replicas = Replicas([host.address])
    club.push_async_callback(replicas.close)

    async def take(most=100, levels=("easy",)):
        request = request_for("TakeHouseTurns", most=most, levels=levels)
        call = replicas.start(METHODS["TakeHouseTurns"], request, host.signer.control_token())
        return list((await call).turns)

    return take


async def test_a_match_that_waits_for_its_person_costs_no_task_stream_or_cached_game(club):
    first = await club.host()
    me = await club.player("me")
    matches = [await begun(me) for _ in range(20)]
    await asyncio.gather(*(leave_at_own_turn(me, each) for each in matches))
    restarted = await club.host()
    other = await club.player("other", restarted)
    await played(await begun(other), other)

    async def holds_nothing():
        channels = [*first.store.notifier.channels, *restarted.store.notifier.channels]
        is_cached = any(restarted.games.cached(f"{each}-1") for each in matches)
        return not (is_cached or any("game:" in channel for channel in channels))

    await eventually(holds_nothing, seconds=20)
    assert (await played(matches[0], me)).sheet.status == "finished"


async def test_each_turn_goes_to_one_taker_until_its_lease_ends(club, monkeypatch):
    monkeypatch.setattr(house_turns, "WAIT_SECONDS", 0.3)
    monkeypatch.setattr(house_turns, "LEASE_SECONDS", 600)
    hosts = [await club.host(parts=SERVICES) for _ in range(2)]
    me, takers = await club.player("me"), [taker(club, host) for host in hosts]
    games = sorted([f"{await begun(me)}-1" for _ in range(10)])
    await begun(me, "hard")
    taken = []
    while len(taken) < len(games):
        for turns in await asyncio.gather(*(take(3) for take in takers)):
            taken += [turn.update.view.game_id for turn in turns]
    assert sorted(taken) == games
    assert await asyncio.gather(*(take() for take in takers)) == [[], []]


async def test_a_dead_workers_turn_passes_to_another(club, monkeypatch):
    monkeypatch.setattr(house_turns, "LEASE_SECONDS", 1)
    host = await club.host(parts=SERVICES)
    me = await club.player("me")
    match_id = await begun(me)
    (dropped,) = await eventually(taker(club, host))
    assert (dropped.level, dropped.update.view.seat) == ("easy", 2)
    await club.host(parts=["bots"], engines=[host.address])
    assert (await played(match_id, me)).sheet.status == "finished"


async def test_games_that_do_not_say_who_the_house_is_are_picked_up(club, monkeypatch):
    """As version 1.0.0 stored them. Nobody asks after these, so the sweep must find them."""
    host = await club.host(parts=SERVICES, runs_periodic_tasks=False)
    me = await club.player("me")
    with monkeypatch.context() as patch:
        patch.setattr(engine_client, "_house_seat", lambda match: None)
        matches = [(await me.challenge("easy", SHORT)).match_id for _ in range(12)]
        for match_id in matches:
            runner = host.matchmaker.match_runner
            await runner._engines.create_game(await runner.load(match_id))
    await club.host()

    async def all_are_joined():
        positions = [await host.games.latest(f"{each}-1") for each in matches]
        return all(each.game.table.setting.joined.of(2) for each in positions)

    await eventually(all_are_joined)
    assert (await played(matches[0], me)).sheet.status == "finished"
    found = await audit(host.store)
    assert (found.faults, found.missing, found.stray) == ([], set(), set())


@pytest.mark.parametrize("bot", [lambda view: 1 / 0, lambda view: Show()])
async def test_a_house_bot_that_fails_resigns(club, monkeypatch, bot):
    monkeypatch.setattr(choosing, "bot_named", lambda level: bot)
    await club.host(private=True)  # It thinks in this process.
    me = await club.player("me")
    sheet = (await played(await begun(me), me)).sheet
    assert (sheet.status, sheet.winner) == ("forfeited", 1)


@pytest.mark.parametrize(
    "fault", [(thinker.BotWorker, "_start", RuntimeError), (choosing, "choose", MemoryError)]
)
async def test_a_shortage_of_threads_or_memory_resigns_no_game(club, monkeypatch, fault):
    owner, name, error = fault
    usual = getattr(owner, name)

    def fail_once(*_):
        setattr(owner, name, usual)
        raise error

    monkeypatch.setattr(owner, name, fail_once)
    monkeypatch.setattr(house_turns, "LEASE_SECONDS", 1)
    await club.host(private=True)
    me = await club.player("me")
    assert (await played(await begun(me), me)).sheet.status == "finished"


async def test_two_replicas_share_the_moves_and_make_none_twice(club, users):
    host = await club.host(parts=SERVICES)
    pages = [f"127.0.0.1:{free_port()}" for _ in range(2)]
    for page in pages:
        words = ("bots", "--server", host.address, "--metrics", page)
        await asyncio.to_thread(users(page).serve, *words)
    me, matches = await club.player("me"), []

    def moves_made(page):
        lines = build_opener(ProxyHandler({})).open(f"http://{page}").read().decode().splitlines()
        return next(float(each.split()[1]) for each in lines if each.startswith("ginrummy_house_m"))

    async def both_have_moved():
        batch = [await begun(me) for _ in range(6)]
        matches.extend(await asyncio.gather(*(played(each, me) for each in batch)))
        return all(map(moves_made, pages))

    await eventually(both_have_moved)
    stored = 0
    for match in matches:
        latest = await host.games.latest(match.game_ids[0])
        reader = host.games.loader.live("test")
        made = host.games.loader.between(latest, 0, latest.tip.version, reader, lambda p: p)
        stored += sum([position.accepted.actor == 2 async for position in made])

    async def all_are_counted():
        return sum(map(moves_made, pages)) == stored

    await eventually(all_are_counted, seconds=10)


def test_a_worker_process_that_dies_is_replaced_and_none_outlives_its_server(users):
    server = users("host").serve()
    me = users("me", GINRUMMY_SERVER=server.address)
    words = ("play", "--bot", "easy", "--autoplay", "easy", "--set", "game_target=5")

    def workers():
        children = psutil.Process(server.popen.pid).children()
        return [each for each in children if "LokyProcess" in " ".join(each.cmdline())]

    me.lines(*words)
    (worker,) = workers()
    worker.send_signal(signal.SIGKILL)
    assert me.lines(*words)[0]["status"] == "finished"
    children = psutil.Process(server.popen.pid).children()
    server.kill()

    def have_ended():
        return all(not each.is_running() or each.status() == "zombie" for each in children)

    wait_until(have_ended, "the workers to end")
    messages = [json.loads(line)["message"] for line in server.stderr.splitlines()]
    assert messages == ["The house bots' worker process has stopped; starting another."]
