"""A server whose players have walked away from very many matches against the house."""

import asyncio
import secrets
import time
from statistics import median

import psutil

from benchmarks.engine.bystanders import dealt
from benchmarks.engine.harness import Harness, megabytes
from benchmarks.engine.scripts import Script
from benchmarks.figures import ratio
from benchmarks.matchmaker import in_batches
from ginrummy.v1 import club_pb2
from ginrummy_client import Client
from ginrummy_engine.clocks import Clock
from ginrummy_engine.codec import HouseSeat
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.ids import random_match_id
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.players.names import player_id
from ginrummy_matchmaker.repository import Repository
from ginrummy_matchmaker.terms import resolved_terms
from ginrummy_matchmaker.upgrade import UPGRADED
from ginrummy_service.store import open_store
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Write

MATCHES, ROUNDS, IDLE_SECONDS = 100_000, 5, 30
_UNTIMED = resolved_terms(club_pb2.Terms(), against_house=True)


async def abandoned(harness: Harness) -> None:
    urls = [f"{harness.redis.url}?prefix={name}" for name in ("full", "empty")]
    async with await open_store(urls[0]) as store:
        await in_batches(_abandon(store, number) for number in range(MATCHES))
        await store.write(Write(puts=[UPGRADED]))  # Or each start would take it for 1.0.0's.
    rounds = [[await _restart(harness, url) for url in urls] for _ in range(ROUNDS)]
    full, empty = zip(*rounds, strict=True)
    print(
        f"From a restart to a first deal, with {MATCHES:,} abandoned matches against the house: "
        f"{median(full):.2f} s; beside an empty server, {median(empty):.2f} s, {ratio(full, empty)}"
    )
    for url, name in zip(urls, ("with them", "empty"), strict=True):
        server = harness.server(url)
        await _first_deal(server.address)
        await asyncio.sleep(3)
        main = psutil.Process(server.popen.pid)
        processes = [main, *main.children(), psutil.Process(harness.redis.pid)]
        for each in processes:
            each.cpu_percent()
        await asyncio.sleep(IDLE_SECONDS)
        *ours, redis = [each.cpu_percent() for each in processes]
        print(
            f"  idle, {name}: {sum(ours):.1f}% of a core, and Redis {redis:.1f}%; "
            f"{megabytes(server):.0f} MB"
        )
        server.kill()


async def _abandon(store: Store, number: int) -> None:
    """A match whose person has been dealt in, and is to move."""
    players = [
        stored.Player(id=player_id(name), name=name, kind=kind)
        for name, kind in ((f"gone{number // 100}", "person"), ("medium", "house_bot"))
    ]
    transaction = Repository(store).transaction()
    made = stored.Entry(match_made=stored.MatchMade(players=players, terms=_UNTIMED))
    script = Script.of(transaction.add(Match(random_match_id()), made).game_ids[0], most_moves=3)
    first, *rest = script.commands
    its_turn = next(at for at, each in enumerate(rest) if at >= 2 and each.actor == 1)
    first = first._replace(clock=Clock(), house=HouseSeat(2, "medium"))
    await script.store_commands(store, [first, *rest[:its_turn]])
    await transaction.commit()


async def _restart(harness: Harness, url: str) -> float:
    started = time.perf_counter()
    server = await asyncio.to_thread(harness.server, url)
    await _first_deal(server.address)
    seconds = time.perf_counter() - started
    server.kill()
    return seconds


async def _first_deal(address: str) -> None:
    async with Client(address) as client:
        await client.register(f"player{secrets.token_hex(6)}")
        match_id = (await client.challenge("medium")).match_id
        assert match_id
        async with client.sit(match_id) as sitting:
            await dealt(sitting)
