"""What every screen has: a title bar with notices, and keys that can also be clicked."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from ginrummy_cli.screens.base.base_app import BaseApp
from ginrummy_cli.screens.base.online_app import OnlineApp
from ginrummy_cli.screens.drawing.canvas import Action, Canvas, CanvasWidget, Clicked
from ginrummy_cli.screens.drawing.theme import Palette

_KEY_NAMES = {"escape": "Esc", "question_mark": "?", "ctrl+c": "Ctrl-C"}
_KEY_NAMES |= {"pageup": "PgUp", "pagedown": "PgDn"}
_KEY_NAMES |= {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_SMALLEST = (64, 21)

PAIRED = " "  # The label of a key that shares the next one's.


class Key(NamedTuple):
    """No letter here may be a rank or a suit. A key with no label works, but is not listed."""

    key: str  # As Textual names it.
    label: str
    action: Action

    @property
    def name(self) -> str:
        return _KEY_NAMES.get(self.key, self.key.title() if len(self.key) > 1 else self.key)


class BaseScreen(Screen[None]):
    AUTO_FOCUS = "OptionList, Input, VerticalScroll"

    @property
    def base_app(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def online(self) -> OnlineApp:
        """For a page that needs a server, and so is only ever opened in such an app."""
        return cast(OnlineApp, self.app)

    @property
    def palette(self) -> Palette:
        return self.base_app.palette

    def heading(self) -> str:
        return ""

    def body(self) -> Iterable[Widget]:
        yield self.canvas_widget(self._paint_if_room, "body")

    def paint(self, canvas: Canvas) -> None:
        """The body of a screen that has no widgets of its own."""

    def sidebar(self) -> int:
        """The columns that the body keeps on its right."""
        return 0

    def main_keys(self) -> Sequence[Key]:
        """What the moment calls for, shown as buttons."""
        return ()

    def other_keys(self) -> Sequence[Key]:
        return (Key("escape", "back", self.close),)

    def back_or_to_lobby(self) -> Key:
        """For a page that a command can open alone, where going back would end the program."""
        if len(self.app.screen_stack) > 2:
            return Key("escape", "back", self.close)
        return Key("escape", "lobby", self.online.to_lobby)

    def compose(self) -> ComposeResult:
        yield CanvasWidget(self._paint_title, lambda: self.palette.bar, "title")
        yield from self.body()
        yield self.canvas_widget(self._paint_main_keys, "keys")
        yield CanvasWidget(self._paint_other_keys, lambda: self.palette.bar, "keys")

    def canvas_widget(self, paint: Callable[[Canvas], None], classes: str) -> CanvasWidget:
        return CanvasWidget(paint, lambda: self.palette.background, classes)

    def redraw(self) -> None:
        for each in self.query(CanvasWidget):
            each.redraw()

    def close(self) -> None:
        if self.is_active:
            self.app.pop_screen() if len(self.app.screen_stack) > 2 else self.app.exit()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        # Keys that were already on their way when another screen opened are not for it.
        if self.is_active and self.press(event.key.lower(), event.character or ""):
            event.stop()
            event.prevent_default()
            self.redraw()

    def press(self, key: str, character: str) -> bool:
        """Acts on a key, and says whether it meant anything here."""
        everywhere = [Key("l", "", self.base_app.switch_theme)]
        for each in (*self.main_keys(), *self.other_keys(), *everywhere):
            if each.key == key:
                each.action()
                return True
        return False

    def on_clicked(self, click: Clicked) -> None:
        if self.is_active and self.base_app.takes(click):
            click.action()
            self.redraw()

    def _paint_if_room(self, canvas: Canvas) -> None:
        width, height = self.size
        if width >= _SMALLEST[0] and height >= _SMALLEST[1]:
            self.paint(canvas)
        else:
            words = f"This window is {width}×{height}. Make it at least 80×24, or use --plain."
            canvas.wrap(canvas.height // 3, words, centred=True)

    def _paint_title(self, canvas: Canvas) -> None:
        notice = self.base_app.notice()
        title = Text.assemble((" ginrummy  ", self.palette.accent), self.heading())
        title.truncate(max(2, canvas.width - notice.cell_len - 1), overflow="ellipsis")
        canvas.put(0, 0, title)
        canvas.right(0, notice)

    def _paint_main_keys(self, canvas: Canvas) -> None:
        keys, side = [key for key in self.main_keys() if key.label], self.sidebar()
        canvas.part(canvas.width - side, 0, side, 1, self.palette.bar)
        widths = [
            len(key.name) + (3 if key.label == PAIRED else len(key.label) + 5) for key in keys
        ]
        x = max(0, (canvas.width - side - sum(widths) + 2) // 2)
        for key, width in zip(keys, widths, strict=True):
            name = f"[{key.name}]" if self.palette.outlined else f" {key.name} "
            canvas.put(canvas.put(x, 0, name, self.palette.button) + 1, 0, key.label)
            canvas.click_area(x, 0, width, 1, key.action, key.label)
            x += width

    def _paint_other_keys(self, canvas: Canvas) -> None:
        keys = [key for key in self.other_keys() if key.label]
        roomy = sum(len(key.name) + len(key.label) + 4 for key in keys) <= canvas.width
        x = 1
        for key in keys:
            if x + len(key.name) + len(key.label) < canvas.width:
                end = canvas.put(x, 0, key.name, self.palette.accent)
                end = canvas.put(end + 1, 0, key.label, self.palette.muted)
                canvas.click_area(x, 0, end - x, 1, key.action, key.label)
                x = end + 2 + roomy
