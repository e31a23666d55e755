"""From a command's argument to the match that it names."""

import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ginrummy_cli.errors import Failure, WrongUsage
from ginrummy_cli.flags import ScoringChoice, ServerChoice, chosen_rules
from ginrummy_rules.events import Event
from ginrummy_rules.findings import Review
from ginrummy_rules.record import Record, read_record, text
from ginrummy_rules.record.reading import record_in
from ginrummy_rules.record.spreadsheet.cells import is_spreadsheet
from ginrummy_rules.record.spreadsheet.reading import spreadsheet_in
from ginrummy_rules.scoring.settlement import Sheet
from ginrummy_rules.seats import Pair

if TYPE_CHECKING:
    from ginrummy_cli.session import Session
    from ginrummy_client import Coach, Match

_ID = re.compile(r"[A-Za-z0-9-]{1,40}")
_NOT_FOR_THE_COACH = (
    "WRONG_SERVICE",
    "NOTHING_TO_REVIEW",
    "MATCH_TOO_LONG",
    "TOO_MANY_REVIEWS",
    "COACH_BUSY",
    "DAMAGED",
)


class LoadedMatch(NamedTuple):
    record: Record
    sheet: Sheet
    file: str | None = None
    match: "Match | None" = None  # If it came from a server.
    in_progress: tuple[Event, ...] = ()  # A game not yet over, as this user may see it.

    @property
    def games(self) -> tuple[tuple[Event, ...], ...]:
        return (*self.record.games, self.in_progress) if self.in_progress else self.record.games

    @property
    def names(self) -> Pair[str]:
        """The names to show, with bots labelled."""
        return self.record.labels

    @property
    def title(self) -> str:
        """What a message calls it."""
        return self.file or f"match {self.record.id}"


def is_on_a_server(argument: str) -> bool:
    return argument != "-" and bool(_ID.fullmatch(argument)) and not Path(argument).is_file()


def load_match(
    argument: str, choice: ServerChoice, scoring: ScoringChoice | None = None
) -> LoadedMatch:
    """Fetches a match by its id or as `last`, or reads a file."""
    if is_on_a_server(argument):
        from ginrummy_cli.running import run
        from ginrummy_cli.session import opened

        if scoring and any(each is not None for each in scoring):
            raise WrongUsage(
                f"There is no file {argument}, and only a file can be scored by other rules."
            )

        async def fetch() -> LoadedMatch:
            async with opened(choice) as session:
                return await fetch_match(session, argument)

        return run(fetch())
    record = read_file(argument, scoring)
    return LoadedMatch(record, record.sheet, argument)


def read_file(argument: str, scoring: ScoringChoice | None) -> Record:
    """A record or, with `scoring`, also a spreadsheet. `-` is standard input."""
    source = sys.stdin.buffer.read(text.MOST_BYTES + 1) if argument == "-" else argument
    if scoring is None:
        return read_record(source)
    rules = partial(chosen_rules, scoring.preset, scoring.changes)
    with text.opened(source) as written:
        if is_spreadsheet(written):
            return spreadsheet_in(written, rules(), scoring.running_totals)
        if scoring.running_totals:
            raise WrongUsage("--running-totals is for a spreadsheet; a record has hand scores.")
        return record_in(written, rules)


async def fetch_match(session: "Session", argument: str) -> LoadedMatch:
    from ginrummy_client import Refused

    await session.recognise()
    try:
        match, record, in_progress = await session.client.replay(await session.match_id(argument))
    except Refused as refusal:
        if refusal.reason not in ("NO_SUCH_MATCH", "BAD_ID"):
            raise
        raise Failure(f"There is no file {argument}, and no such match {session.where}.") from None
    return LoadedMatch(record, match.sheet, None, match, in_progress)


async def coach_review(
    coach: "Coach", source: LoadedMatch, working: Callable[[int, int], None]
) -> Review | None:
    """None where this machine must do the work: the server has no coach, or it has no room."""
    from ginrummy_client import Refused

    try:
        return await coach.review(source.match.id, on_progress=working) if source.match else None
    except Refused as refusal:
        if refusal.reason not in _NOT_FOR_THE_COACH:
            raise
        return None
