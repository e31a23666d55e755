"""The score sheet between games, and at the end of a match with what can follow."""

from collections.abc import Sequence
from functools import partial
from textwrap import fill

from rich.style import Style
from rich.text import Text
from textual.containers import VerticalScroll

from ginrummy_cli.screens.base import live_match
from ginrummy_cli.screens.base.live_match import LiveMatch
from ginrummy_cli.screens.base.pages import Page
from ginrummy_cli.screens.base.screen import Key
from ginrummy_cli.screens.drawing.lines import lines_text
from ginrummy_cli.screens.drawing.theme import Palette
from ginrummy_cli.screens.table.company import CompanyMenu
from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_cli.text.matches import deal_check_sentence, outcome_phrase, rating_lines
from ginrummy_cli.text.sheet import sheet_lines
from ginrummy_client import Match

_WIDTH = 56


class Result(Page):
    def __init__(self, live: LiveMatch, match: Match) -> None:
        super().__init__(f"Score sheet · {match.id}", self._compose_words)
        self.live, self._match = live, match

    def on_mount(self) -> None:
        if self._match.is_over:  # Otherwise the table, which is still open below, does.
            self.online.keep_company(self.live, self)
        elif not self.live.seat:
            self.set_timer(live_match.WATCHED_SECONDS, self.close)
        # The result is at the foot of a long sheet. An anchor would drag a short one down too.
        self.call_after_refresh(self.query_one(VerticalScroll).scroll_end, animate=False)

    def main_keys(self) -> Sequence[Key]:
        online, match = self.online, self._match
        if not match.is_over:
            return (Key("enter", "next game", self.close),)
        rematch = "accept the rematch" if self._is_offered_rematch() else "rematch"
        keys = [Key("r", rematch, partial(online.rematch, match))] * bool(self.live.seat)
        if match.tournament_id:
            back = partial(online.open_tournament, match.tournament_id)
            keys = [Key("enter", "tournament", back)]
        if self.live.seat and all(player.kind != "house_bot" for player in match.players):
            keys.append(Key("w", "say", lambda: self.app.push_screen(CompanyMenu(self.live))))
        return [
            *keys,
            Key("v", "review", partial(online.replay, match.id, review=True)),
            Key("p", "replay", partial(online.replay, match.id)),
            Key("escape", "lobby", online.to_lobby),
        ]

    def other_keys(self) -> Sequence[Key]:
        if not self._match.is_over:
            return super().other_keys()
        return (Key("ctrl+c", "quit", self.app.exit), *self.scroll_keys())

    def _is_offered_rematch(self) -> bool:
        return any(each.rematch_of == self._match.id for each in self.online.inbox.challenges)

    def _compose_words(self, palette: Palette) -> Text:
        match, seat = self._match, self.live.seat
        played = tuple(game for game in match.sheet.games if game.ending)
        sheet = match.sheet._replace(games=played)
        parts = [lines_text(sheet_lines(sheet, match.terms.rules, match.labels), palette)]
        if seat and match.sheet.winner:
            style = palette.good if match.sheet.winner == seat else palette.bad
            words = f"  You {outcome_phrase(match, seat)}  "
            parts.append(Text.assemble((words, style + Style(reverse=True))))
        parts.append(lines_text(rating_lines(match), palette))
        checks = self.live.checks
        for check in [each for each in checks if each.fault or each.needs_upgrade] or checks[-1:]:
            if check.fault or check.needs_upgrade or check.hands:
                line = fill(as_text(deal_check_sentence(check)), _WIDTH)
                parts.append(Text.assemble((line, palette.alarm if check.fault else palette.muted)))
        return Text("\n\n").join(filter(None, parts))
