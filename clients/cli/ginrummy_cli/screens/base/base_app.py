"""The app around the screens: its colours, its preferences, and how it ends."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, Literal, Protocol, runtime_checkable

from rich.text import Text
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from ginrummy_cli.screens.base.preferences import Preferences, wants_ascii
from ginrummy_cli.screens.drawing.canvas import Clicked
from ginrummy_cli.screens.drawing.hands import ORDERS
from ginrummy_cli.screens.drawing.theme import COLOURLESS, DARK, LIGHT, AsciiOnly
from ginrummy_cli.signals import on_stop
from ginrummy_cli.text.layout.escaping import as_text

# With the kitty keyboard protocol, a key comes as the letter that the layout gives it. These are
# the C key in the Latin, Cyrillic, Greek, Hebrew, Arabic, Persian, Thai and Korean layouts.
_CTRL_C = ",".join(f"ctrl+{letter}" for letter in "c\u0441\u03c8\u05d1\u0624\u0632\u0e41\u314a")


@runtime_checkable
class _Redrawable(Protocol):
    def redraw(self) -> None: ...


class BaseApp(App[None]):
    TITLE = "ginrummy"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding(_CTRL_C, "quit", priority=True)]
    CSS = """
    .title, .keys { height: 1; }
    .body { height: 1fr; }
    .about { height: 3; }
    ToastRack { dock: top; align: right top; }
    Toast { border-left: thick $primary; }
    """

    def __init__(self, first: Callable[[], Screen[None]]) -> None:
        self._ascii: list[LineFilter] = []
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self._first = first
        self._last_purpose = ""
        self.preferences, self._preferences_fault = Preferences.load()
        encoding = getattr(sys.__stderr__, "encoding", None) or "utf-8"
        if wants_ascii() or not encoding.lower().startswith("utf"):
            self._ascii.append(AsciiOnly(encoding))
        for palette in (DARK, LIGHT, COLOURLESS):
            self.register_theme(palette.theme)
        self._apply_theme(self.preferences.opening_theme())

    async def run_until_exit(self) -> None:
        """Runs until the user leaves."""
        on_stop(lambda _: self.exit())
        await self.run_async()
        if self._exception:
            raise self._exception

    def on_mount(self) -> None:
        self.push_screen(self._first())
        if self._preferences_fault:
            self.tell(self._preferences_fault, is_fault=True)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def notice(self) -> Text:
        """What the title bar must say, whichever screen is open."""
        return Text()

    def redraw(self) -> None:
        if self.screen_stack and isinstance(self.screen, _Redrawable):
            self.screen.redraw()

    def tell(self, message: object, is_fault: bool = False) -> None:
        severity: Literal["error", "information"] = "error" if is_fault else "information"
        self.notify(as_text(message), severity=severity, timeout=8, markup=False)

    def takes(self, click: Clicked) -> bool:
        """The second half of a double click must not land on whatever has just appeared."""
        if click.is_repeat and click.purpose != self._last_purpose:
            return False
        self._last_purpose = click.purpose
        return True

    def switch_theme(self) -> None:
        if not self.no_color:
            self._apply_theme("light" if self.theme == "dark" else "dark")
            self.preferences.theme = self.theme
            self.preferences.save()

    def reorder(self) -> None:
        self.preferences.order = ORDERS[(ORDERS.index(self.preferences.order) + 1) % len(ORDERS)]
        self.preferences.save()

    def _apply_theme(self, theme: str) -> None:
        palette = COLOURLESS if self.no_color else LIGHT if theme == "light" else DARK
        self.palette = replace(palette, outlined=True) if self._ascii else palette
        self.theme = palette.theme.name

    def _fatal_error(self) -> None:
        # Textual would print every frame's variables, and a token may be among them.
        self._close_messages_no_wait()
