"""What the operating system and gRPC can do to a process."""

import asyncio
import json
import resource
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from ginrummy_cli import signals
from ginrummy_wire.transport import Address
from tests.support.processes import GINRUMMY

SHORT_MATCH = ("play", "--bot", "easy", "--autoplay", "easy", "--set", "game_target=5")


@pytest.mark.parametrize("words", [("serve",), ("play", "--plain")], ids=["serve", "play"])
def test_after_a_closed_terminal_the_stores_one_file_holds_every_match(users, words):
    me = users("me")
    if words == ("serve",):
        process = me.serve()
        me.run(*SHORT_MATCH, "--server", process.address)
    else:
        process = me.start(*words).says("You hold")
    process.signal(signal.SIGHUP)
    assert process.wait() == (0 if words == ("serve",) else 128 + signal.SIGHUP)
    assert [each.name for each in me.home.glob("ginrummy.db*")] == ["ginrummy.db"]
    assert me.lines("admin", "check")[0]["matches"] == 1


def test_a_server_under_nohup_outlives_its_terminal(users):
    server = users("host", command=["nohup", GINRUMMY]).serve()
    server.signal(signal.SIGHUP)
    assert users("me").lines(*SHORT_MATCH, "--server", server.address)[0]["status"] == "finished"


async def test_a_loop_without_signal_handlers_as_on_windows_still_hears_a_signal(monkeypatch):
    def refuse(*_):
        raise NotImplementedError

    monkeypatch.setattr(asyncio.get_running_loop(), "add_signal_handler", refuse)
    heard, before = asyncio.Queue(), signal.getsignal(signal.SIGUSR1)
    try:
        signals.on_stop(heard.put_nowait, [signal.SIGUSR1])
        signal.raise_signal(signal.SIGUSR1)
        assert await heard.get() == signal.SIGUSR1
    finally:
        signal.signal(signal.SIGUSR1, before)


def test_the_open_file_limit_is_raised_and_nearing_it_is_logged(users):
    limited = ["sh", "-c", 'ulimit -Sn 64 && ulimit -Hn 200 && exec "$0" "$@"', GINRUMMY]
    server = users("host", command=limited).serve()
    assert psutil.Process(server.popen.pid).rlimit(resource.RLIMIT_NOFILE) == (200, 200)
    with ExitStack() as stack:
        for _ in range(200):
            stack.enter_context(socket.create_connection(Address.parse(server.address)[:2]))
        server.says("of the 200 files that this process may open")
    assert users("me").lines(*SHORT_MATCH, "--server", server.address)[0]["status"] == "finished"


@pytest.mark.parametrize("module", ["ginrummy_client", "ginrummy_app.main"])
def test_grpcs_defaults_are_set_before_it_loads_and_never_over_the_users(module):
    program = f"""
import json, os, sys
def note(event, details):
    if event == "import" and details[0] == "grpc":
        print(json.dumps([os.getenv("GRPC_DNS_RESOLVER"), os.getenv("GRPC_ENABLE_FORK_SUPPORT")]))
sys.addaudithook(note)
import {module}, grpc
"""
    for given, due in (({}, ["native", "0"]), ({"GRPC_DNS_RESOLVER": "ares"}, ["ares", "0"])):
        assert (
            json.loads(subprocess.check_output([sys.executable, "-c", program], env=given)) == due
        )


def test_listening_on_every_address_says_that_ipv6_is_included(users):
    assert "every IPv6 address" in users("me").refusal("serve", "--listen", "0.0.0.0:1", status=2)


@pytest.mark.parametrize(
    ("key", "works"),
    [("ed25519", False), ("ec -pkeyopt ec_paramgen_curve:P-521", False), ("rsa:2048", True)],
)
def test_a_key_with_which_no_client_could_connect_is_refused_at_start(users, tmp_path, key, works):
    cert, key_file = tmp_path / "cert.pem", tmp_path / "key.pem"
    words = f"openssl req -x509 -nodes -subj /CN=club.example -newkey {key}".split()
    subprocess.run([*words, "-keyout", key_file, "-out", cert], check=True, capture_output=True)
    server = users("host").serve("--tls-cert", cert, "--tls-key", key_file, wait=False)
    if works:
        server.says("is ready")
    else:
        assert (server.wait(), server.stdout) == (1, "")
        assert "RSA, P-256 or P-384" in server.stderr
