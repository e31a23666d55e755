"""The table of a live match, for a player or a watcher."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual import events

from ginrummy_cli.screens.base.help import TABLE_KEYS, help_page
from ginrummy_cli.screens.base.live_match import LiveMatch
from ginrummy_cli.screens.base.pages import Confirm
from ginrummy_cli.screens.base.score_sheet import sheet_page
from ginrummy_cli.screens.base.screen import BaseScreen, Key
from ginrummy_cli.screens.drawing import panels
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.hands import (
    Groups,
    faces,
)
from ginrummy_cli.screens.drawing.styler import Styler
from ginrummy_cli.screens.drawing.table_layout import (
    Section,
    TableLayout,
    beside_sidebar,
    sidebar_width,
)
from ginrummy_cli.screens.table.advice import Advice
from ginrummy_cli.screens.table.company import CompanyMenu, pause_choices
from ginrummy_cli.screens.table.melding import MeldEditor
from ginrummy_cli.screens.table.own_hand import paint_above_words, seat_groups, selection_of
from ginrummy_cli.screens.table.result import Result
from ginrummy_cli.screens.table.turn import Turn
from ginrummy_cli.text.company import FROM_MEMORY, pause_sentence
from ginrummy_cli.text.matches import short_terms
from ginrummy_cli.text.phrases import clock_face
from ginrummy_client import Match, Update
from ginrummy_rules import Card, Choice, Move, Resign, View
from ginrummy_rules.play.game import result_of
from ginrummy_rules.scoring.settlement import GameSheet
from ginrummy_rules.seats import SEATS, Pair, Seat, other
from ginrummy_rules.table import Showdown

_URGENT_SECONDS = 15


_WHY = {
    "knock": "The knocker has less deadwood, and scores the difference.",
    "undercut": "The defender has beaten the knock, and scores a bonus plus the difference.",
    "gin": "Gin leaves no deadwood. It scores a bonus plus the defender's deadwood.",
    "big_gin": "Big gin melds every card. It scores a bonus plus the defender's deadwood.",
}


class TableScreen(BaseScreen):
    def __init__(self, live: LiveMatch) -> None:
        super().__init__()
        self.live = live
        self._turn: Turn | None = None
        self._aids = not (live.seat and live.match.terms.from_memory)
        self._advice = Advice(self, live, lambda: self.turn)

    def on_mount(self) -> None:
        self.online.keep_company(self.live, self)

    @property
    def turn(self) -> Turn | None:
        """The decision in hand. With none, a key for a move is dropped."""
        live, update = self.live, self.live.update
        if live.unread or not (update and live.wants_move):
            self._turn = None
        elif self._turn is None or self._turn.update is not update:
            self._turn = Turn(
                update, self._row, partial(self._play, update), self._change_melds, self._aids
            )
            self._turn.remark = live.refusal
        return self._turn

    @property
    def showdown(self) -> Update | None:
        unread = self.live.unread
        return unread[0] if unread and isinstance(unread[0], Update) else None

    def heading(self) -> str:
        match, update = self.live.match, self.showdown or self.live.update
        parts = [] if self.live.seat else ["Watching"]
        parts += ["Tournament"] if match.tournament_id else []
        if update and update.view.table.hand.number:
            info = update.view.table.setting
            read = info.showdown if self.showdown else None
            parts += [f"Game {info.number}"] if info.rules.adds_up_games else []
            parts.append(f"Hand {read.hand_number if read else info.hand.number}")
        return " · ".join([*parts, short_terms(match.terms)])

    def redraw(self) -> None:
        unread = self.live.unread
        if self.is_active and unread and isinstance(match := unread[0], Match):
            if match.is_over:
                self.online.show(Result(self.live, match))
            else:
                unread.popleft()
                self.app.push_screen(Result(self.live, match))
        super().redraw()

    def paint(self, canvas: Canvas) -> None:
        live, update = self.live, self.showdown or self.live.update
        if update is None:
            canvas.centre(canvas.height // 2, "Sitting down…", self.palette.muted)
            return
        view, table, turn = update.view, update.view.table, self.turn
        styler = Styler(self.palette, live.match.labels, live.seat)
        showdown = table.setting.showdown if self.showdown or table.phase == "defence" else None
        seen = partial(panels.paint_seen, palette=self.palette, view=view)
        wants_seen = self.base_app.preferences.seen and self._aids and not self.showdown
        hands_won = partial(panels.paint_hands_won, styler=styler, table=table)
        sections = [
            Section("Hands", hands_won, min(8, canvas.height // 5)),
            *[Section("Moves", partial(panels.paint_moves, styler=styler, table=table))]
            * self._aids,
            *[Section("Cards seen", seen, 5)] * wants_seen,
        ]
        aim = partial(panels.paint_aim, styler=styler, table=table) if view.seat else None
        layout = TableLayout(
            styler,
            table,
            near=view.seat or 1,
            hands=Pair(*(self._groups(view, seat, showdown) for seat in SEATS)),
            carried=live.match.sheet.carried,
            drawn=view.drawn,
            clocks=Pair(*map(self._clock, SEATS)),
            showdown=showdown if self.showdown else None,
            left=seen if wants_seen and not self.sidebar() else aim,
            selection=selection_of(turn, self.palette) if live.seat else None,
            chosen_source=turn.source if turn else None,
            on_source=turn.click_source if turn else None,
        )
        if turn and turn.hint and turn.hint.holds:
            layout.cover = partial(panels.paint_holds, palette=self.palette, holds=turn.hint.holds)
        canvas = beside_sidebar(canvas, styler, sections)
        style = self.palette.accent if turn else self.palette.muted
        prompt = styler.says(self._prompt(view, styler))
        paint_above_words(canvas, layout, prompt, style, 2 if canvas.height > 26 else 1)

    def sidebar(self) -> int:
        return sidebar_width(self.size.width)

    def main_keys(self) -> Sequence[Key]:
        if self.showdown:
            return (Key("enter", "continue", self.live.unread.popleft),)
        live, keys = self.live, turn.keys() if (turn := self.turn) else []
        if live.seat and (live.clocks.paused or live.clocks.asked_by == other(live.seat)):
            words, paused = pause_choices(live)[0]
            keys = [Key("z", words, partial(self._set_pause, paused)), *keys]
        return keys

    def other_keys(self) -> Sequence[Key]:
        online, match, plays = self.online, self.live.match, bool(self.live.seat)
        keys = [Key("question_mark", "help", self._help)]
        if match.tournament_id:
            keys.append(Key("escape", "back", partial(online.open_tournament, match.tournament_id)))
        else:
            keys.append(Key("escape", "lobby", online.to_lobby))
        keys += [Key("o", "sort", self._reorder)] * plays
        keys += [Key("v", "seen" * self._aids, self._toggle_seen), Key("b", "sheet", self._sheet)]
        keys += self._advice.keys() * plays
        keys += [Key("w", "say" * self._has_company, self._talk)] * plays
        keys += [Key("x", "resign", self._resign)] * (plays and not match.is_over)
        if following := online.table_after(self.live):
            keys.append(Key("tab", "next", partial(online.open_match, following.match.id)))
        return keys

    def press(self, key: str, character: str) -> bool:
        turn = self.turn
        return bool(turn and turn.takes(character)) or super().press(key, character)

    def on_paste(self, event: events.Paste) -> None:
        """Pasted text can name a card, but never moves."""
        if turn := self.turn:
            for character in "".join(event.text[:20].split()).replace("\ufe0f", ""):
                turn.takes(character)
            self.redraw()

    def _groups(self, view: View, seat: Seat, showdown: Showdown | None) -> Groups:
        order = self.base_app.preferences.order
        return seat_groups(view, seat, showdown, self.turn, order, with_taken=self._aids)

    def _row(self) -> list[Card]:
        assert self.live.update and self.live.seat
        return faces(self._groups(self.live.update.view, self.live.seat, None))

    def _clock(self, seat: Seat) -> Text:
        live, palette = self.live, self.palette
        is_away = live.seat != seat and live.opponent_connected is False
        return Text.assemble((" not connected " * is_away, palette.bad), self._time(seat))

    def _time(self, seat: Seat) -> Text:
        live, palette = self.live, self.palette
        if not (live.update and (clock := live.clock(seat))):
            return Text()
        move, reserve = clock
        words = f" {clock_face(move)}{f' + {clock_face(reserve)}' if reserve else ''} "
        if live.update.view.table.turn != seat or live.clocks.paused:
            return Text(words, palette.muted)
        if move + reserve <= _URGENT_SECONDS:
            return Text(f" forfeit in {clock_face(move + reserve)} ", palette.alarm)
        return Text(words, palette.button)

    def _prompt(self, view: View, styler: Styler) -> str:
        live, table, players = self.live, view.table, styler.players
        if self.showdown:
            why = _WHY.get(table.score.hands[-1].end or "", "")
            return "That ends the game." if table.phase == "over" else why
        if turn := self.turn:
            return turn.prompt()
        if pause := pause_sentence(live.clocks, players):
            return pause
        if table.phase == "joining":
            absent = [seat for seat in SEATS if not table.setting.joined.of(seat)]
            who = players.name(other(view.seat) if view.seat else absent[0])
            left = live.seconds_left
            within = f" ({clock_face(left)})" if left is not None and left < 3600 else ""
            return f"Waiting for {who} to sit down{within}."
        if table.turn and table.turn != view.seat:
            return f"Waiting for {players.name(table.turn)}."
        return ""

    def _play(self, update: Update, move: Move) -> None:
        def send() -> None:
            if (turn := self.turn) and turn.update is update:
                self.online.run_in_background(self.live.answer(move))

        if (turn := self.turn) and turn.update is update:
            self._advice.play(turn, move, send)

    def _change_melds(self, best: Choice) -> None:
        if update := self.live.update:
            self.app.push_screen(MeldEditor(update.view, best, partial(self._play, update)))

    @property
    def _has_company(self) -> bool:
        return all(player.kind != "house_bot" for player in self.live.match.players)

    def _talk(self) -> None:
        self.app.push_screen(CompanyMenu(self.live))

    def _set_pause(self, paused: bool) -> None:
        self.online.run_in_background(self.live.sitting.talk.set_pause(paused))

    def _help(self) -> None:
        self.app.push_screen(help_page(TABLE_KEYS, self.live.match.terms.rules))

    def _reorder(self) -> None:
        self.base_app.reorder()
        if turn := self.turn:
            turn.remark = f"Your cards are sorted by {self.base_app.preferences.order}."

    def _toggle_seen(self) -> None:
        if not self._aids:
            self.base_app.tell(FROM_MEMORY)
            return
        if turn := self.turn:
            turn.hint = None  # Its picture is in the same place.
        self.base_app.preferences.seen ^= True
        self.base_app.preferences.save()

    def _sheet(self) -> None:
        match, update = self.live.match, self.live.update
        sheet = match.sheet
        if update and not update.last:
            table = update.view.table
            games = (*sheet.games[: table.setting.number - 1], GameSheet(*result_of(table)))
            sheet = sheet._replace(games=games)
        self.app.push_screen(sheet_page(sheet, match.terms.rules, match.labels))

    def _resign(self) -> None:
        def resign() -> None:
            if not self.live.match.is_over:
                self.live.unread.clear()
                self.online.run_in_background(self.live.answer(Resign()))

        self.app.push_screen(Confirm("Resign, and lose the match?", "resign", "play on", resign))
