"""Someone at the real screens, who knows only what they show."""

import asyncio
import math
import re
import time
from contextlib import asynccontextmanager

from rich.cells import cell_len

from ginrummy_app.private_server import private_server
from ginrummy_cli.flags import ServerChoice
from ginrummy_cli.screens.app import GinApp
from ginrummy_cli.screens.flow import prepare_start
from ginrummy_cli.session import opened
from ginrummy_rules.play import shuffle
from tests.support.cards import cards, rest_of_pack


class Visitor:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def sees(self, pattern, seconds=90):
        give_up = time.monotonic() + seconds
        while not (found := re.search(pattern, self.text)):
            assert self.app.is_running, f"The app ended before showing {pattern!r}."
            assert time.monotonic() < give_up, f"No {pattern!r} on:\n{self.text}"
            await asyncio.sleep(0.03)
        return found

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def does(self, keys, pattern):
        """Presses keys, named with spaces between, and waits for what should follow."""
        await self.press(*keys.split())
        return await self.sees(pattern)

    async def click(self, words, times=1):
        """Clicks the lowest place where the screen shows these words, short of the prompt."""
        await self.sees(re.escape(words))
        rows = list(enumerate(self.text.split("\n")))
        is_card = words[-1] in "♣♦♥♠"
        y, row = next((y, r) for y, r in reversed(rows[:-3] if is_card else rows) if words in r)
        await self.pilot.click(offset=(cell_len(row[: row.index(words)]), y), times=times)


@asynccontextmanager
async def visiting(app, size=(80, 24)):
    async with app.run_test(size=size, notifications=True) as pilot:
        try:
            yield Visitor(pilot)
        finally:
            # As a player quits. `run_test` alone would close the screens under running timers.
            app.exit()
            await asyncio.wait([app._task])


@asynccontextmanager
async def at_screens(intent, host=None, name="north", size=(80, 24)):
    """The app as a command opens it, on a club's host or on the private server."""
    choice = ServerChoice(private_server, str(host.address) if host else None, name)
    async with opened(choice, house_bots=True, patience=math.inf) as session:
        app = GinApp(session, await prepare_start(session, intent), pace=0)
        async with visiting(app, size) as visitor:
            yield visitor


def stack(monkeypatch, first, second, rest, rules):
    """Makes every hand this deal, with seat 1 to open the first. `rest` starts with the upcard."""
    top = cards(f"{first} {second} {rest}")
    packs = {"draw": cards("2c Kc"), "hand": top + rest_of_pack(top, rules)}
    monkeypatch.setattr(shuffle, "shuffled", lambda _cards, _seed, purpose, _n: packs[purpose])
