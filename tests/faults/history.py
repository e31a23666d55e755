"""The two accounts of a run, which must agree: what the clients saw, and what the store holds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ginrummy.v1 import view_pb2
from ginrummy_app.audit import audit
from ginrummy_app.commands.stores import with_archive
from ginrummy_app.streams import every_stream
from ginrummy_matchmaker import stored_pb2
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.players.standings import Standing
from ginrummy_matchmaker.tickets.ticket import Ticket
from ginrummy_rules import Move, Sheet
from ginrummy_service.store import open_store


class Sent(NamedTuple):
    game_id: str
    version: int  # The one that it answers.
    move: Move
    answers: list[view_pb2.Update | str]  # From SubmitMove: an update, or a refusal's reason.


@dataclass
class ClientLog:
    """One player or spectator at one match. Updates are kept as they came off the wire."""

    match_id: str
    seat: int | None = None
    updates: list[view_pb2.Update] = field(default_factory=list)
    sent: list[Sent] = field(default_factory=list)
    sheet: Sheet | None = None


class Flood(NamedTuple):
    outcomes: dict[str, int]  # The flooder's calls, by status code.
    overtaken_by: dict[str, int]  # For each thing that a player did, the flood's answers meanwhile.


@dataclass
class History:
    client_logs: list[ClientLog] = field(default_factory=list)
    tickets: dict[str, str | None] = field(default_factory=dict)  # Each one's match, if any.
    records: dict[str, tuple[int, int]] = field(default_factory=dict)  # Wins and losses, by name.
    secrets: list[str] = field(default_factory=list)
    floods: list[Flood] = field(default_factory=list)

    def latest_game(self):
        return next(log.updates[-1] for log in self.client_logs[::-1] if log.updates).view.game_id


@dataclass
class Logs:
    games: dict[str, list] = field(default_factory=dict)  # The position at each version.
    matches: dict[str, Match] = field(default_factory=dict)
    tickets: dict[str, str | None] = field(default_factory=dict)
    counted: dict[str, list[str]] = field(default_factory=dict)  # Match ids, by player's name.
    audit: list[str] = field(default_factory=list)
    output: str = ""  # All that the servers printed.


async def read_logs(location, archive="", output=""):
    logs = Logs(output=output)
    async with await open_store(location) as store, with_archive(store, archive):
        found = await audit(store)
        logs.audit = [*found.faults, *map(str, found.missing | found.stray)]
        async for stream, (entries, positions) in every_stream(store, _whole):
            match stream.state:
                case Match() as match:
                    logs.matches[match.id] = match
                case Ticket() as ticket:
                    logs.tickets[ticket.id] = (ticket.closure and ticket.closure.match_id) or None
                case Standing(totals=totals):
                    entries = [stored_pb2.Entry.FromString(body) for _, body in entries]
                    logs.counted[totals.player.name] = [each.standing.match_id for each in entries]
                case _ if positions:
                    logs.games[stream.id] = positions
    return logs


async def _whole(stream):
    positions = []
    return [each async for piece in stream.pieces(positions.append) for each in piece], positions
