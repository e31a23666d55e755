"""A match's record, put together from the engine's events in short turns."""

from datetime import UTC
from functools import partial
from itertools import islice

from ginrummy_matchmaker.matches.engine_client import EngineClient
from ginrummy_matchmaker.matches.match import Match
from ginrummy_rules.events import Event
from ginrummy_rules.record import Record
from ginrummy_rules.record.writing import heading_lines, record_lines
from ginrummy_rules.seats import Pair
from ginrummy_service.lanes import Reader
from ginrummy_service.refusals import not_now
from ginrummy_wire.events import read_events
from ginrummy_wire.times import write_time

_LINES_A_TURN = 100


async def record_of(match: Match, names: Pair[str], engine: EngineClient, reader: Reader) -> str:
    finished = match.game_ids[: len(match.sheet.games)]
    if not match.sheet.games:
        raise not_now(
            "MATCH_NOT_OVER", "No game of this match is over, and its cards are hidden until then."
        )
    record = Record(
        names,
        match.rules,
        tuple([await _events(game_id, engine, reader) for game_id in finished]),
        match.id,
        write_time(match.time_ms).ToDatetime(UTC),
        write_time(match.settled_ms).ToDatetime(UTC)
        if match.is_over and not match.record
        else None,
        Pair(*(player.kind != "person" for player in match.made.players)),
    )
    if match.record:
        return "\n".join([*heading_lines(record), match.record, ""])
    lines, written = record_lines(record), []
    while piece := await reader.compute(lambda: list(islice(lines, _LINES_A_TURN))):
        written += piece
    return "\n".join([*written, ""])


async def _events(game_id: str, engine: EngineClient, reader: Reader) -> tuple[Event, ...]:
    events: list[Event] = []
    version = 0
    while updates := (await engine.open_events(game_id, version)).updates:
        page = [event for update in updates for event in update.events]
        events += await reader.compute(partial(read_events, page))
        version = updates[-1].version
    return tuple(events)
