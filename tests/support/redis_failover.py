"""A Redis primary with a replica, which change places without losing a write."""

from contextlib import ExitStack
from pathlib import Path

from tests.support.processes import wait_until
from tests.support.redis_servers import RedisServer

_QUICK_SYNC = ("--repl-diskless-sync-delay", 0)


class RedisPair(ExitStack):
    def __init__(self, folder, *options):
        super().__init__()
        self._folder, self._options = Path(folder), (*options, *_QUICK_SYNC)

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def _start(self):
        self.primary = self.enter_context(RedisServer(self._folder / "first", *self._options))
        self.replica = self._start_replica(self._folder / "second")

    @property
    def url(self):
        return self.primary.url

    def fail_over(self):
        """With `FAILOVER`, as a managed Redis does. Open connections stay on the old primary."""
        self._wait_for_replica()
        self.primary.ask("FAILOVER")
        wait_until(lambda: self.replica.ask("ROLE")[0] == b"master", "the failover")
        self.primary, self.replica = self.replica, self.primary

    def _start_replica(self, folder, port=None):
        following = ("--replicaof", "127.0.0.1", self.primary.port)
        replica = self.enter_context(RedisServer(folder, *self._options, *following, port=port))
        wait_until(lambda: b"connected" in replica.ask("ROLE"), "the replica to connect")
        return replica

    def _wait_for_replica(self):
        def is_online():
            facts = self.primary.ask("INFO")
            replica = facts.get("slave0", {})
            return replica.get("state") == "online" and "no-" in facts["master_failover_state"]

        wait_until(is_online, "the replica")


class RedisUnderSentinel(RedisPair):
    def _start(self):
        super()._start()
        self.sentinels = [self._start_sentinel(self._folder / f"sentinel{n}") for n in range(3)]

    @property
    def url(self):
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in self.sentinels)
        return f"redis+sentinel://{hosts}/club"

    def fail_over(self):
        """Kills the primary once the replica has all its writes, and waits for the sentinels."""
        old, heir = self.primary, self.replica
        wait_until(lambda: all(map(self._is_ready, self.sentinels)), "the sentinels to meet")
        self._wait_for_replica()
        old.ask("CLIENT", "PAUSE", 600_000, "WRITE")
        offset = old.ask("ROLE")[1]
        wait_until(lambda: heir.ask("ROLE")[4] >= offset, "the replica to catch up")
        old.kill()
        wait_until(lambda: {*map(self._named_port, self.sentinels)} == {heir.port}, "a new primary")
        self.primary = heir
        self.replica = self._start_replica(self._folder / str(old.port), old.port)

    def _start_sentinel(self, folder):
        folder.mkdir(parents=True)
        settings = [
            f"monitor club 127.0.0.1 {self.primary.port} 2",
            "down-after-milliseconds club 2000",
            "failover-timeout club 3000",
        ]
        (file := folder / "sentinel.conf").write_text("".join(f"sentinel {s}\n" for s in settings))
        return self.enter_context(RedisServer(folder, first=(file, "--sentinel")))

    def _is_ready(self, sentinel):
        replica = next(map(_fields, sentinel.ask("SENTINEL", "REPLICAS", "club")), {})
        is_known = (replica.get(b"flags"), replica.get(b"master-link-status")) == (b"slave", b"ok")
        return is_known and len(sentinel.ask("SENTINEL", "SENTINELS", "club")) == 2

    def _named_port(self, sentinel):
        return int(sentinel.ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "club")[1])


def _fields(words):
    return dict(zip(words[::2], words[1::2], strict=True))
