"""What a finished match costs, in Redis and in the archive. `make bench-archive` runs it."""

import argparse
import os
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from unittest.mock import patch

import uvloop

from benchmarks.engine import bystanders
from benchmarks.engine.scripts import Script
from benchmarks.figures import p99, ratio
from ginrummy.v1 import engine_pb2
from ginrummy_bots.process_pool import run_all
from ginrummy_client import Terms
from ginrummy_engine.codec import encode
from ginrummy_engine.positions import stream_of
from ginrummy_matchmaker.ids import MATCH_LENGTH, id_from
from ginrummy_matchmaker.tickets import queue
from ginrummy_matchmaker.tickets.pairing import pairs_among
from ginrummy_service.limits import UNLIMITED
from ginrummy_wire.methods import ENGINE
from ginrummy_wire.replicas import Replicas
from ginrummy_wire.transport import Address
from tests.support.club import Club
from tests.support.entries import append
from tests.support.processes import ROOT, User
from tests.support.redis_servers import DURABLE, RedisServer
from tests.support.s3_server import KEYS, S3Server

Games = dict[str, list[bytes]]  # The bodies of each match's one game.

# In the first, most pairs have met before. In the second, hardly any have.
PLAYERS = (50, 500)
ROUNDS, PAGES = 7, 20


def game_of(match_id: str) -> list[bytes]:
    """With the times that people take, since equal ones would compress far better."""
    rng, time_ms, bodies = Random(match_id), int(time.time() * 1000) - 10**7, []
    for command in Script.of(f"{match_id}-1").commands:
        time_ms += rng.randrange(500, 9500)
        bodies.append(encode(command._replace(time_ms=time_ms)))
    return bodies


async def fill(url: str, games: Games, players: int) -> None:
    """Rated matches from the queue, which a real matchmaker makes and settles."""
    rng = Random(players)
    with (
        patch("ginrummy_app.host.random_match_id", iter(games).__next__),
        # As after a long wait, so that any two ratings are paired at once.
        patch.object(queue, "pairs_among", lambda waiting, now: pairs_among(waiting, now + 10**6)),
    ):
        async with Club(url) as club:
            settings = {"limits": UNLIMITED, "runs_periodic_tasks": False}
            host = await club.host(parts=("engine", "matchmaker"), **settings)
            await host.matchmaker.upgrade.run()
            members = [await club.player(f"member {number}") for number in range(players)]
            for match_id, bodies in games.items():
                await append(host.store, stream_of(f"{match_id}-1"), *bodies)
                for member in rng.sample(members, 2):
                    await member.queue(Terms(rated=True))
                assert (await member.match(match_id)).is_over


def used_kilobytes(redis: RedisServer) -> float:
    memory = redis.ask("INFO", "memory")
    buffers = memory["mem_clients_normal"] + memory["mem_aof_buffer"]
    return float(memory["used_memory"] - memory["used_memory_startup"] - buffers) / 1000


def archive_on_one_core(
    host: User, url: str, archive: object, pids: list[int]
) -> tuple[float, int]:
    """The seconds and the bytes, with the command, Redis and the S3 server all on the one core."""
    threads = [0, *(int(each) for pid in pids for each in os.listdir(f"/proc/{pid}/task"))]  # noqa: PTH208
    cores = os.sched_getaffinity(0)
    for thread in threads:
        os.sched_setaffinity(thread, [min(cores)])
    started = time.perf_counter()
    command = host.start(
        "admin", "archive", "--store", url, "--archive", archive, "--archive-after", "0", "--json"
    )
    assert command.wait(3600) == 0, command.stderr
    seconds = time.perf_counter() - started
    for thread in threads:
        os.sched_setaffinity(thread, cores)
    return seconds, command.lines[0]["bytes"]


