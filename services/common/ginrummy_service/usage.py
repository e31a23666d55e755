"""What the callers of one server are using, and when each must wait or is refused."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from cachetools import LRUCache

from ginrummy_service.lanes import Caller, Lane, Semaphores, queued
from ginrummy_service.limits import Limits, RateLimiter
from ginrummy_service.refusals import Refusal, over_limit
from ginrummy_service.signing import Signer, hashed

_OWN_PARTS = "control"  # The matchmakers and the house bots, which have no limits.
_HISTORY_SHARE = 0.3
_CALLS_RUNNING = 4  # For a connection, and for a key's calls of one method. The others wait.
_CROWDING = 8  # How far past `reads` a key may go, for connections that have no other read.
_MOST_DELAYED = 2000


class Usage:
    def __init__(self, limits: Limits, signer: Signer) -> None:
        self._limits, self.signer = limits, signer
        self.live, self.history = Lane(1), Lane(_HISTORY_SHARE)
        self._accounts: LRUCache[bytes, str] = LRUCache(50_000)  # By the hash of a token.
        self._rate = RateLimiter(limits.calls_a_second, 1)
        self._counts: Counter[tuple[str, object]] = Counter()
        self._running, self._running_by_key = Semaphores(_CALLS_RUNNING), Semaphores(_CALLS_RUNNING)
        self._reading = Semaphores(1)
        self._prompt_refusals = RateLimiter(500, 30)

    def key_of(self, token: str, address: str) -> str:
        """Whom a call counts against. A token that nobody has checked could be made up."""
        if not token:
            return address
        if claim := self.signer.claim_of(token):
            if claim.startswith("watch."):
                return claim.split(".")[2]
            return claim.rpartition(".")[0] if claim.startswith("seat.") else claim
        return self._accounts.get(hashed(token)) or f"{address} with a token"

    def note_account(self, token: str, player_id: str) -> None:
        self._accounts[hashed(token)] = player_id

    def charge(self, caller: Caller) -> None:
        if caller.key != _OWN_PARTS and not self._rate.try_take(caller.key):
            raise _too_many(f"{self._limits.calls_a_second} calls a second")

    @asynccontextmanager
    async def call(self, caller: Caller, method: str) -> AsyncIterator[None]:
        if caller.key == _OWN_PARTS:
            yield
            return
        if self._counts["calls", caller.key] >= self._limits.calls_at_once:
            raise _too_many(f"{self._limits.calls_at_once} calls at once")
        self.charge(caller)
        with self._counting(("calls", caller.key)):
            async with queued(
                (self._running, caller), (self._running_by_key, (caller.key, method))
            ):
                yield

    @asynccontextmanager
    async def read(self, caller: Caller) -> AsyncIterator[None]:
        """A call for history. A heavy reader must not shut out the others at its address."""
        limit = self._limits.reads
        is_first = not self._counts["reads", caller]
        if self._counts["reads", caller.key] >= (limit * _CROWDING if is_first else limit):
            raise _too_many(f"{limit} reads of history at once")
        self.charge(caller)
        with self._counting(("reads", caller), ("reads", caller.key)):
            async with queued((self._reading, caller)):
                yield

    @contextmanager
    def stream(self, caller: Caller, is_visitor: bool) -> Iterator[None]:
        limits, own, visitors = self._limits, ("streams", caller.key), ("visitors", None)
        if self._counts[own] >= limits.streams:
            raise over_limit("TOO_MANY_STREAMS", f"You already have {limits.streams} streams open.")
        if is_visitor and self._counts[visitors] >= limits.visitor_streams:
            raise over_limit(
                "TOO_MANY_STREAMS",
                f"This server has its limit of {limits.visitor_streams} streams without a token.",
            )
        with self._counting(own, *[visitors] * is_visitor):
            yield

    async def delay_refusal(self, caller: Caller) -> None:
        """A caller that retries without a pause would otherwise fill the loop with refusals."""
        delayed = ("delayed", None)
        if not self._prompt_refusals.try_take(caller.key) and self._counts[delayed] < _MOST_DELAYED:
            with self._counting(delayed):
                await asyncio.sleep(random.uniform(0.5, 1))

    @contextmanager
    def _counting(self, *keys: tuple[str, object]) -> Iterator[None]:
        self._counts.update(keys)
        try:
            yield
        finally:
            for key in keys:
                self._counts[key] -= 1
                if not self._counts[key]:
                    del self._counts[key]


def _too_many(limit: str) -> Refusal:
    # One reason for them all, since it is the one after which every client waits and tries again.
    return over_limit("TOO_MANY_CALLS", f"Slow down: the limit is {limit}.")
