"""Lists to choose from, and a line to type in."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.containers import Vertical
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from ginrummy_cli.screens.base.screen import BaseScreen, Key
from ginrummy_cli.screens.drawing.canvas import Action
from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_rules import RulesError


class Entry(NamedTuple):
    """One with no action is a heading. `id` keeps the cursor on it while the list changes."""

    words: Text | str
    action: Action | None = None
    about: str = ""
    id: str = ""


class Menu(OptionList):
    DEFAULT_CSS = """
    Menu, Menu:focus {
        height: 1fr; max-height: 100%; padding: 0 1; border: round $foreground 30%;
        background: $background; background-tint: transparent; scrollbar-size-vertical: 1;
        text-wrap: nowrap; text-overflow: ellipsis; border-title-color: $foreground;
    }
    Menu:focus { border: round $primary; }
    Menu > .option-list--option-disabled { color: $foreground 70%; }
    Menu > .option-list--option-highlighted { background: transparent; color: $foreground; }
    Menu:focus > .option-list--option-highlighted {
        color: $primary; background: $surface; text-style: bold;
    }
    """

    def __init__(self, title: str = "") -> None:
        super().__init__(markup=False)
        self.border_title = Text(title)
        self._entries: list[Entry] = []

    @property
    def entry(self) -> Entry | None:
        return None if self.highlighted is None else self._entries[self.highlighted]

    def fill(self, entries: Iterable[Entry]) -> None:
        before, old, self._entries = self.entry, self._entries, list(entries)
        if [each.words for each in old] == [each.words for each in self._entries]:
            return
        at, scrolled = self.highlighted or 0, self.scroll_y
        self.set_options(Option(each.words, disabled=not each.action) for each in self._entries)
        self.scroll_y = scrolled
        usable = [place for place, each in enumerate(self._entries) if each.action]
        same = [place for place in usable if before and self._entries[place].id == before.id]
        self.highlighted = min(same or usable, key=lambda place: abs(place - at), default=None)

    def go_to(self, entry_id: str | None) -> None:
        for place, each in enumerate(self._entries):
            if each.id == entry_id:
                self.highlighted = place
                self.focus()

    def render_line(self, y: int) -> Strip:
        # Reversed, so that the cursor shows without colour too. Each entry is one line.
        line = super().render_line(y)
        is_cursor = self.has_focus and y + self.scroll_offset.y == self.highlighted
        return (
            Strip(Segment.apply_style(line, post_style=Style(reverse=True))) if is_cursor else line
        )

    def _move_page(self, direction: int) -> None:
        # Textual's own fails in a window too small to have laid the list out.
        for _ in range(max(1, self.size.height - 1)):
            before = self.highlighted or 0
            self.action_cursor_down() if direction > 0 else self.action_cursor_up()
            if ((self.highlighted or 0) - before) * direction < 0:
                self.highlighted = before

    def on_option_list_option_selected(self) -> None:
        if self.screen.is_active and self.entry and self.entry.action:
            self.entry.action()


class Ask(BaseScreen):
    """`answered` closes this screen, or raises a RulesError to say what is wrong with the line."""

    DEFAULT_CSS = """
    Ask Vertical { height: 1fr; align: center middle; }
    Ask Static, Ask Input { width: 60; }
    Ask Static { padding: 0 1; }
    Ask Input, Ask Input:focus {
        border: round $primary; padding: 0 1;
        background: $background; background-tint: transparent;
    }
    """

    def __init__(self, question: str, answered: Callable[[str], object]) -> None:
        super().__init__()
        self._question, self._answered = question, answered
        self._line, self._fault = Input(max_length=200), Static()

    def body(self) -> Iterable[Widget]:
        yield Vertical(Static(Text(self._question)), self._line, self._fault)

    def main_keys(self) -> Sequence[Key]:
        return (Key("enter", "done", self._submit),)

    def _submit(self) -> None:
        try:
            if line := self._line.value.strip():
                self._answered(line)
        except RulesError as error:
            self._fault.update(Text(as_text(error), self.palette.bad))
