"""A match that a bot has open, and whether it needs the bot."""

import asyncio
import math
import time
from collections.abc import Collection
from dataclasses import dataclass, field

from ginrummy_client.models.club import Terms
from ginrummy_rules import Move, View
from ginrummy_rules.view import Bot

QUIET_SECONDS = 5  # A match with a slow clock, or none, stops counting after this long.
_QUICK_CLOCK_SECONDS = 600  # Under this, a match that is left soon ends by itself.


@dataclass
class OpenMatch:
    bot: Bot
    terms: Terms
    names: Collection[str]  # Of those who are known to play in it.
    needed_at: float = field(default_factory=time.monotonic)
    task: asyncio.Task[None] = field(init=False)

    @property
    def is_quick(self) -> bool:
        return 0 < sum(self.terms.clock or ()) <= _QUICK_CLOCK_SECONDS

    @property
    def needs_bot(self) -> bool:
        return self.is_quick or time.monotonic() - self.needed_at < QUIET_SECONDS

    def choose(self, view: View) -> Move:
        self.needed_at = math.inf
        try:
            return self.bot(view)
        finally:
            self.needed_at = time.monotonic()
