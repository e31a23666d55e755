"""Plain screens: a page to read, and a question to confirm."""

from collections.abc import Callable, Iterable, Sequence

from rich.text import Text
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from ginrummy_cli.screens.base.screen import BaseScreen, Key
from ginrummy_cli.screens.drawing.canvas import Action, Canvas
from ginrummy_cli.screens.drawing.theme import Palette
from ginrummy_cli.text.layout.escaping import as_text


class Page(BaseScreen):
    DEFAULT_CSS = """
    Page VerticalScroll { height: 1fr; align: center middle; scrollbar-size-vertical: 1; }
    Page Static { width: auto; max-width: 100%; }
    Page.prose Static { width: 84; padding: 1 1; }
    """

    def __init__(self, title: str, write: Callable[[Palette], Text], prose: bool = False) -> None:
        super().__init__(classes="prose" if prose else "")
        self._title, self._write = title, write
        self._words = Static()
        self._written: Text | None = None

    def heading(self) -> str:
        return self._title

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(self._words)

    def main_keys(self) -> Sequence[Key]:
        return (Key("enter", "back", self.close), Key("question_mark", "", self.close))

    def other_keys(self) -> Sequence[Key]:
        return (*super().other_keys(), *self.scroll_keys())

    def scroll_keys(self) -> Sequence[Key]:
        pane = self.query_one(VerticalScroll)
        return (
            Key("pageup", "", lambda: pane.scroll_page_up(animate=False)),
            Key("pagedown", "more" if pane.max_scroll_y else "", self._page_down),
        )

    def on_mount(self) -> None:
        self.redraw()
        self.call_after_refresh(self.redraw)  # Only then is it known whether it scrolls.

    def redraw(self) -> None:
        if (words := self._write(self.palette)) != self._written:
            self._written = words
            self._words.update(words)
        super().redraw()

    def _page_down(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down(animate=False)


class Confirm(BaseScreen):
    """Only y agrees, so that a stray Enter cannot."""

    def __init__(self, question: str, yes: str, no: str, agreed: Action) -> None:
        super().__init__()
        self._question, self._yes, self._no, self._agreed = question, yes, no, agreed

    def paint(self, canvas: Canvas) -> None:
        words = canvas.part(8, 0, canvas.width - 16, canvas.height)
        words.wrap(
            canvas.height // 2 - 1, as_text(self._question), self.palette.accent, centred=True
        )

    def main_keys(self) -> Sequence[Key]:
        return (Key("y", self._yes, self._agree), Key("n", self._no, self.close))

    def _agree(self) -> None:
        self.close()
        self._agreed()
