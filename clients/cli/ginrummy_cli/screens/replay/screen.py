"""The replay viewer."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.timer import Timer

from ginrummy_cli.match_source import LoadedMatch
from ginrummy_cli.screens.base.help import REPLAY_KEYS, help_page
from ginrummy_cli.screens.base.score_sheet import sheet_page
from ginrummy_cli.screens.base.screen import PAIRED, BaseScreen, Key
from ginrummy_cli.screens.drawing import panels
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.hands import Groups, held_groups, hidden_groups, shown_groups
from ginrummy_cli.screens.drawing.styler import Styler
from ginrummy_cli.screens.drawing.table_layout import (
    Panel,
    Section,
    TableLayout,
    beside_sidebar,
    sidebar_width,
)
from ginrummy_cli.screens.replay.charts import THICK, THIN, Line, paint_chart, paint_timeline
from ginrummy_cli.screens.replay.review import BackgroundReview, Summary, paint_alternatives
from ginrummy_cli.screens.replay.timeline import Timeline
from ginrummy_cli.text.review import verdict_sentence
from ginrummy_rules.events import Dealt, Event, GameEnded, HandEnded
from ginrummy_rules.play.projection import project
from ginrummy_rules.seats import SEATS, Pair, Seat
from ginrummy_rules.table import Showdown

if TYPE_CHECKING:
    from ginrummy_client import Coach

_SECONDS_A_MOVE = (2.0, 1.0, 0.5, 0.2)
_SHOWDOWN_LINGERS = 4  # Times as long as a move.


class ReplayScreen(BaseScreen):
    """`seat` is whose eyes to look through, or None for open cards; `near` sits at the bottom."""

    def __init__(
        self,
        source: LoadedMatch,
        seat: Seat | None = None,
        near: Seat = 1,
        review: bool = False,
        coach: "Coach | None" = None,
    ) -> None:
        super().__init__()
        self.timeline = Timeline(source.games)
        self.reviewing = BackgroundReview(source, self.timeline, coach)
        self._source, self._seat, self._near, self._reviews_at_once = source, seat, near, review
        self._scores = [moment.after.table.score.points for moment in self.timeline.moments]
        self._deals = [
            at for at, m in enumerate(self.timeline.moments) if isinstance(m.event, Dealt)
        ]
        self._graphs = False
        self._speed = 1
        self._autoplay: Timer | None = None

    def heading(self) -> str:
        now, styler = self.timeline.now, self._styler()
        eyes = f"as {styler.name(self._seat)} saw it" if self._seat else "open cards"
        game = f"Game {now.game} · " if len(self._source.games) > 1 else ""
        return f"Replay · {game}Hand {max(1, now.hand)} · {eyes}"

    def on_mount(self) -> None:
        if self._reviews_at_once:
            self._review()

    def paint(self, canvas: Canvas) -> None:
        timeline, styler = self.timeline, self._styler()
        if not self._graphs:
            moves = partial(panels.paint_moves, styler=styler, table=timeline.now.after.table)
            sections = [Section(title, paint, 9) for title, paint in self._charts()]
            canvas = beside_sidebar(canvas, styler, [*sections, Section("Moves", moves)])
        else:
            canvas = canvas.part(1, 0, canvas.width - 2, canvas.height)
        rows = canvas.height - (4 if canvas.height > 23 or self.reviewing.mistakes else 3)
        above = canvas.part(0, 0, canvas.width, rows)
        self._paint_graphs(above) if self._graphs else self._table_layout(styler).paint(above)
        marks = self._deals, self.reviewing.mistakes
        strip = canvas.part(0, rows, canvas.width, 1)
        paint_timeline(strip, self.palette, len(timeline.moments), timeline.at, *marks, timeline.go)
        canvas.wrap(rows + 1, self._note(styler), centred=True)

    def sidebar(self) -> int:
        return 0 if self._graphs else sidebar_width(self.size.width)

    def main_keys(self) -> Sequence[Key]:
        timeline, reviewing = self.timeline, self.reviewing
        by_hand = partial(timeline.jump, part=lambda moment: (moment.game, moment.hand))
        by_game = partial(timeline.jump, part=lambda moment: moment.game)
        keys = [
            Key("left", PAIRED, partial(timeline.step, -1)),
            Key("right", "move", partial(timeline.step, 1)),
            Key("up", PAIRED, partial(by_hand, -1)),
            Key("down", "hand", partial(by_hand, 1)),
            Key("space", "pause" if self._autoplay else "play", self._toggle_autoplay),
            Key("pageup", "", partial(by_game, -1)),
            Key("pagedown", "", partial(by_game, 1)),
            Key("home", "", partial(timeline.go, 0)),
            Key("end", "", partial(timeline.go, len(timeline.moments))),
            *(Key(key, "", partial(self._change_speed, 1)) for key in ("plus", "equals_sign")),
            Key("minus", "", partial(self._change_speed, -1)),
        ]
        if reviewing.mistakes:
            keys.append(Key("m", "next mistake", partial(self._to_mistake, 1)))
            keys.append(Key("p", "", partial(self._to_mistake, -1)))
        return [*keys, Key("r", "summary" if reviewing.review else "review", self._review)]

    def other_keys(self) -> Sequence[Key]:
        source, push = self._source, self.app.push_screen
        rules = source.record.rules
        return (
            Key("question_mark", "help", lambda: push(help_page(REPLAY_KEYS, rules))),
            Key("v", "view", self._next_view),
            Key("o", "sort", self.base_app.reorder),
            Key("g", "table" if self._graphs else "graphs", self._toggle_graphs),
            Key("b", "sheet", lambda: push(sheet_page(source.sheet, rules, source.names))),
            Key("escape", "leave", self.close),
        )

    def _styler(self) -> Styler:
        return Styler(self.palette, self._source.names, None)

    def _table_layout(self, styler: Styler) -> TableLayout:
        now, table = self.timeline.now, self.timeline.now.after.table
        latest = table.setting.showdown
        is_scored = isinstance(now.event, HandEnded | GameEnded) and latest and latest.score
        showdown = latest if latest and latest.hand_number == now.hand else None
        layout = TableLayout(
            styler,
            table,
            self._seat or self._near,
            Pair(*(self._groups(seat, showdown) for seat in SEATS)),
            showdown=showdown if is_scored else None,
            left=None if self.sidebar() else self._paint_score_chart,
        )
        if table.turn and self._shows(table.turn):
            layout.drawn = now.after.view(table.turn).drawn
        decision = self.reviewing.decision(now)
        if decision and self._seat in (None, decision.seat):
            layout.right = partial(paint_alternatives, styler=styler, decision=decision)
            layout.left = partial(self._paint_score, styler=styler, near=layout.near)
        return layout

    def _shows(self, seat: Seat) -> bool:
        return self._seat in (None, seat) and seat in self.timeline.now.known

    def _groups(self, seat: Seat, showdown: Showdown | None) -> Groups:
        now, rules = self.timeline.now, self._source.record.rules
        if now.after.table.hand.number != now.hand or not now.hand:
            return ()  # Only this hand's points were written down.
        if shown := shown_groups(showdown, seat, rules):
            return shown
        if self._shows(seat):
            return held_groups(now.after.view(seat).cards, rules, self.base_app.preferences.order)
        return hidden_groups(now.after.table, seat)

    def _note(self, styler: Styler) -> Text:
        now, palette, progress = self.timeline.now, self.palette, self.reviewing.progress
        if progress is not None:
            return panels.working_bar(palette, progress)
        decision = self.reviewing.decision(now)
        if decision and decision.mistake and self._seat in (None, decision.seat):
            who = f"{styler.players.name(decision.seat)}:"
            said = styler.says(who, verdict_sentence(decision), decision.mistake.reason)
            return Text.assemble((" ? ", palette.alarm), " ", said)
        if isinstance(now.event, HandEnded):
            return Text()  # The showdown says it.
        is_deal = isinstance(now.event, Dealt)  # Whose cards are on the table, and need no words.
        event: Event = now.event
        if self._seat or is_deal:
            event = project(event, None if is_deal else self._seat)
        return styler.tells(event, now.after.table)

    def _charts(self) -> list[tuple[str, Panel]]:
        charts: list[tuple[str, Panel]] = [("Score", self._paint_score_with_key)]
        if self.reviewing.chances:
            charts.append(("Chance of winning the game", self._paint_chances))
        return charts

    def _paint_graphs(self, canvas: Canvas) -> None:
        charts = self._charts()
        rows = canvas.height // len(charts)
        for place, (title, paint) in enumerate(charts):
            canvas.put(0, place * rows, title, self.palette.accent)
            paint(canvas.part(0, place * rows + 1, canvas.width, rows - 1))

    def _paint_score(self, canvas: Canvas, styler: Styler, near: Seat) -> None:
        part = canvas.part(0, 1, canvas.width - 4, 4)
        panels.paint_score(part, styler, self.timeline.now.after.table, near, None)

    def _paint_score_chart(self, canvas: Canvas) -> None:
        lines, top = self._score_lines()[::-1], max(1, *map(max, self._scores))
        paint_chart(canvas, self.palette, lines, top, self.timeline.at, self.timeline.go)

    def _paint_score_with_key(self, canvas: Canvas) -> None:
        x, y = 0, canvas.height - 1
        self._paint_score_chart(canvas.part(0, 0, canvas.width, y))
        for seat, (points, style, glyphs) in zip(SEATS, self._score_lines(), strict=True):
            words = f"{glyphs[0]} {self._name_in_key(seat, canvas)} {points[self.timeline.at]}"
            x = canvas.put(x, y, words, style) + 2

    def _score_lines(self) -> list[Line]:
        first, second = zip(*self._scores, strict=True)
        return [Line(first, self.palette.accent, THICK), Line(second, self.palette.suits[4], THIN)]

    def _paint_chances(self, canvas: Canvas) -> None:
        """One line does for both: seat 1 has what is below it, and seat 2 what is above."""
        palette, timeline, chances = self.palette, self.timeline, self.reviewing.chances
        plot = canvas.part(0, 0, canvas.width, canvas.height - 1)
        paint_chart(
            plot, palette, [Line(chances, palette.accent, THICK)], 100, timeline.at, timeline.go
        )
        first, second = (self._name_in_key(seat, canvas) for seat in SEATS)
        now = round(chances[timeline.at])
        x = canvas.put(0, plot.height, f"{THICK[0]} {first} {now}%", palette.accent)
        canvas.put(x + 2, plot.height, f"{second} {100 - now}%", palette.suits[4])

    def _name_in_key(self, seat: Seat, canvas: Canvas) -> str:
        return self._styler().name(seat, min(24, canvas.width // 2 - 7))

    def _next_view(self) -> None:
        self._seat = {None: 1, 1: 2, 2: None}[self._seat]

    def _toggle_graphs(self) -> None:
        self._graphs = not self._graphs

    def _change_speed(self, by: int) -> None:
        self._speed = min(max(self._speed + by, 0), len(_SECONDS_A_MOVE) - 1)

    def _toggle_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = None
        else:
            self.timeline.go(0 if self.timeline.is_at_end else self.timeline.at)
            self._play_on()

    def _play_on(self) -> None:
        if self.is_active:
            self.timeline.step(1)
        lingers = _SHOWDOWN_LINGERS if isinstance(self.timeline.now.event, HandEnded) else 1
        seconds = _SECONDS_A_MOVE[self._speed] * lingers
        self._autoplay = None if self.timeline.is_at_end else self.set_timer(seconds, self._play_on)
        self.redraw()

    def _to_mistake(self, by: int) -> None:
        timeline, reviewing = self.timeline, self.reviewing
        seats = {
            at: d.seat
            for at in reviewing.mistakes
            if (d := reviewing.decision(timeline.moments[at]))
        }
        places, before = [at for at in seats if self._seat in (None, seats[at])], timeline.at
        timeline.seek(by, places)
        if places and timeline.at == before:
            timeline.go(places[0 if by > 0 else -1])

    def _review(self) -> None:
        from ginrummy_bots.process_pool import WorkerLost  # Late, so that a game starts sooner.
        from ginrummy_client import ClientError

        async def run() -> None:
            try:
                await self.reviewing.run(self.redraw)
            except (WorkerLost, ClientError) as error:
                self.base_app.tell(error, is_fault=True)
            else:
                self._review()
            self.redraw()

        if not self._source.record.games:
            self.base_app.tell("The game is still being played; review it when it is over.")
        elif self.reviewing.review:
            if self.is_active:
                self.app.push_screen(Summary(self.reviewing, partial(self._to_mistake, 1)))
        elif self.reviewing.progress is None:
            self.reviewing.progress = 0
            self.run_worker(run())
