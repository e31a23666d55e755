"""Choosing what to play under: a preset, the clock, and every rule, each explained."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from rich.text import Text
from textual.containers import Vertical
from textual.widget import Widget

from ginrummy_cli.screens.base.help import help_page
from ginrummy_cli.screens.base.menus import Ask, Entry, Menu
from ginrummy_cli.screens.base.screen import PAIRED, BaseScreen, Key
from ginrummy_cli.screens.drawing.canvas import Action, Canvas
from ginrummy_cli.text.matches import clock_phrase
from ginrummy_client import Clock
from ginrummy_rules import Malformed, Rules
from ginrummy_rules.options import OPTIONS, Option
from ginrummy_rules.presets import PRESETS, nearest_preset

T = TypeVar("T")

_YES_NO = ("No", "Yes")
_CLOCKS = (None, Clock(), *map(Clock, (10, 20, 30, 120, 86_400), (30, 60, 120, 600, 0)))


class _Setting(NamedTuple):
    name: str
    value: str
    about: str
    step: Callable[[int], None]
    type_in: Action | None = None


class TermsScreen(BaseScreen):
    DEFAULT_CSS = """
    TermsScreen Vertical { height: 1fr; align: center middle; }
    TermsScreen Vertical > * { max-width: 84; }
    TermsScreen Menu, TermsScreen Menu:focus { max-height: 31; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._menu = Menu()
        self._preset = nearest_preset(self.online.terms.rules)[0]
        self._faults: dict[str, str] = {}  # Why an option would not change.

    def heading(self) -> str:
        return "Rules and clock"

    def body(self) -> Iterable[Widget]:
        yield Vertical(self._menu, self.canvas_widget(self._paint_about, "about"))

    def main_keys(self) -> Sequence[Key]:
        types = self._setting().type_in
        return (
            Key("left", PAIRED, lambda: self._setting().step(-1)),
            Key("right", "change", lambda: self._setting().step(1)),
            Key("enter", "type a number" if types else "", self._menu.action_select),
            Key("escape", "done", self.close),
        )

    def other_keys(self) -> Sequence[Key]:
        rules = help_page({}, self.online.terms.rules)
        return (
            Key("question_mark", "these rules in full", partial(self.app.push_screen, rules)),
            Key("r", f"reset to {self._preset}", partial(self._step_preset, 0)),
        )

    def on_mount(self) -> None:
        self.redraw()

    def on_option_list_option_highlighted(self) -> None:
        super().redraw()

    def redraw(self) -> None:
        self._menu.fill(
            Entry(
                Text(f"{each.name:<22}{each.value}"),
                each.type_in or partial(each.step, 1),
                each.about,
                each.name,
            )
            for each in self._settings()
        )
        super().redraw()

    def _setting(self) -> _Setting:
        return list(self._settings())[self._menu.highlighted or 0]

    def _settings(self) -> Iterator[_Setting]:
        terms, (about, base) = self.online.terms, PRESETS[self._preset]
        yield _Setting("Preset", self._preset, about, self._step_preset)
        yield _Setting(
            "Clock",
            "the usual" if terms.clock is None else clock_phrase(terms.clock),
            "The usual is 60 s a move plus 180 s in reserve, and no clock against a house bot. "
            "Running out of time forfeits the match.",
            lambda by: self._set(clock=_beside(_CLOCKS, terms.clock, by)),
        )
        yield _Setting(
            "Rated",
            _YES_NO[terms.rated],
            "Whether the result changes both ratings. Never against a house bot.",
            lambda _: self._set(rated=not terms.rated),
        )
        yield _Setting(
            "From memory",
            _YES_NO[terms.from_memory],
            "Whether both players go without the cards seen, the cards taken and the other aids.",
            lambda _: self._set(from_memory=not terms.from_memory),
        )
        for name, option in OPTIONS.items():
            given, usual = getattr(terms.rules, name), getattr(base, name)
            changed = f"({self._preset}: {option.title_of(usual)})" if given != usual else ""
            is_number = isinstance(option.allowed, range) and len(option.allowed) > 3
            yield _Setting(
                option.title,
                f"{option.title_of(given):<24}{changed}",
                f"{option.about} It can be {option.values}." if is_number else option.about,
                partial(self._step_option, option),
                partial(self._type_option, option) if is_number else None,
            )

    def _step_preset(self, by: int) -> None:
        self._preset = _beside(list(PRESETS), self._preset, by)
        self._set_rules(PRESETS[self._preset].rules)

    def _step_option(self, option: Option, by: int) -> None:
        rules, allowed = self.online.terms.rules, option.allowed
        given = getattr(rules, option.name)
        if isinstance(allowed, range) and len(allowed) > 100:
            stride = 5 if len(allowed) < 2000 else 50
            given = min(max((given // stride + by) * stride, allowed[0]), allowed[-1])
        else:
            given = _beside(allowed, given, by)
        try:
            self._set_rules(rules.changed({option.name: given}))
        except Malformed as error:
            self._faults = {option.title: error.message.replace("_", " ")}
            self.redraw()

    def _type_option(self, option: Option) -> None:
        def answered(line: str) -> None:
            self._set_rules(self.online.terms.rules.changed({option.name: line}))
            self.app.pop_screen()

        self.app.push_screen(Ask(f"{option.about} Type {option.values}.", answered))

    def _set_rules(self, rules: Rules) -> None:
        self.base_app.preferences.rules = rules
        self.base_app.preferences.save()
        self._set(rules=rules)

    def _set(self, **changes: Any) -> None:
        self.online.terms, self._faults = replace(self.online.terms, **changes), {}
        self.redraw()

    def _paint_about(self, canvas: Canvas) -> None:
        words = canvas.part(2, 0, canvas.width - 4, canvas.height)
        setting = self._setting()
        fault = self._faults.get(setting.name)
        words.wrap(0, fault or setting.about, self.palette.bad if fault else None)


def _beside(values: Sequence[T], value: T, by: int) -> T:
    return values[(values.index(value) + by) % len(values) if value in values else 0]
