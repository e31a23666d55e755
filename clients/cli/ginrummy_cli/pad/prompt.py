"""Taking a pad's lines, and saying how the score stands."""

import sys

from ginrummy_cli.errors import Failure
from ginrummy_cli.output import say, warn
from ginrummy_cli.pad.pad_file import PadFile
from ginrummy_cli.pad.parsing import HELP, parse_hand
from ginrummy_cli.text.phrases import SeatNames
from ginrummy_cli.text.sheet import game_sheet_lines, sheet_lines
from ginrummy_cli.text.showdown import END_WORDS
from ginrummy_rules import RulesError
from ginrummy_rules.record.encodings import encoding_of
from ginrummy_rules.scoring.score import Score

_MOST_BYTES = 1_000_000


class PadPrompt:
    def __init__(self, file: PadFile, quiet: bool) -> None:
        self._file, self._quiet = file, quiet
        self._names = SeatNames(file.record.players)
        self.wants_sending = False

    def run(self) -> None:
        """At a terminal a slip is only refused. In a script it stops all, or hands would shift."""
        if not sys.stdin.isatty():
            return self._run_script(sys.stdin.buffer.read(_MOST_BYTES + 1))
        say(HELP, "", self._standing())
        while True:
            try:
                if not self._act(input("> ")):
                    return None
            except (EOFError, KeyboardInterrupt):
                return say("")
            except RulesError as error:
                warn(error)

    def show_sheet(self) -> None:
        pad = self._file.pad
        if pad.hands and not self._quiet:
            say("", *sheet_lines(pad.sheet, pad.rules, self._names.names))

    def _run_script(self, data: bytes) -> None:
        if len(data) > _MOST_BYTES:
            raise Failure(f"A pad reads at most {_MOST_BYTES:,} bytes.")
        text = data.decode(encoding_of(data), errors="replace").lstrip("\ufeff")
        for number, line in enumerate(text.splitlines(), 1):
            try:
                if not self._act(line):
                    return
            except RulesError as error:
                kept = f" The hands before it are in {self._file.path}." * bool(
                    self._file.pad.hands
                )
                raise Failure(f"Line {number}: {error}{kept}") from None

    def _act(self, line: str) -> bool:
        """Says whether more lines are wanted."""
        file = self._file
        match line.strip().lower():
            case "":
                pass
            case "quit" | "exit":
                return False
            case "send" if file.pad.is_over:
                self.wants_sending = True
                return False
            case "help" | "?":
                warn(HELP) if self._quiet else say(HELP)
            case "sheet" | "score":
                self.show_sheet()
            case "undo":
                file.pad = file.pad.undone()
                file.save()
                self._tell(f"Undone. {self._standing()}")
            case _:
                file.pad.add(parse_hand(line, self._names.names, file.pad.rules))
                file.save()
                self._tell_hand()
        return True

    def _tell_hand(self) -> None:
        pad, games = self._file.pad, self._file.pad.sheet.games
        hand = games[-1].hands[-1]
        how = f" ({END_WORDS[hand.end]})" if hand.end else ""
        who = f"{self._names.does(hand.winner, 'score')} {sum(hand.points)}" if hand.winner else ""
        if pad.is_over:
            self._tell(f"{who or 'Nobody scores'}{how}.")
            self.show_sheet()
            self._tell(f"\n{self._standing()}" if sys.stdin.isatty() else "")
            return
        self._tell(f"{who or 'Nobody scores'}{how}. {self._standing()}")
        if games[-1].ending and not self._quiet:
            say("", *game_sheet_lines(games[-1], len(games), pad.rules, self._names.names), "")

    def _standing(self) -> str:
        pad, games = self._file.pad, self._file.pad.sheet.games
        if pad.is_over:
            return "The match is over. Type send to offer it for the club's history, undo, or quit."
        columns = Score.of(pad.rules, games[-1].hands if games else ()).columns
        return f"{' / '.join(self._names.each(column.points) for column in columns)}."

    def _tell(self, words: str) -> None:
        if words and not self._quiet:
            say(words)
