from contextlib import asynccontextmanager

import pytest

from ginrummy_cli.intents import Intent
from ginrummy_client import Terms, Update
from ginrummy_rules import preset
from ginrummy_rules.notation.moves import parse_move
from tests.support.screens import at_screens, stack

# Taking 3c and discarding Kd leaves 2 deadwood; drawing 7h after that and discarding 2d is gin.
NORTH = "Ac 2c 4h 5h 6h 9c 9d 9s 2d Kd"
SOUTH = "Ts Js Qs 9h 3h 5c 6d 8c Qd Kh"


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    for name in ("NO_COLOR", "COLORFGBG"):
        monkeypatch.delenv(name, raising=False)


class Opponent:
    def __init__(self, client, sitting):
        self.client, self.sitting, self._news = client, sitting, aiter(sitting)

    async def joins(self):
        await anext(self._news)

    async def hears_out(self):
        async for _ in self._news:
            pass

    async def plays(self, *moves):
        for move in moves:
            while not (isinstance(news := await anext(self._news), Update) and news.choices):
                pass
            await self.sitting.move(parse_move(move).move, news)


@pytest.fixture
def table(club, monkeypatch):
    """North at the screens with a known deal, and south at the client library."""

    @asynccontextmanager
    async def table(rules=None, deal=(NORTH, SOUTH, "3c 7h 8d"), name="south", **terms):
        rules = rules or preset("house")
        stack(monkeypatch, *deal, rules)
        south = await club.player(name)
        intent = Intent("challenge", name, Terms(rules, **terms))
        async with at_screens(intent, club.hosts[0]) as north:
            ticket = await south.accept(north.app.waiting_on.id)
            async with south.sit(ticket.match_id) as sitting:
                opponent = Opponent(south, sitting)
                await north.sees("to sit down")
                await opponent.joins()
                await north.sees("Your turn|You can knock")
                yield north, opponent

    return table
