"""The replay viewer."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.timer import Timer

from ginrummy_bots.process_pool import WorkerLost
from ginrummy_cli.loading import Source
from ginrummy_cli.screens.base.help import REPLAY_KEYS, help_page
from ginrummy_cli.screens.base.screen import PAIRED, Key, Scene
from ginrummy_cli.screens.drawing import panels
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.hands import Groups, held_groups, hidden_groups, shown_groups
from ginrummy_cli.screens.drawing.styler import Speaker
from ginrummy_cli.screens.drawing.table_layout import (
    Felt,
    Panel,
    Section,
    beside_sidebar,
    sidebar_width,
)
from ginrummy_cli.screens.replay.charts import THICK, THIN, Line, paint_chart, paint_timeline
from ginrummy_cli.screens.replay.review import Reviewing, Summary, paint_alternatives
from ginrummy_cli.screens.replay.timeline import Reel
from ginrummy_cli.screens.table.result import sheet_page
from ginrummy_rules.events import Dealt, Event, GameEnded, HandEnded
from ginrummy_rules.play.projection import project
from ginrummy_rules.seats import SEATS, Pair, Seat
from ginrummy_rules.table import Showdown

_SECONDS_A_MOVE = (2.0, 1.0, 0.5, 0.2)
_SHOWDOWN_LINGERS = 4  # Times as long as a move.


class Viewer(Scene):
    """`seat` is whose eyes to look through, or None for open cards; `near` sits at the bottom."""

    def __init__(
        self, source: Source, seat: Seat | None = None, near: Seat = 1, review: bool = False
    ) -> None:
        super().__init__()
        self.reel = Reel(source.games)
        self.reviewing = Reviewing(source, self.reel)
        self._source, self._seat, self._near, self._reviews_at_once = source, seat, near, review
        self._scores = [moment.after.table.score.points for moment in self.reel.moments]
        self._deals = [at for at, m in enumerate(self.reel.moments) if isinstance(m.event, Dealt)]
        self._graphs = False
        self._speed = 1
        self._autoplay: Timer | None = None

    def heading(self) -> str:
        now, speaker = self.reel.now, self._speaker()
        eyes = f"as {speaker.name(self._seat)} saw it" if self._seat else "open cards"
        game = f"Game {now.game} · " if len(self._source.games) > 1 else ""
        return f"Replay · {game}Hand {max(1, now.hand)} · {eyes}"

    def on_mount(self) -> None:
        if self._reviews_at_once:
            self._review()

    def paint(self, canvas: Canvas) -> None:
        reel, speaker = self.reel, self._speaker()
        if not self._graphs:
            moves = partial(panels.paint_moves, speaker=speaker, table=reel.now.after.table)
            sections = [Section(title, paint, 9) for title, paint in self._charts()]
            canvas = beside_sidebar(canvas, speaker, [*sections, Section("Moves", moves)])
        else:
            canvas = canvas.part(1, 0, canvas.width - 2, canvas.height)
        rows = canvas.height - (4 if canvas.height > 23 or self.reviewing.mistakes else 3)
        above = canvas.part(0, 0, canvas.width, rows)
        self._paint_graphs(above) if self._graphs else self._felt(speaker).paint(above)
        marks = self._deals, self.reviewing.mistakes
        timeline = canvas.part(0, rows, canvas.width, 1)
        paint_timeline(timeline, self.look, len(reel.moments), reel.at, *marks, reel.go)
        canvas.wrap(rows + 1, self._note(speaker), centred=True)

    def sidebar(self) -> int:
        return 0 if self._graphs else sidebar_width(self.size.width)

    def main_keys(self) -> Sequence[Key]:
        reel, reviewing = self.reel, self.reviewing
        by_hand = partial(reel.jump, part=lambda moment: (moment.game, moment.hand))
        by_game = partial(reel.jump, part=lambda moment: moment.game)
        keys = [
            Key("left", PAIRED, partial(reel.step, -1)),
            Key("right", "move", partial(reel.step, 1)),
            Key("up", PAIRED, partial(by_hand, -1)),
            Key("down", "hand", partial(by_hand, 1)),
            Key("space", "pause" if self._autoplay else "play", self._toggle_autoplay),
            Key("pageup", "", partial(by_game, -1)),
            Key("pagedown", "", partial(by_game, 1)),
            Key("home", "", partial(reel.go, 0)),
            Key("end", "", partial(reel.go, len(reel.moments))),
            *(Key(key, "", partial(self._hasten, 1)) for key in ("plus", "equals_sign")),
            Key("minus", "", partial(self._hasten, -1)),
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
            Key("o", "order", self.frame.reorder),
            Key("g", "table" if self._graphs else "graphs", self._toggle_graphs),
            Key("b", "scores", lambda: push(sheet_page(source.sheet, rules, source.names))),
            Key("escape", "leave", self.close),
        )

    def _speaker(self) -> Speaker:
        return Speaker(self.look, self._source.names, None)

    def _felt(self, speaker: Speaker) -> Felt:
        now, table = self.reel.now, self.reel.now.after.table
        latest = table.setting.showdown
        is_scored = isinstance(now.event, HandEnded | GameEnded) and latest and latest.score
        showdown = latest if latest and latest.hand_number == now.hand else None
        felt = Felt(
            speaker,
            table,
            self._seat or self._near,
            Pair(*(self._groups(seat, showdown) for seat in SEATS)),
            showdown=showdown if is_scored else None,
            left=None if self.sidebar() else self._paint_score_chart,
        )
        if table.turn and self._shows(table.turn):
            felt.drawn = now.after.view(table.turn).drawn
        decision = self.reviewing.decision(now)
        if decision and self._seat in (None, decision.seat):
            felt.right = partial(paint_alternatives, speaker=speaker, decision=decision)
            felt.left = partial(self._paint_score, speaker=speaker, near=felt.near)
        return felt

    def _shows(self, seat: Seat) -> bool:
        return self._seat in (None, seat) and seat in self.reel.now.known

    def _groups(self, seat: Seat, showdown: Showdown | None) -> Groups:
        now, rules = self.reel.now, self._source.record.rules
        if now.after.table.hand.number != now.hand or not now.hand:
            return ()  # Only this hand's points were written down.
        if shown := shown_groups(showdown, seat, rules):
            return shown
        if self._shows(seat):
            return held_groups(now.after.view(seat).cards, rules, self.frame.preferences.order)
        return hidden_groups(now.after.table, seat)

    def _note(self, speaker: Speaker) -> Text:
        now, look, progress = self.reel.now, self.look, self.reviewing.progress
        if progress is not None:
            done = round(30 * progress)
            bar = ("█" * done, look.accent), ("░" * (30 - done), look.muted)
            return Text.assemble("Reviewing ", *bar, f" {progress:4.0%}")
        decision = self.reviewing.decision(now)
        if decision and decision.mistake and self._seat in (None, decision.seat):
            from ginrummy_cli.text.review import verdict_sentence

            who = f"{speaker.voice.name(decision.seat)}:"
            said = speaker.says(who, verdict_sentence(decision), decision.mistake.reason)
            return Text.assemble((" ? ", look.alarm), " ", said)
        if isinstance(now.event, HandEnded):
            return Text()  # The showdown says it.
        is_deal = isinstance(now.event, Dealt)  # Whose cards are on the table, and need no words.
        event: Event = now.event
        if self._seat or is_deal:
            event = project(event, None if is_deal else self._seat)
        return speaker.tells(event, now.after.table)

    def _charts(self) -> list[tuple[str, Panel]]:
        charts: list[tuple[str, Panel]] = [("Score", self._paint_score_with_key)]
        if self.reviewing.chances:
            charts.append(("Chance of winning the game", self._paint_chances))
        return charts

    def _paint_graphs(self, canvas: Canvas) -> None:
        charts = self._charts()
        rows = canvas.height // len(charts)
        for place, (title, paint) in enumerate(charts):
            canvas.put(0, place * rows, title, self.look.accent)
            paint(canvas.part(0, place * rows + 1, canvas.width, rows - 1))

    def _paint_score(self, canvas: Canvas, speaker: Speaker, near: Seat) -> None:
        part = canvas.part(0, 1, canvas.width - 4, 4)
        panels.paint_score(part, speaker, self.reel.now.after.table, near, None)

    def _paint_score_chart(self, canvas: Canvas) -> None:
        lines, top = self._score_lines()[::-1], max(1, *map(max, self._scores))
        paint_chart(canvas, self.look, lines, top, self.reel.at, self.reel.go)

    def _paint_score_with_key(self, canvas: Canvas) -> None:
        x, y = 0, canvas.height - 1
        self._paint_score_chart(canvas.part(0, 0, canvas.width, y))
        for seat, (points, style, glyphs) in zip(SEATS, self._score_lines(), strict=True):
            words = f"{glyphs[0]} {self._name_in_key(seat, canvas)} {points[self.reel.at]}"
            x = canvas.put(x, y, words, style) + 2

    def _score_lines(self) -> list[Line]:
        first, second = zip(*self._scores, strict=True)
        return [Line(first, self.look.accent, THICK), Line(second, self.look.suits[4], THIN)]

    def _paint_chances(self, canvas: Canvas) -> None:
        """One line does for both: seat 1 has what is below it, and seat 2 what is above."""
        look, reel, chances = self.look, self.reel, self.reviewing.chances
        plot = canvas.part(0, 0, canvas.width, canvas.height - 1)
        paint_chart(plot, look, [Line(chances, look.accent, THICK)], 100, reel.at, reel.go)
        first, second = (self._name_in_key(seat, canvas) for seat in SEATS)
        now = round(chances[reel.at])
        x = canvas.put(0, plot.height, f"{THICK[0]} {first} {now}%", look.accent)
        canvas.put(x + 2, plot.height, f"{second} {100 - now}%", look.suits[4])

    def _name_in_key(self, seat: Seat, canvas: Canvas) -> str:
        return self._speaker().name(seat, min(24, canvas.width // 2 - 7))

    def _next_view(self) -> None:
        self._seat = {None: 1, 1: 2, 2: None}[self._seat]

    def _toggle_graphs(self) -> None:
        self._graphs = not self._graphs

    def _hasten(self, by: int) -> None:
        self._speed = min(max(self._speed + by, 0), len(_SECONDS_A_MOVE) - 1)

    def _toggle_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = None
        else:
            self.reel.go(0 if self.reel.is_at_end else self.reel.at)
            self._play_on()

    def _play_on(self) -> None:
        if self.is_active:
            self.reel.step(1)
        lingers = _SHOWDOWN_LINGERS if isinstance(self.reel.now.event, HandEnded) else 1
        seconds = _SECONDS_A_MOVE[self._speed] * lingers
        self._autoplay = None if self.reel.is_at_end else self.set_timer(seconds, self._play_on)
        self.redraw()

    def _to_mistake(self, by: int) -> None:
        reel, reviewing = self.reel, self.reviewing
        seats = {
            at: d.seat for at in reviewing.mistakes if (d := reviewing.decision(reel.moments[at]))
        }
        places, before = [at for at in seats if self._seat in (None, seats[at])], reel.at
        reel.seek(by, places)
        if places and reel.at == before:
            reel.go(places[0 if by > 0 else -1])

    def _review(self) -> None:
        async def run() -> None:
            try:
                await self.reviewing.run(self.redraw)
            except WorkerLost as error:
                self.frame.tell(error, is_fault=True)
            else:
                self._review()
            self.redraw()

        if not self._source.record.games:
            self.frame.tell("The game is still being played; review it when it is over.")
        elif self.reviewing.review:
            if self.is_active:
                self.app.push_screen(Summary(self.reviewing, partial(self._to_mistake, 1)))
        elif self.reviewing.progress is None:
            self.reviewing.progress = 0
            self.run_worker(run())
