"""A game told hand by hand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ginrummy_cli.text.layout.lines import Line
from ginrummy_cli.text.narration import narrate
from ginrummy_cli.text.phrases import SeatNames, shown_name
from ginrummy_rules.events import Created, Dealt, Event, HandEnded
from ginrummy_rules.play.projection import project
from ginrummy_rules.presets import rules_title
from ginrummy_rules.record import Record
from ginrummy_rules.seats import Pair, Seat
from ginrummy_rules.table import Table, advance


class HandStory(NamedTuple):
    hand: int  # 0 for what comes before the first hand.
    lines: list[Line]


def heading_lines(record: Record, seat: Seat | None) -> list[Line]:
    players = SeatNames(record.players)
    match = f"Match {shown_name(record.id)}: " if record.id else ""
    day = f", {record.started.date()}" if record.started else ""
    lines = [Line(f"{match}{players.name(1)} (seat 1) against {players.name(2)} (seat 2){day}.")]
    lines.append(Line(f"Rules: {rules_title(record.rules)}.", indent="  "))
    return lines + ([Line(f"As {players.name(seat)} saw it.")] if seat else [])


def hand_stories(
    events: Sequence[Event], names: Pair[str], seat: Seat | None
) -> Iterator[HandStory]:
    """Tells all that the events hold, or with a seat only what that seat saw."""
    created = events[0]
    assert isinstance(created, Created)
    table, story = Table.opened(created), HandStory(0, [])
    for event in events:
        number = len(table.score.hands) + 1
        if isinstance(event, Dealt | HandEnded) and number != story.hand:
            yield story
            story = HandStory(number, [])
        table = advance(table, project(event, None))
        story.lines.extend(narrate(project(event, seat) if seat else event, table, names, None))
    yield story
