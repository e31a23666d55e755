"""The lines at a table that are for the opponent, and what comes from them."""

from collections.abc import Callable

from ginrummy_cli.plain.narrator import Narrator
from ginrummy_cli.text.company import clock_news, company_news
from ginrummy_client import PHRASES, Clocks, Refused, Sitting, TalkNews
from ginrummy_client.table_talk import phrase_text


class PlainCompany:
    def __init__(self, sitting: Sitting, narrator: Narrator, prompt: Callable[[], None]) -> None:
        self._sitting, self._narrator, self._prompt = sitting, narrator, prompt
        self.clocks = Clocks(None, None)
        self.is_there: bool | None = None
        self._muted = False

    async def follow(self) -> None:
        await self._sitting.talk.follow(self._hear)

    def note(self, clocks: Clocks) -> None:
        news, self.clocks = clock_news(self.clocks, clocks, self._narrator.players), clocks
        seat = self._sitting.seat
        if news and seat and clocks.asked_by != seat and (clocks.paused or clocks.asked_by):
            agree = "Type pause to agree, or unpause to say no."
            news.append("Type unpause when you are ready." if clocks.paused else agree)
        if news:
            self._narrator.aside(*news)

    async def act_on(self, line: str) -> bool:
        """Says whether the line was one of these."""
        talk = self._sitting.talk
        try:
            match line.lower().split():
                case ["say"]:
                    self._narrator.aside(f"You can say: {', '.join(map(phrase_text, PHRASES))}.")
                case ["say", *words]:
                    await talk.say(" ".join(words))
                case ["mute" | "unmute" as word]:
                    self._muted = word == "mute"
                    self._narrator.aside(f"Your opponent's phrases are {word}d.")
                case ["time"]:
                    await talk.give_time()
                case ["pause" | "unpause" | "resume" as word]:
                    await talk.set_pause(word == "pause")
                case _:
                    return False
        except Refused as refusal:
            self._narrator.refusal(refusal.reason, str(refusal))
        return True

    def _hear(self, company: TalkNews) -> None:
        news = company_news(company, self.is_there, self._narrator.players, self._muted)
        self.is_there = company.opponent_connected
        if news:
            self._narrator.aside(*news)
            self._prompt()
