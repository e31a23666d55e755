"""What can be said or offered to the opponent."""

from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from textual.containers import Vertical
from textual.widget import Widget

from ginrummy_cli.screens.base.live_match import LiveMatch
from ginrummy_cli.screens.base.menus import Entry, Menu
from ginrummy_cli.screens.base.screen import BaseScreen, Key
from ginrummy_client import PHRASES
from ginrummy_client.table_talk import phrase_text


def pause_choices(live: LiveMatch) -> list[tuple[str, bool]]:
    """Each in words, with whether it wants the match paused. The usual answer is first."""
    paused, asker = live.clocks.paused, live.clocks.asked_by
    if asker == live.seat:
        return [("withdraw the request", paused)]
    if paused:
        return [
            ("play on" if asker else "ask to play on", False),
            *[("not yet", True)] * bool(asker),
        ]
    return [("agree to pause", True), ("say no", False)] if asker else [("ask for a pause", True)]


class CompanyMenu(BaseScreen):
    DEFAULT_CSS = """
    CompanyMenu Vertical { height: 1fr; align: center middle; }
    CompanyMenu Menu, CompanyMenu Menu:focus { max-width: 44; max-height: 13; }
    """

    def __init__(self, live: LiveMatch) -> None:
        super().__init__()
        self._live, self._menu = live, Menu()

    def heading(self) -> str:
        return "To your opponent"

    def body(self) -> Iterable[Widget]:
        yield Vertical(self._menu)

    def main_keys(self) -> Sequence[Key]:
        return (Key("enter", "choose", self._menu.action_select),)

    def on_mount(self) -> None:
        self._menu.fill(self._entries())

    def _entries(self) -> Iterator[Entry]:
        live, talk = self._live, self._live.sitting.talk
        for phrase in map(phrase_text, PHRASES):
            yield Entry(f"Say: {phrase}", partial(self._send, partial(talk.say, phrase)))
        if live.clocks.reserves and not live.match.is_over:
            yield Entry("Give them another minute", partial(self._send, talk.give_time))
            for words, paused in pause_choices(live):
                yield Entry(
                    words.capitalize(), partial(self._send, partial(talk.set_pause, paused))
                )
        muted = self.base_app.preferences.muted
        yield Entry(f"{'Unmute' if muted else 'Mute'} opponents' phrases", self._toggle_mute)

    def _send(self, call: Callable[[], Coroutine[Any, Any, object]]) -> None:
        self.online.run_in_background(call())
        self.close()

    def _toggle_mute(self) -> None:
        self.base_app.preferences.muted ^= True
        self.base_app.preferences.save()
        self.close()
