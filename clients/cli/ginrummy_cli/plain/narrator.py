"""Telling a match as it goes: in sentences, or for a script in JSON."""

from ginrummy_cli.json_output.matches import match_json
from ginrummy_cli.json_output.position import position_json
from ginrummy_cli.output import emit, say, warn
from ginrummy_cli.plain.position import choice_lines, position_lines
from ginrummy_cli.text.layout.lines import Line
from ginrummy_cli.text.matches import deal_check_sentence, rating_lines, terms_phrase
from ginrummy_cli.text.narration import narrate, score_lines
from ginrummy_cli.text.phrases import SeatNames
from ginrummy_cli.text.sheet import game_sheet_lines, sheet_lines
from ginrummy_client import DealCheck, Match, Sitting, Update
from ginrummy_rules.events import Created, Dealt, HandEnded
from ginrummy_rules.play.projection import project
from ginrummy_rules.seats import other
from ginrummy_rules.table import Table, advance


class Narrator:
    """Says nothing but the result, which suits a script whose bot is playing."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.players = SeatNames(sitting.match.labels, sitting.seat)

    def opening(self) -> None:
        pass

    def update(self, update: Update) -> None:
        pass

    def position(self, update: Update) -> None:
        pass

    def aside(self, *lines: str | Line) -> None:
        for line in lines:
            warn(line if isinstance(line, str) else line.text)

    def refusal(self, reason: str, message: str) -> None:
        warn(message)

    def deal_check(self, check: DealCheck) -> None:
        if check.fault or check.needs_upgrade:
            warn(deal_check_sentence(check))

    def between_games(self, match: Match) -> None:
        pass

    def result(self) -> None:
        emit(match_json(self.sitting.match))


class JsonNarrator(Narrator):
    """Everything is a key of a position, since a script may take any other line for the result."""

    _ended: Update | None = None

    def update(self, update: Update) -> None:
        self._ended = update if update.last else None  # It waits for its sheet and its deal check.
        if not update.last:
            emit(position_json(self.sitting.match, update))

    def deal_check(self, check: DealCheck) -> None:
        super().deal_check(check)
        if self._ended:
            emit(position_json(self.sitting.match, self._ended, check))

    def refusal(self, reason: str, message: str) -> None:
        super().refusal(reason, message)
        emit({"kind": "refusal", "reason": reason, "message": message})


class LineNarrator(Narrator):
    _table: Table | None = None
    _version = 0

    def opening(self) -> None:
        match, seat = self.sitting.match, self.sitting.seat
        first, second = match.labels
        who = f"you against {match.labels.of(other(seat))}" if seat else f"{first} against {second}"
        say(Line(f"Match {match.id}: {who}. {terms_phrase(match.terms)}."))

    def update(self, update: Update) -> None:
        table, now = self._table, update.view.table
        follows = table and table.setting.game_id == now.setting.game_id
        if table and follows and update.version == self._version + 1:
            for event in update.events:
                table = advance(table, project(event, None))
                lines = [] if isinstance(event, Created) else narrate(event, table, *self.players)
                if lines:
                    say(*[""] * isinstance(event, Dealt | HandEnded), *lines)
        else:
            self._catch_up(update)
        self._table, self._version = now, update.version

    def _catch_up(self, update: Update) -> None:
        table = update.view.table
        hand = f" Hand {table.hand.number} is under way." if table.hand.number else ""
        say("", f"Game {table.setting.number}, to {table.rules.game_target} points.{hand}")
        if table.hand.number:
            say(*score_lines(table, *self.players))
            showdown = table.setting.showdown
            if table.phase == "defence" and showdown and showdown.knock:
                say(*narrate(showdown.knock, table, *self.players))
            if not update.choices:
                self.position(update)
        elif not update.last and all(p.kind != "house_bot" for p in self.sitting.match.players):
            self.position(update)

    def position(self, update: Update) -> None:
        aids = not (self.sitting.seat and self.sitting.match.terms.from_memory)
        say(*position_lines(update.view, self.players, aids))
        if update.choices:
            say(*choice_lines(update, aids))
        elif turn := update.view.table.turn:
            say(f"Waiting for {self.players.name(turn)}.")

    def aside(self, *lines: str | Line) -> None:
        say(*lines)

    def deal_check(self, check: DealCheck) -> None:
        if check.fault or check.needs_upgrade:
            super().deal_check(check)
        elif check.hands:
            say(Line(deal_check_sentence(check)))

    def between_games(self, match: Match) -> None:
        games = match.sheet.games
        number = sum(game.ending is not None for game in games)
        say("", *game_sheet_lines(games[number - 1], number, match.terms.rules, match.labels))

    def result(self) -> None:
        match = self.sitting.match
        say("", *sheet_lines(match.sheet, match.terms.rules, match.labels), *rating_lines(match))
