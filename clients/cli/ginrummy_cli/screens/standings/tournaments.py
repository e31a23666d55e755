"""The list of tournaments, and the page of one."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import aclosing
from functools import partial

from rich.text import Text

from ginrummy_cli.screens.base.menus import Entry
from ginrummy_cli.screens.base.pages import Confirm
from ginrummy_cli.screens.base.screen import Key
from ginrummy_cli.screens.drawing.canvas import CONSOLE
from ginrummy_cli.screens.standings.lists import ListScreen
from ginrummy_cli.screens.standings.profile import open_profile
from ginrummy_cli.text.club import tournaments as words
from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_client import Entrant, Pairing, Tournament

_WIDTH = 74  # What a list shows of a line at 80 columns.
_REST_SECONDS = 0.002  # For each entrant, since a large tournament is slow to fetch and draw.


class Tournaments(ListScreen):
    def heading(self) -> str:
        return "Tournaments"

    def main_keys(self) -> Sequence[Key]:
        return (Key("enter", "open", self.menu.action_select),)

    async def entries(self, limit: int) -> list[Entry]:
        tournaments = self.online.client.tournaments
        found = [*await tournaments.find(limit), *await tournaments.find(limit, past=True)]
        return [
            Entry(Text(line), partial(self.online.open_tournament, each.id), id=each.id)
            for (each, _), line in zip(found, words.list_lines(found), strict=True)
        ] or [Entry("There is none yet; `ginrummy tournament create` makes one.")]


class TournamentPage(ListScreen):
    """The app takes its player to their table when a round starts."""

    def __init__(self, tournament_id: str) -> None:
        super().__init__()
        self._tournament_id = tournament_id
        self._tournament: Tournament | None = None
        self._own: Entrant | None = None

    def heading(self) -> str:
        return "Tournament"

    def main_keys(self) -> Sequence[Key]:
        keys, shown, own = (
            [Key("enter", "open", self.menu.action_select)],
            self._tournament,
            self._own,
        )
        if shown is None or shown.is_over:
            return keys
        if shown.status == "open" and shown.organiser.name == self.online.session.name:
            start = partial(Confirm, "Pair the first round now?", "start", "wait", self._start)
            keys.append(Key("g", "start", lambda: self.app.push_screen(start())))
        if own and own.status == "in":
            question = "Leave the tournament? You forfeit any match that you are paired for."
            confirm = partial(Confirm, question, "leave", "stay", partial(self._enter, False))
            keys.append(Key("x", "leave", lambda: self.app.push_screen(confirm())))
        elif own.status != "removed" if own else shown.takes_entries:
            keys.append(Key("y", "come back" if own else "join", partial(self._enter, True)))
        return keys

    def other_keys(self) -> Sequence[Key]:
        return (Key("escape", "lobby", self.online.to_lobby), Key("ctrl+c", "quit", self.app.exit))

    async def entries(self, limit: int) -> list[Entry]:
        """It fills the list itself, for as long as the page lasts."""
        tournaments = self.online.client.tournaments
        async with aclosing(tournaments.follow(self._tournament_id)) as news:
            async for summary, self._own in news:
                if not self._tournament or self._tournament.version < summary.version:
                    self._tournament = await tournaments.get(self._tournament_id)
                    self.menu.fill(self._entries_of(self._tournament))
                    self.redraw()
                    await asyncio.sleep(_REST_SECONDS * summary.entrant_count)
        return []

    def _entries_of(self, tournament: Tournament) -> Iterator[Entry]:
        title, *about = (Text(as_text(each.text)) for each in words.heading_lines(tournament))
        yield Entry(title, lambda: None)  # So that the cursor can reach the top.
        yield from (Entry(row) for each in about for row in each.wrap(CONSOLE, _WIDTH))
        yield from self._round_entries(tournament, tournament.round)
        heading, *lines = words.standings_lines(tournament)
        yield from (Entry(""), Entry(heading))
        for each, line in zip(tournament.standings, lines, strict=True):
            action = partial(self._open_profile, each)
            yield Entry(Text(line), action, id=f"player {each.seed}")
        for number in reversed(range(1, tournament.round)):
            yield from self._round_entries(tournament, number)

    def _round_entries(self, tournament: Tournament, number: int) -> Iterator[Entry]:
        if not number:
            return
        pairings = words.by_table(tournament, number)
        yield from (Entry(""), Entry(words.round_title(tournament, number)))
        for each, line in zip(pairings, words.pairing_lines(pairings), strict=True):
            yield Entry(
                Text(line), partial(self._open_match, each), id=f"{number} {each.players[0].name}"
            )

    def _open_match(self, pairing: Pairing) -> None:
        if pairing.match_id and pairing.is_decided:
            self.online.replay(pairing.match_id)
        elif pairing.match_id:
            self.online.open_match(pairing.match_id)

    def _open_profile(self, entrant: Entrant) -> None:
        if not entrant.is_guest and entrant.player.kind != "house_bot":
            open_profile(self.online, entrant.player.name)

    def _start(self) -> None:
        self.online.run_in_background(self.online.client.tournaments.start(self._tournament_id))

    def _enter(self, joining: bool) -> None:
        tournaments = self.online.client.tournaments
        self.online.run_in_background(
            (tournaments.join if joining else tournaments.leave)(self._tournament_id)
        )
