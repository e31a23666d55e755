"""The best rated players."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from ginrummy_cli.screens.base.menus import Entry
from ginrummy_cli.screens.base.screen import Key
from ginrummy_cli.screens.standings.lists import ListScreen
from ginrummy_cli.screens.standings.profile import open_profile
from ginrummy_cli.text.club.profile import leader_lines


class Leaderboard(ListScreen):
    def heading(self) -> str:
        return "Leaderboard · by rating less twice its deviation (±)"

    def main_keys(self) -> Sequence[Key]:
        return (Key("enter", "profile", self.menu.action_select),)

    async def entries(self, limit: int) -> list[Entry]:
        entries = []
        for title, bots in (("Player", False), ("Bot", True)):
            if leaders := await self.online.client.leaders(limit, bots=bots):
                heading, *lines = leader_lines(leaders, title)
                entries.append(Entry(heading))
                for line, name in zip(lines, (each.player.name for each in leaders), strict=True):
                    entries.append(
                        Entry(Text(line), partial(open_profile, self.online, name), id=name)
                    )
        return entries or [
            Entry("Nobody has a rating yet. Rules, in the lobby, makes matches rated.")
        ]
