"""Scoring a sheet's lines, which are either each hand's points or running totals."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ginrummy_rules.options import OPTIONS, Rules
from ginrummy_rules.record.fields import BadRecord, at, fault
from ginrummy_rules.record.match import Record
from ginrummy_rules.record.pad import Pad, by_points
from ginrummy_rules.record.spreadsheet.cells import rows_of
from ginrummy_rules.record.spreadsheet.header import header_in
from ginrummy_rules.record.spreadsheet.lines import SheetLine, lines_under
from ginrummy_rules.record.text import Source, opened
from ginrummy_rules.scoring.score import Score
from ginrummy_rules.scoring.settlement import GameSheet, with_bonuses
from ginrummy_rules.seats import SEATS, Pair, added

_MOST_GAMES = int(OPTIONS["match_games"].allowed[-1])
_WHICH = "Say which, with --running-totals or --hand-scores."


def read_spreadsheet(
    source: Source, rules: Rules | None = None, *, running_totals: bool | None = None
) -> Record:
    """Reads a CSV or TSV file of scores. Raises `BadRecord`.

    With `running_totals` None, a sheet that could hold either those or hand scores is refused.
    """
    with opened(source) as text:
        return spreadsheet_in(text, rules or Rules(), running_totals)


def spreadsheet_in(text: str, rules: Rules, running_totals: bool | None) -> Record:
    rows = rows_of(text)
    header = header_in(rows)
    lines = list(lines_under(header, rows))
    while lines and lines[-1].is_blank:
        lines.pop()  # Rows numbered in advance.
    if running_totals is None and (header.sums or rules.columns > 1):
        running_totals = False
    if running_totals is None:
        pad = _either_way(lines, rules)
    else:
        pad = _Scorer(rules, running_totals).scored(lines)
    return Record(header.names, pad.rules, pad.games)


class _Attempt(NamedTuple):
    pad: Pad | None
    refusal: BadRecord | None
    line: int  # How far it got.


def _either_way(lines: list[SheetLine], rules: Rules) -> Pad:
    by_hand, running = (_attempt(lines, _Scorer(rules, each)) for each in (False, True))
    if running.refusal and _look_like_running_totals(lines, rules):
        cause = f"{running.refusal.cause} If the figures are not running totals, add --hand-scores."
        raise BadRecord(running.refusal.reason, cause, running.refusal.place)
    if by_hand.pad and (not running.pad or running.pad.hands == by_hand.pad.hands):
        return by_hand.pad
    if running.pad is None:
        refusal = (running if running.line > by_hand.line else by_hand).refusal
        assert refusal
        raise refusal
    # Hand scores that only run past the target may be of a longer game, or of two.
    is_plain = running.pad.is_over or any(all(each.figures) for each in lines)
    if by_hand.pad is None and is_plain:
        return running.pad
    raise fault(f"The figures could be running totals, or each hand's score. {_WHICH}")


def _look_like_running_totals(lines: list[SheetLine], rules: Rules) -> bool:
    """Whether the figures climb to the target, but for one slip. Hand scores seldom do."""
    hands = [line.figures for line in lines if line.kind == "hand"]
    columns = [[figure for figure in column if figure] for column in zip(*hands, strict=True)]
    steps = [now >= before for column in columns for before, now in pairwise(column)]
    is_climbing = steps.count(True) > 3 and steps.count(False) < 2
    return is_climbing and max(hands[-1]) >= rules.game_target and hands[-1] != added(hands[:-1])


def _attempt(lines: list[SheetLine], scorer: "_Scorer") -> _Attempt:
    try:
        return _Attempt(scorer.scored(lines), None, scorer.line)
    except BadRecord as refusal:
        return _Attempt(None, refusal, scorer.line)


class _Scorer:
    def __init__(self, rules: Rules, running_totals: bool) -> None:
        self._rules, self._is_running = rules, running_totals
        # Unless the rules say how long a match is, it is as many games as the sheet has.
        self._pad = Pad(rules if rules.adds_up_games else replace(rules, match_games=_MOST_GAMES))
        self._points = Pair(0, 0)  # In the latest game.
        self._is_break = False
        self.line = 0

    def scored(self, lines: list[SheetLine]) -> Pad:
        if self._is_running and self._rules.columns > 1:
            raise fault("With three columns, give each hand's score and not running totals.")
        for line in lines:
            self.line = line.number
            with at(f"line {line.number}"):
                self._add(line)
        if not self._pad.hands:
            raise fault("The sheet has no hands.")
        if self._rules.adds_up_games:
            return self._pad
        games = len(self._pad.games)
        pad = Pad(replace(self._rules, match_games=games if games > 1 else 0))
        for hand in self._pad.hands:
            pad.add(hand)
        return pad

    def _add(self, line: SheetLine) -> None:
        # A total may have no label, but then it cannot be a hand.
        is_no_hand = (self._pad.is_between_games and not line.starts_game) or (
            all(line.figures) and not self._is_running
        )
        if line.kind != "hand":
            self._check_stated(line)
        elif not (is_no_hand and line.figures in self._totals()):
            return self._add_hand(line)
        self._is_break = True
        return None

    def _add_hand(self, line: SheetLine) -> None:
        rules, games = self._rules, len(self._pad.games)
        if self._pad.is_between_games:
            if not any(line.figures) and not (line.starts_game or line.end):
                return
            is_marked = line.starts_game or line.follows_gap or self._is_break
            if not (is_marked or rules.adds_up_games):
                raise fault(
                    f"Game {games} reached its target of {rules.game_target} above this hand. If "
                    "it went on, use --set game_target=N. If a new game begins here, put an empty "
                    "row above it, or use --set match_games=N."
                )
            self._points = Pair(0, 0)
        elif line.starts_game and games:
            raise fault(
                f"A new game begins here, but nobody has reached {rules.game_target} in game "
                f"{games}. Check its scores, or name its target with --set game_target=N."
            )
        gained = self._gained(line.figures) if self._is_running else line.figures
        if all(gained):
            how = "Both running totals rise" if self._is_running else "Both players score"
            raise fault(f"{how} in this row, but a row is one hand, which only one can win.")
        seat = next((each for each in SEATS if gained.of(each)), None)
        if line.winner and line.winner != seat:
            raise fault("The points are not in the column of the player who is named as winner.")
        self._pad.add(by_points(seat, sum(gained), line.end, rules))
        self._points = added([self._points, gained])
        self._is_break = False
        if any(stated not in (0, due) for stated, due in zip(line.sums, self._points, strict=True)):
            raise fault(f"The running totals are {_said(line.sums)}, but {self._due()}.")

    def _gained(self, totals: Pair[int]) -> Pair[int]:
        for now, before in zip(totals, self._points, strict=True):
            if 0 < now < before:
                raise fault(f"As running totals, these go down from {before} to {now}.")
        return Pair(*(max(0, totals.of(each) - self._points.of(each)) for each in SEATS))

    def _check_stated(self, line: SheetLine) -> None:
        if not self._pad.hands:
            raise fault("A total or a bonus stands above the first hand.")
        if line.kind == "total" and any(line.figures) and line.figures not in self._totals():
            raise fault(f"The total is given as {_said(line.figures)}, but {self._due()}.")
        if line.kind == "bonus" and line.figures not in self._bonuses():
            raise fault(
                f"These rules give no bonus of {_said(line.figures)} here. A bonus for gin or an "
                "undercut belongs in its hand's score. For others, use --rules and --set."
            )

    def _totals(self) -> list[Pair[int]]:
        """Each thing that a total could mean here."""
        games, bonus = self._pad.sheet.games, self._rules.match_bonus
        points = [Score.of(self._rules, game.hands).points for game in games]
        settled = [game.totals or each for game, each in zip(games, points, strict=True)]
        whole = added(settled)
        paid = [
            whole.put(seat, whole.of(seat) + bonus) for seat in SEATS if self._pad.is_between_games
        ]
        return [self._points, *points[-1:], *settled[-1:], added(points), whole, *paid]

    def _bonuses(self) -> list[Pair[int]]:
        """Each thing that a bonus could mean here: one kind, all of them, or a count of boxes."""
        game = self._pad.sheet.games[-1]
        groups: list[tuple[str, ...]] = [(each.kind,) for each in game.bonuses]
        groups += [("box", "extra_box"), ("shutout", "shutout_double"), sum(groups, ())]
        boxes = added([column.boxes for column in Score.of(self._rules, game.hands).columns])
        match = [Pair(0, 0).put(seat, self._rules.match_bonus) for seat in SEATS]
        return [Pair(0, 0), boxes, *match, *(_paid(game, kinds) for kinds in groups)]

    def _due(self) -> str:
        totals = self._pad.sheet.games[-1].totals
        bonuses = f", or {_said(totals)} with bonuses" if totals else ""
        return f"the game's hands add up to {_said(self._points)}{bonuses}"


def _paid(game: GameSheet, kinds: tuple[str, ...]) -> Pair[int]:
    return with_bonuses(Pair(0, 0), [each for each in game.bonuses if each.kind in kinds])


def _said(figures: Pair[int]) -> str:
    return f"{figures.first} and {figures.second}"
