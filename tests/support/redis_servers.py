"""Real Redis: a program from PATH, or failing that a container. A test never goes without."""

import os
import signal
import socket
import subprocess
import time
from functools import cache
from pathlib import Path

import redis

from tests.support.processes import ROOT, Process, Server, free_port, wait_until

IMAGE = "redis:8.8.4-alpine"
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


@cache
def redis_program():
    found = subprocess.run([ROOT / "scripts/find-redis.sh"], capture_output=True, text=True)
    return found.stdout.strip() or None


class Container:
    """Stands in for a Process. It needs host networking, which Docker Desktop has off at first."""

    def __init__(self, options, folder):
        self._options, self._folder, self._container = options, str(folder), None

    def start(self):
        try:
            from testcontainers.core.container import DockerContainer

            container = DockerContainer(IMAGE, network_mode="host", user=str(os.getuid()))
            container.with_command(["redis-server", *self._options])
            # Its data, and any certificates.
            files = {str(Path(each).parent) for each in self._options if Path(each).is_file()}
            for folder in {self._folder, *files}:
                container.with_volume_mapping(folder, folder, "rw")
            self._container = container.start()
        except Exception as error:
            raise RuntimeError(
                "There is neither Redis nor Docker; `make test` gets one."
            ) from error

    def signal(self, number):
        self._container.get_wrapped_container().kill(signal.Signals(number).name)

    def kill(self):
        if self._container:
            self._container.stop()
            self._container = None


class RedisServer(Server):
    def __init__(self, folder, *options, port=None, first=()):
        self.port = port or free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        Path(folder).mkdir(parents=True, exist_ok=True)
        usual = ("--bind", "127.0.0.1", "--port", self.port, "--dir", folder)
        usual += ("--save", "") * (not first)
        options = list(map(str, (*first, *usual, *options)))
        program = redis_program()
        super().__init__(
            Process([program, *options], folder, "redis") if program else Container(options, folder)
        )

    def ask(self, *command):
        with redis.Redis("127.0.0.1", self.port, protocol=2) as client:
            return client.execute_command(*command)

    def _answers(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=5) as probe:
                probe.sendall(b"PING\r\n")
                return not probe.recv(100).startswith(b"-LOADING")
        except OSError:
            return False


class RedisCluster:
    """Three primaries, each with a third of the slots."""

    def __init__(self, folder, *options, tls=False):
        self._folder, self._options, self._tls, self.nodes = folder, options, tls, []

    def __enter__(self):
        try:
            for place in range(3):
                slots = place * 16384 // 3, (place + 1) * 16384 // 3 - 1
                node = self._start_node()
                node.ask("CLUSTER", "ADDSLOTSRANGE", *slots)
                node.ask("CLUSTER", "SET-CONFIG-EPOCH", place + 1)
            for node in self.nodes[1:]:
                self._introduce(node)
            self.wait_until_whole()
        except BaseException:
            self.__exit__()
            raise
        self.url = self.nodes[0].url
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()

    def wait_until_whole(self):
        for node in self.nodes:
            wait_until(lambda node=node: b"state:ok" in node.ask("CLUSTER", "INFO"), "the cluster")

    def add_replica(self, primary):
        node, primary_id = self._start_node(), primary.ask("CLUSTER", "MYID")
        self._introduce(node)
        self.wait_until_whole()
        primary.ask("CONFIG", "SET", "repl-diskless-sync-delay", 0)
        node.ask("CLUSTER", "REPLICATE", primary_id)
        wait_until(lambda: b"connected" in node.ask("ROLE"), "the replica to catch up")
        return node

    def begin_moving(self, key):
        """Moves half the keys of a key's slot to another node. Gives a function that finishes."""
        slot = self.nodes[0].ask("CLUSTER", "KEYSLOT", key)
        ranges = self.nodes[0].ask("CLUSTER", "SLOTS")
        port = next(owner[1] for low, high, owner, *_ in ranges if low <= slot <= high)
        place = [node.port for node in self.nodes].index(port)
        source, target = self.nodes[place], self.nodes[(place + 1) % 3]
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.ask("CLUSTER", "MYID"))
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target.ask("CLUSTER", "MYID"))

        def move(count):
            if keys := source.ask("CLUSTER", "GETKEYSINSLOT", slot, count):
                source.ask("MIGRATE", "127.0.0.1", target.port, "", 0, 60_000, "KEYS", *keys)
            return keys

        def finish():
            while move(500):
                pass
            others = [node for node in self.nodes if node not in (target, source)]
            for node in (target, source, *others):
                node.ask("CLUSTER", "SETSLOT", slot, "NODE", target.ask("CLUSTER", "MYID"))

        move(source.ask("CLUSTER", "COUNTKEYSINSLOT", slot) // 2)
        return finish

    def _start_node(self):
        bus_port, tls_port = free_port(), free_port() if self._tls else 0
        options = ("--cluster-enabled", "yes", "--cluster-port", bus_port, *self._options)
        if tls_port:
            options += ("--tls-port", tls_port, "--tls-cluster", "yes")
        self.nodes.append(node := RedisServer(Path(self._folder, str(bus_port)), *options))
        node.bus_port, node.tls_port = bus_port, tls_port
        return node.start()

    def _introduce(self, node):
        for known in self.nodes[: self.nodes.index(node)]:
            node.ask("CLUSTER", "MEET", "127.0.0.1", known.tls_port or known.port, known.bus_port)


def with_prefix(url):
    """A club of its own in a shared Redis."""
    return f"{url}?prefix=test{time.monotonic_ns()}"
