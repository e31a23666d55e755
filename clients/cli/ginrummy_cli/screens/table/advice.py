"""The coach at the table: a hint, and the tutor that looks at each move before it is sent."""

from collections.abc import Callable

from ginrummy_cli.screens.base.live_match import LiveMatch
from ginrummy_cli.screens.base.screen import BaseScreen, Key
from ginrummy_cli.screens.table.turn import Turn
from ginrummy_cli.text.hints import (
    NO_TUTOR,
    has_hints,
    has_tutor,
    hint_sentence,
    stop_sentence,
    tutor_sentence,
)
from ginrummy_client import ClientError
from ginrummy_rules import Move, Show


class Advice:
    def __init__(
        self, screen: BaseScreen, live: LiveMatch, turn: Callable[[], Turn | None]
    ) -> None:
        self._screen, self._live, self._turn = screen, live, turn

    def keys(self) -> list[Key]:
        match = self._live.match
        return [
            Key("i", "hint" * has_hints(match), self._hint),
            Key("e", "tutor" * has_tutor(match), self._switch_tutor),
        ]

    def play(self, turn: Turn, move: Move, send: Callable[[], None]) -> None:
        """Sends the move, unless the tutor stops it."""
        online, match = self._screen.online, self._live.match

        async def check() -> None:
            try:
                mistake = await online.client.coach.check(match.id, move)
            except ClientError as error:  # A tutor that cannot answer must not stop the game.
                online.tell(error, is_fault=True)
                mistake = None
            finally:
                turn.is_waiting = False
            turn.question(move, stop_sentence(mistake), "play it anyway") if mistake else send()
            self._screen.redraw()

        has_choice = len(turn.update.choices) > 1 and not isinstance(move, Show)
        if not (online.preferences.tutor and has_tutor(match) and has_choice) or turn.insists(move):
            send()
        elif not turn.is_waiting:
            turn.is_waiting = True
            online.run_in_background(check())

    def _hint(self) -> None:
        async def ask(turn: Turn) -> None:
            try:
                hint = turn.hint = await self._screen.online.client.coach.hint(self._live.match.id)
            except ClientError as error:
                turn.remark = str(error)
            else:
                if turn is not self._turn():
                    return
                turn.suggest(
                    hint.move, f"{hint_sentence(hint, turn.update.view)} {hint.opponent_text}"
                )
            self._screen.redraw()

        if turn := self._turn():
            turn.remark = "Asking the coach…"
            self._screen.run_worker(ask(turn))

    def _switch_tutor(self) -> None:
        app = self._screen.base_app
        if not has_tutor(self._live.match):
            return app.tell(NO_TUTOR)
        app.preferences.tutor ^= True
        app.preferences.save()
        return app.tell(tutor_sentence(app.preferences.tutor))
