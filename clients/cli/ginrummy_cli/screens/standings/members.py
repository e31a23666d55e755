"""The members, with those who are online first."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from ginrummy_cli.screens.base.menus import Entry
from ginrummy_cli.screens.base.screen import Key
from ginrummy_cli.screens.drawing.canvas import Action
from ginrummy_cli.screens.standings.lists import ListScreen
from ginrummy_cli.screens.standings.profile import open_profile
from ginrummy_cli.text.matches import member_lines


class Members(ListScreen):
    def __init__(self, by_name: Action) -> None:
        super().__init__()
        self._by_name = by_name

    def heading(self) -> str:
        return "Members"

    def main_keys(self) -> Sequence[Key]:
        return (
            Key("enter", "challenge", self.menu.action_select),
            Key("n", "type a name", self._by_name),
            Key("p", "profile", self._profile),
        )

    async def entries(self, limit: int) -> list[Entry]:
        online, client = self.online, self.online.client
        await online.sign_in()
        found = [*await client.members(limit, online=True), *await client.members(limit)]
        members = {each.player.name: each for each in found}
        return [
            Entry(
                Text(line),
                partial(online.request_ticket, partial(client.challenge, name, online.terms)),
                id=name,
            )
            for name, line in zip(members, member_lines(list(members.values())), strict=True)
        ]

    def _profile(self) -> None:
        if (entry := self.menu.entry) and entry.words != "More…":
            open_profile(self.online, entry.id)
