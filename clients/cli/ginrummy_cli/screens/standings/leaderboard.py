"""The best rated players."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from ginrummy_cli.screens.base.menus import Entry
from ginrummy_cli.screens.base.screen import Key
from ginrummy_cli.screens.drawing.styler import clipped
from ginrummy_cli.screens.standings.lists import ListScreen
from ginrummy_cli.screens.standings.profile import open_profile
from ginrummy_cli.text.columns import columns
from ginrummy_cli.text.matches import rating_phrase


class Leaderboard(ListScreen):
    def heading(self) -> str:
        return "Leaderboard · by rating less twice its uncertainty"

    def main_keys(self) -> Sequence[Key]:
        return (Key("enter", "profile", self.menu.action_select),)

    async def entries(self, limit: int) -> list[Entry]:
        leaders = await self.online.client.leaders(limit)
        if not leaders:
            return [Entry("Nobody has finished a rated match yet.")]
        rows = [
            (rank, clipped(p.player.label, 38), rating_phrase(p.player.rating), p.wins, p.losses)
            for rank, p in enumerate(leaders, 1)
        ]
        heading, *lines = columns([("", "Player", "Rating", "Won", "Lost"), *rows])
        return [Entry(heading)] + [
            Entry(Text(line), partial(open_profile, self.online, p.player.name), id=p.player.name)
            for line, p in zip(lines, leaders, strict=True)
        ]
