"""History, the leaderboard and profiles."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.containers import Vertical
from textual.widget import Widget

from ginrummy_cli.screens.base.menus import Entry, Menu
from ginrummy_cli.screens.base.pages import Page, lines_text
from ginrummy_cli.screens.base.screen import BaseScreen, Key
from ginrummy_cli.screens.drawing.styler import clipped
from ginrummy_cli.screens.drawing.theme import Palette
from ginrummy_cli.text.matches import (
    columns,
    outcome_phrase,
    profile_lines,
    rating_phrase,
    short_terms,
)
from ginrummy_client import Match
from ginrummy_rules.seats import other

if TYPE_CHECKING:
    from ginrummy_cli.screens.app import GinApp

_FIRST_PAGE = 50


class ListScreen(BaseScreen):
    """A list from the server, which grows when its last line is chosen."""

    DEFAULT_CSS = """
    Listing Vertical { height: 1fr; align: center top; }
    Listing Menu { max-width: 110; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()

    async def entries(self, limit: int) -> list[Entry]:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield Vertical(self.menu)

    def on_mount(self) -> None:
        self._load(_FIRST_PAGE)

    def _load(self, limit: int) -> None:
        async def load() -> None:
            entries = await self.entries(limit)
            if sum(each.action is not None for each in entries) == limit:
                entries.append(Entry("More…", partial(self._load, 2 * limit), id=str(limit)))
            self.menu.fill(entries)

        self.club.run_in_background(load(), self)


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
        club, rows = self.club, []
        self._matches = await club.session.own_matches(limit)
        for match in self._matches:
            seat = 1 if match.names.first == club.session.name else 2
            day = f"{match.started.astimezone():%Y-%m-%d %H:%M}"
            opponent = clipped(match.labels.of(other(seat)), 20)
            rows.append((day, opponent, outcome_phrase(match, seat), short_terms(match.terms)))
        return [
            Entry(Text(line), partial(club.replay if m.is_over else club.open_match, m.id), id=m.id)
            for line, m in zip(columns(rows), self._matches, strict=True)
        ] or [Entry("You have played no match here yet.")]

    def _review(self) -> None:
        if (entry := self.menu.entry) and any(match.id == entry.id for match in self._matches):
            self.club.replay(entry.id, review=True)


class Leaderboard(ListScreen):
    def heading(self) -> str:
        return "Leaderboard · by rating less twice its uncertainty"

    def main_keys(self) -> Sequence[Key]:
        return (Key("enter", "profile", self.menu.action_select),)

    async def entries(self, limit: int) -> list[Entry]:
        leaders = await self.club.client.leaders(limit)
        if not leaders:
            return [Entry("Nobody has finished a rated match yet.")]
        rows = [
            (rank, clipped(p.player.label, 38), rating_phrase(p.player.rating), p.wins, p.losses)
            for rank, p in enumerate(leaders, 1)
        ]
        heading, *lines = columns([("", "Player", "Rating", "Won", "Lost"), *rows])
        return [Entry(heading)] + [
            Entry(Text(line), partial(open_profile, self.club, p.player.name), id=p.player.name)
            for line, p in zip(lines, leaders, strict=True)
        ]


def open_profile(club: "GinApp", name: str) -> None:
    async def fetch() -> None:
        if not name:
            await club.sign_in()
        lines = profile_lines(await club.client.profile(name), await club.client.head_to_head(name))

        def write(palette: Palette) -> Text:
            text = lines_text(lines)
            text.highlight_regex(r"\A.*|(?m:^Head to head$)", palette.accent)
            return text

        if club.screen is asker:
            club.push_screen(Page("Profile", write))

    asker = club.screen
    club.run_in_background(fetch())
