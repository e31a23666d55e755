"""The JavaScript example, installed as its README says, against real server processes."""

import asyncio
import re
import shutil
import subprocess

import grpc
import pytest

from ginrummy.v1 import engine_pb2, engine_pb2_grpc, matchmaker_pb2, matchmaker_pb2_grpc, view_pb2
from tests.support.processes import ROOT, Process, environment, wait_until
from tests.support.relay import Relay

pytestmark = pytest.mark.outside


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    (copy / "protos").symlink_to(ROOT / "protos")
    folder = copy / "examples/node"
    shutil.copytree(ROOT / "examples/node", folder, ignore=shutil.ignore_patterns("node_modules"))
    install = ["npm", "ci", "--prefer-offline", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=folder, check=True, timeout=300)
    return folder


@pytest.fixture
def node(example, tmp_path):
    started = []

    def start(*words, **variables):
        command, env = ["node", "play.js", *words], environment(tmp_path, **variables)
        started.append(Process(command, tmp_path, f"node-{len(started)}", env, example))
        return started[-1].start()

    yield start
    for process in started:
        process.kill()


def bearer(token):
    return {"metadata": [("authorization", f"Bearer {token}")], "timeout": 90}


class Opponent:
    """Takes the ticket in the queue and moves only when told, so the test can hold a hand still."""

    def __init__(self, matchmaker, engine):
        self._matchmaker, self._engine, self._token = matchmaker, engine, ""
        self._token = self._ask("Register", name="south").token
        (ticket,) = self._ask("ListTickets").tickets
        self._match_id = self._ask("AcceptTicket", ticket_id=ticket.id).ticket.match_id

    def _ask(self, method, **fields):
        # A new channel each time, so that none is left over from before a restart.
        with grpc.insecure_channel(self._matchmaker) as channel:
            call = getattr(matchmaker_pb2_grpc.MatchmakerServiceStub(channel), method)
            request = getattr(matchmaker_pb2, f"{method}Request")(**fields)
            return call(request, **bearer(self._token))

    def seating(self):
        return self._ask("GetMatch", match_id=self._match_id)

    def play(self, until=lambda view: False):
        """Plays the match out, or gives the first view of its own turn that `until` accepts."""
        with grpc.insecure_channel(self._engine) as channel:
            engine = engine_pb2_grpc.EngineServiceStub(channel)
            while (seat := self.seating().assignment).game_id:
                watch = engine_pb2.WatchGameRequest(game_id=seat.game_id)
                for message in engine.WatchGame(watch, **bearer(seat.seat_token)):
                    update = message.update
                    if not update.choices or update.superseded:
                        continue
                    if until(update.view):
                        return update.view
                    move = engine_pb2.SubmitMoveRequest(
                        game_id=seat.game_id,
                        expected_version=update.version,
                        move=update.choices[0].move,
                    )
                    engine.SubmitMove(move, **bearer(seat.seat_token))
        return None


def has_drawn(view):
    return view.phase == view_pb2.PHASE_DISCARD


def totals(printed):
    cells = re.search(r"^Total +(\S+) +(\S+)$", printed, re.MULTILINE).groups()
    return [0 if cell == "-" else int(cell) for cell in cells]


async def test_it_plays_on_after_a_cut_stream_and_a_restart_of_both_services(
    users, node, redis_url
):
    host = users("host", GINRUMMY_STORE=redis_url)
    engine = host.serve("engine")
    loop = asyncio.get_running_loop()

    def play(relay):
        words = ["--engine", engine.address, "--advertise", relay.address]
        matchmaker = host.serve("matchmaker", *words)
        # No one game to 1 point is worth 400, so the match takes several.
        words = ["--queue", "--game-target", 1, "--match-target", 400]
        north = node("--server", matchmaker.address, *words).says("Waiting for an opponent")
        south = Opponent(matchmaker.address, engine.address)
        assert south.play(until=has_drawn)  # The hand now waits for south's discard.
        assert relay.in_use
        assert north.stderr == ""

        playing = north.stdout.splitlines()[-1]
        loop.call_soon_threadsafe(relay.cut)
        north.says("Trying again").says(playing, times=2)
        wait_until(lambda: relay.in_use, "a new connection")

        retries = north.stderr.count("Trying again")
        matchmaker.kill()
        engine.kill()
        north.says("Trying again", times=retries + 2)  # The stream, and then GetMatch.
        engine.start().says("is ready")
        matchmaker.start().says("is ready")

        south.play()
        assert north.wait() == 0
        return north.stdout, south.seating().match.sheet

    # The relay needs this loop, so everything that blocks runs beside it.
    async with Relay(int(engine.address.rpartition(":")[2])) as relay:
        printed, sheet = await asyncio.to_thread(play, relay)
    assert "Match finished" in printed
    assert printed.count("\nGame ") == len(sheet.games) > 1
    assert totals(printed) == list(sheet.totals)


def test_it_plays_a_house_bot_and_comes_back_with_its_token(users, node):
    words = ["--server", users("host").serve().address, "--name", "north", "--game-target", 1]
    first = node(*words)
    assert first.wait() == 0
    namesake = node(*words)
    assert (namesake.wait(), namesake.stderr) == (1, "The name 'north' is taken.\n")
    again = node(*words, GINRUMMY_TOKEN=re.search(r"GINRUMMY_TOKEN=(\S+)", first.stdout)[1])
    assert again.wait() == 0
    for run in (first, again):
        assert re.search(r"Match finished: (north|easy) \(bot\) wins", run.stdout)
