"""One's own matches."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from ginrummy_cli.screens.base.menus import Entry
from ginrummy_cli.screens.base.screen import Key
from ginrummy_cli.screens.drawing.styler import clipped
from ginrummy_cli.screens.standings.lists import ListScreen
from ginrummy_cli.text.layout.columns import columns
from ginrummy_cli.text.matches import outcome_phrase, played_under
from ginrummy_cli.text.phrases import when
from ginrummy_client import Match
from ginrummy_rules.seats import other


class History(ListScreen):
    _matches: Sequence[Match] = ()

    def heading(self) -> str:
        return "History"

    def main_keys(self) -> Sequence[Key]:
        return (
            Key("enter", "replay, or resume", self.menu.action_select),
            Key("v", "review", self._review),
        )

    async def entries(self, limit: int) -> list[Entry]:
        online, rows = self.online, []
        self._matches = await online.session.own_matches(limit)
        for match in self._matches:
            seat = 1 if match.names.first == online.session.name else 2
            day = when(match.started)
            opponent = clipped(match.labels.of(other(seat)), 20)
            rows.append((day, opponent, outcome_phrase(match, seat), played_under(match)))
        return [
            Entry(
                Text(line),
                partial(online.replay if m.is_over else online.open_match, m.id),
                id=m.id,
            )
            for line, m in zip(columns(rows), self._matches, strict=True)
        ] or [Entry("You have played no match here yet. Start one in the lobby.")]

    def _review(self) -> None:
        if (entry := self.menu.entry) and any(match.id == entry.id for match in self._matches):
            self.online.replay(entry.id, review=True)
