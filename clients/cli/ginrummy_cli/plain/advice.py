"""Hints at the plain table, and a second thought before a bad move."""

from ginrummy_cli.output import warn
from ginrummy_cli.text.hints import (
    NO_TUTOR,
    gin_passed_up,
    has_tutor,
    hint_sentence,
    stop_sentence,
    tutor_sentence,
)
from ginrummy_cli.text.layout.lines import Line
from ginrummy_client import Coach, Match, Refused, Update
from ginrummy_rules import Move
from ginrummy_rules.findings import Mistake


class PlainAdvice:
    def __init__(self, coach: Coach, match: Match, tutor: bool, is_person: bool) -> None:
        self._coach, self._match, self._is_person = coach, match, is_person
        self._tutor = tutor and has_tutor(match)
        self._stopped: tuple[int, Move] | None = None

    async def hint(self, update: Update) -> list[Line]:
        try:
            hint = await self._coach.hint(self._match.id)
        except Refused as refusal:
            return [Line(str(refusal))]
        return [
            Line(each) for each in (hint_sentence(hint, update.view), hint.opponent_text) if each
        ]

    def switch_tutor(self) -> str:
        if not has_tutor(self._match):
            return NO_TUTOR
        self._tutor = not self._tutor
        return tutor_sentence(self._tutor)

    async def objection(self, move: Move, update: Update) -> str:
        """Why to think again, unless the player has been told already and insists."""
        if self._stopped == (update.version, move):
            return ""
        # A script's lines are written beforehand, so it must not be asked what it did not ask for.
        if self._is_person and (gin := gin_passed_up(move, update.view)):
            why = f"You have {gin}!"
        elif self._tutor and (mistake := await self._check(move)):
            why = stop_sentence(mistake)
        else:
            return ""
        self._stopped = update.version, move
        return f"{why} Choose another move, or type that one again to play it."

    async def _check(self, move: Move) -> Mistake | None:
        try:
            return await self._coach.check(self._match.id, move)
        except Refused as refusal:
            if refusal.reason != "WRONG_SERVICE":
                raise
            self._tutor = False
            warn(f"The tutor is off. {refusal}")
            return None
