"""At the table, line by line: news comes in from one side, and typed lines from the other."""

import asyncio
import sys
from typing import Any

from ginrummy_cli.output import BELL_AFTER_SECONDS
from ginrummy_cli.plain.advice import PlainAdvice
from ginrummy_cli.plain.company import PlainCompany
from ginrummy_cli.plain.keyboard import Keyboard
from ginrummy_cli.plain.narrator import LineNarrator, Narrator
from ginrummy_cli.plain.parsing import HELP, Request, parse_line
from ginrummy_cli.text.company import FROM_MEMORY
from ginrummy_cli.text.layout.lines import Line
from ginrummy_cli.text.narration import score_lines
from ginrummy_cli.text.rulebook import explanation_lines
from ginrummy_client import Clocks, DealCheck, Match, MoveRefused, News, Refused, Sitting, Update
from ginrummy_client.autoplay.matches import answer
from ginrummy_rules import Resign, RulesError
from ginrummy_rules.cards import spell
from ginrummy_rules.play.legality import check_turn
from ginrummy_rules.presets import nearest_preset
from ginrummy_rules.seats import other
from ginrummy_rules.view import Bot

_WARNINGS_AT_SECONDS = (60, 30, 10, 5)


class PlainTable:
    def __init__(
        self, sitting: Sitting, narrator: Narrator, keyboard: Keyboard, advice: PlainAdvice
    ) -> None:
        self._advice = advice
        self._sitting, self._narrator, self._keyboard = sitting, narrator, keyboard
        self._update: Update | None = None
        self._awaiting_answer = self._confirming = False
        self._timers: list[asyncio.TimerHandle] = []
        self._last_line_time = asyncio.get_running_loop().time()
        self._company = PlainCompany(sitting, narrator, self._prompt)
        self.unfair = False

    @property
    def is_paused(self) -> bool:
        return self._company.clocks.paused

    async def follow(self, bot: Bot | None) -> None:
        """Tells the match to its end, with a bot in the seat if there is one."""
        async for news in self._sitting:
            self._tell(news)
            if bot:
                await answer(self._sitting, news, bot)

    async def play(self) -> None:
        """Returns at the match's end, or when the player leaves."""
        feed = aiter(self._sitting)
        coming = asyncio.ensure_future(anext(feed, None))
        company = asyncio.ensure_future(self._company.follow())
        try:
            while True:
                typed = self._keyboard.peek()
                if coming.done():
                    if (news := coming.result()) is None:
                        return
                    self._tell(news)
                    self._react(news)
                    coming = asyncio.ensure_future(anext(feed, None))
                elif typed.done() and self._is_ready_for(typed.result()):
                    if not await self._act_on_line(await self._keyboard.line()):
                        return
                elif typed.done():
                    await asyncio.wait([coming])
                else:
                    either: list[asyncio.Future[Any]] = [coming, typed]
                    await asyncio.wait(either, return_when="FIRST_COMPLETED")
        finally:
            self._count_down(None)
            coming.cancel()
            company.cancel()
            await asyncio.wait([coming, company])

    def _tell(self, news: News) -> None:
        if isinstance(news, Update):
            self._narrator.update(news)
            self._company.note(news.clocks)
        elif isinstance(news, Clocks):
            self._company.note(news)
        elif isinstance(news, DealCheck):
            self.unfair |= news.fault is not None
            self._narrator.deal_check(news)
        elif isinstance(news, Match) and not news.is_over:
            self._narrator.between_games(news)

    def _react(self, news: News) -> None:
        if isinstance(news, Update):
            is_as_told = self._update and not news.events and not self._update.clocks.paused
            self._update = news
            self._awaiting_answer &= not news.events  # A change to the clocks answers no move.
            self._count_down(news.clocks)
            if is_as_told or news.clocks.paused:
                self._prompt()
            elif news.choices and not self._sitting.has_resigned:
                self._narrator.position(news)
                waited = asyncio.get_running_loop().time() - self._last_line_time
                self._prompt(bell=waited > BELL_AFTER_SECONDS)
        elif isinstance(news, Clocks):
            self._count_down(news)
        elif isinstance(news, MoveRefused):
            self._awaiting_answer = False
            self._narrator.refusal(news.reason, news.message)
            self._prompt()

    def _is_ready_for(self, line: str | None) -> bool:
        """Lines that a script sends ahead wait for their turn, where it is sure to come soon."""
        update, seat = self._update, self._sitting.seat
        if self._sitting.has_resigned:
            return False  # The result is on its way, and leaving now could lose the resignation.
        if self._keyboard.is_terminal and line in (None, "quit"):
            return True
        if update is None or update.last or self._awaiting_answer or not seat:
            return False
        if update.choices or self._keyboard.is_terminal:
            return True
        if self._sitting.match.players.of(other(seat)).kind == "house_bot":
            return False
        table = update.view.table
        return table.phase != "joining" or (line is None and table.setting.joined.of(seat))

    async def _act_on_line(self, line: str | None) -> bool:
        """Acts on a line, and says whether the player stays."""
        self._last_line_time = asyncio.get_running_loop().time()
        if line is None or self._update is None:
            return False
        if self._confirming:
            await self._confirm_resigning(line)
            return True
        if await self._company.act_on(line):
            self._prompt()
            return True
        try:
            meant = parse_line(line, self._update.view)
            if isinstance(meant, str):
                return await self._answer_request(meant, self._update)
            if isinstance(meant, Resign):
                return await self._answer_request("resign", self._update)
            check_turn(self._update.view, meant)
            objection = await self._advice.objection(meant, self._update)
        except (RulesError, Refused) as error:
            more = " Type help for all that you can type." * (error.reason == "BAD_MOVE")
            self._narrator.refusal(error.reason, f"{error}{more}")
            self._prompt()
            return True
        if objection:
            self._narrator.aside(Line(objection))
            self._prompt()
        else:
            self._awaiting_answer = True
            await self._sitting.move(meant, self._update)
        return True

    async def _answer_request(self, request: Request, update: Update) -> bool:
        narrator, table = self._narrator, update.view.table
        match request:
            case "quit":
                return False
            case "look":
                narrator.position(update)
                if self._company.is_there is False:
                    narrator.aside("Your opponent is not connected.")
            case "help":
                narrator.aside(HELP)
            case "pile" if self._sitting.match.terms.from_memory:
                narrator.aside(FROM_MEMORY)
            case "pile":
                narrator.aside(Line(f"Pile, top last: {spell(table.pile) or 'none'}."))
            case "score":
                narrator.aside(*score_lines(table, *narrator.players))
            case "rules":
                narrator.aside(*explanation_lines(table.rules, nearest_preset(table.rules)[0]))
            case "hint":
                narrator.aside(*await self._advice.hint(update))
            case "tutor":
                narrator.aside(self._advice.switch_tutor())
            case "resign":
                self._confirming = True
                narrator.aside("Resign, and lose the match? Type yes or no.")
        self._prompt()
        return True

    async def _confirm_resigning(self, line: str) -> None:
        self._confirming = False
        if line.lower() in ("y", "yes"):
            await self._sitting.move(Resign())
        else:
            self._narrator.aside("You play on.")
            self._prompt()

    def _prompt(self, bell: bool = False) -> None:
        at_terminal = self._keyboard.is_terminal and sys.stdout.isatty()
        wants_line = self._confirming or (self._update and self._update.choices)
        if at_terminal and wants_line and isinstance(self._narrator, LineNarrator):
            print("\a> " if bell else "> ", end="", flush=True)

    def _count_down(self, clocks: Clocks | None) -> None:
        while self._timers:
            self._timers.pop().cancel()
        if clocks and clocks.left and not clocks.paused and self._update and self._update.choices:
            later = asyncio.get_running_loop().call_later
            self._timers = [
                later(clocks.left - seconds, self._warn_of_time, seconds)
                for seconds in _WARNINGS_AT_SECONDS
                if seconds < clocks.left
            ]

    def _warn_of_time(self, seconds: int) -> None:
        self._narrator.aside(f"{seconds} seconds left, or you forfeit.")
        self._prompt(bell=True)