async def first_pages(addresses: list[str], match_ids: list[str]) -> list[list[float]]:
    """For each engine, each round's median time. No engine is asked for a game twice."""
    engines = [Replicas([Address.parse(each)]) for each in addresses]

    async def milliseconds(engine: Replicas, match_id: str) -> float:
        request = engine_pb2.ListUpdatesRequest(game_id=f"{match_id}-1")
        started = time.perf_counter()
        assert (await engine.start(ENGINE["ListUpdates"], request)).updates
        return 1000 * (time.perf_counter() - started)

    rounds = []
    for start in range(0, ROUNDS * PAGES, PAGES):
        some = match_ids[start : start + PAGES]
        times = [[await milliseconds(engine, each) for engine in engines] for each in some]
        rounds.append(list(map(median, zip(*times, strict=True))))
    for engine in engines:
        await engine.close()
    return list(map(list, zip(*rounds, strict=True)))


async def costs(folder: Path, host: User, s3: S3Server, games: Games, players: int) -> None:
    with RedisServer(folder / "filled", *DURABLE) as filled:
        await fill(filled.url, games, players)
        each = used_kilobytes(filled) / len(games)
        print(f"{len(games):,} matches among {players} players: {each:.1f} kB of Redis each")
        filled.ask("SAVE")
        with copy_of(folder, "live") as live, copy_of(folder, "second") as second:
            ways = {"a bucket": (filled, s3.new_url()), "a folder": (second, folder / "archive")}
            for kind, (redis, archive) in ways.items():
                seconds, size = archive_on_one_core(host, redis.url, archive, [redis.pid, s3.pid])
                rate, each = len(games) / seconds, size / 1000 / len(games)
                print(f"  to {kind}: {rate:.0f} matches a second, and {each:.2f} kB each")
                engines = [
                    host.serve("engine", "--store", redis.url, "--archive", archive),
                    host.serve("engine", "--store", live.url),
                ]
                ours, theirs = await first_pages([each.address for each in engines], list(games))
                print(f"    a replay's first page: {median(ours):.1f} ms, {ratio(ours, theirs)}")
                host.leave()
        # Of the one that was never restarted, since loading a copy would free its spare room.
        print(f"  left in Redis: {used_kilobytes(filled) / len(games):.2f} kB each")


async def play_beside(folder: Path, host: User, s3: S3Server) -> None:
    print("The 99th percentiles of other players, on a server of one process:")
    for doing, more in (
        ("quiet", ()),
        ("archiving", ("--archive-after=0", "--archive", s3.new_url())),
    ):
        with copy_of(folder, doing) as redis:
            server = host.serve("--store", redis.url, *more)
            times = await bystanders.play_for(server.address, 20)
            assert "Archived" not in server.stderr, "The pass ended before the measurement did."
            server.kill()
        print(
            f"  {doing}:", ", ".join(f"{kind} {p99(each):.0f} ms" for kind, each in times.items())
        )


def copy_of(folder: Path, name: str) -> RedisServer:
    """A Redis that starts with what the filled one saved."""
    (folder / name).mkdir()
    shutil.copy(folder / "filled/dump.rdb", folder / name / "appendonly.aof")
    return RedisServer(folder / name, *DURABLE)


async def main(games: Games) -> None:
    print(f"A game to 100 has {mean(map(len, games.values())):.0f} entries.")
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as name:
        folder = Path(name)
        os.environ["GINRUMMY_HOME"] = str(folder / "home")
        host = User(folder / "host", **KEYS)
        try:
            with S3Server(folder / "s3") as s3:
                for players in PLAYERS:
                    await costs(folder / str(players), host, s3, games, players)
                await play_beside(folder / str(PLAYERS[-1]), host, s3)
        finally:
            host.leave()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    ids = [
        id_from(Random(n).randbytes(MATCH_LENGTH), MATCH_LENGTH)
        for n in range(parser.parse_args().matches)
    ]
    uvloop.run(main(dict(zip(ids, run_all([partial(game_of, each) for each in ids]), strict=True))))
