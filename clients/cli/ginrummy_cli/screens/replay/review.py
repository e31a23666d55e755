"""A review inside the replay viewer: running it, and showing what it found."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from ginrummy_cli.match_source import LoadedMatch, coach_review
from ginrummy_cli.screens.base.pages import Page
from ginrummy_cli.screens.base.screen import Key
from ginrummy_cli.screens.drawing.canvas import Action, Canvas
from ginrummy_cli.screens.drawing.lines import lines_text
from ginrummy_cli.screens.drawing.styler import Styler
from ginrummy_cli.screens.drawing.theme import Palette
from ginrummy_cli.screens.replay.timeline import Moment, Timeline
from ginrummy_cli.text.review import move_phrase, summary_lines
from ginrummy_rules.findings import Decision, Review
from ginrummy_rules.seats import SEATS

if TYPE_CHECKING:
    from ginrummy_client import Coach


class _Stopped(Exception):
    pass


class BackgroundReview:
    def __init__(self, source: LoadedMatch, timeline: Timeline, coach: "Coach | None") -> None:
        self._source, self._timeline, self._coach = source, timeline, coach
        self.review: Review | None = None
        self.progress: float | None = None  # While it runs.
        self.mistakes: list[int] = []  # Places on the timeline.
        self.chances: list[float] = []  # Seat 1's, in percent, at each moment.

    async def run(self, changed: Callable[[], None]) -> None:
        def work() -> Review:
            from ginrummy_bots.review import review_match

            return review_match(self._source.record, progress=note)

        def note(done: int, total: int) -> None:
            if self.progress is None:
                raise _Stopped  # The viewer has closed.
            self.progress = done / total

        async def find() -> Review:
            stored = self._coach and await coach_review(self._coach, self._source, note)
            return stored or await asyncio.to_thread(work)

        self.progress = 0
        working = asyncio.ensure_future(find())
        try:
            while not working.done():
                changed()
                await asyncio.wait([working], timeout=0.25)
            self._apply(working.result())
        finally:
            self.progress = None
            working.cancel()

    def decision(self, moment: Moment) -> Decision | None:
        return self.review.decision_at(moment.game, moment.place) if self.review else None

    def summary(self, palette: Palette) -> Text:
        review, styler = self.review, Styler(palette, self._source.names, None)
        assert review
        parts, several = [], len(self._source.games) > 1
        for seat in SEATS if review.decisions else ():
            lines = summary_lines(review.summary(seat), styler.players, several)
            parts.append(lines_text(lines, palette, styler.styled))
        notes = Text.assemble(("\n".join(review.caveats), palette.muted))
        return Text("\n\n").join([*(parts or [Text("There are no moves to judge.")]), notes])

    def _apply(self, review: Review) -> None:
        self.review, moments = review, self._timeline.moments
        self.mistakes = [
            at for at, moment in enumerate(moments) if (d := self.decision(moment)) and d.mistake
        ]
        found, chance = {(each.game, each.event): each.chance for each in review.chances}, 0.5
        for moment in moments if found else ():
            chance = found.get((moment.game, moment.place), chance)
            self.chances.append(100 * chance)


class Summary(Page):
    def __init__(self, reviewing: BackgroundReview, to_mistake: Action) -> None:
        super().__init__("Review", reviewing.summary, prose=True)
        self._reviewing, self._to_mistake = reviewing, to_mistake

    def main_keys(self) -> Sequence[Key]:
        if not self._reviewing.mistakes:
            return super().main_keys()
        return (Key("enter", "see the mistakes", self._see), Key("m", "", self._see))

    def _see(self) -> None:
        self.close()
        self._to_mistake()


def paint_alternatives(canvas: Canvas, styler: Styler, decision: Decision) -> None:
    """The best moves by rank, and the one played wherever it comes."""
    palette, ranked = styler.palette, list(enumerate(decision.alternatives, 1))
    shown = ranked[: canvas.height - 1]
    played = [each for each in ranked if each[1].move == decision.played]
    if played and played[0] not in shown:
        shown[-1:] = played
    canvas.put(0, 0, "Moves, ranked", palette.muted)
    canvas.right(0, "behind", palette.muted)
    for row, (rank, (move, behind, _)) in enumerate(shown, 1):
        is_played = move == decision.played
        style = (palette.bad if decision.mistake else palette.good) if is_played else None
        x = canvas.put(0, row, f"{'▸' if is_played else ' '}{rank:>2} ", style)
        canvas.put(x, row, styler.says(move_phrase(move, decision)), style)
        canvas.right(row, f"{behind:.1f}" if rank > 1 else "best", style)
