"""Which streams may move to the archive: those that are old, and that live play is done with."""

from contextlib import suppress
from typing import NamedTuple, Self

from ginrummy_coach import streams as coach
from ginrummy_engine import remarks
from ginrummy_engine.positions import read_command
from ginrummy_matchmaker.matches.match import LIVE, Match
from ginrummy_matchmaker.matchmaker import STREAM_KINDS
from ginrummy_matchmaker.players.standings import Rivalry, Standing
from ginrummy_matchmaker.reports import Report
from ginrummy_matchmaker.repository import Repository, Stream, read_entry
from ginrummy_matchmaker.tickets.ticket import Ticket
from ginrummy_matchmaker.tournaments.tournament import DUE, Tournament
from ginrummy_rules.events import GameEnded
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Entry, tip_of
from ginrummy_service.store.errors import Damaged
from ginrummy_service.store.keys import parts_of_name
from ginrummy_wire.names import match_id_of

# These never finish, but play reads only their latest entry, which their stubs keep.
# Credentials are read that way too, but their hashes are no business of the archive.
RUNNING_TOTALS = (Standing.KIND, Rivalry.KIND)
_FINISHING = ("game", remarks.KIND, "review", Match.KIND, Ticket.KIND, Report.KIND)


class Selection(NamedTuple):
    store: Store
    before_ms: int
    open_matches: set[str]  # Being played, or not yet counted by their tournaments.

    @classmethod
    async def now(cls, store: Store, age_seconds: float) -> Self:
        # In this order: what was over before the time cannot belong to a match made after it.
        before_ms = store.now() - round(age_seconds * 1000)
        open_matches = {member.split()[1] for member in await store.all_members(LIVE)}
        for member in await store.all_members(DUE, before=f"{1:014}"):
            with suppress(Damaged):
                tournament = await Repository(store).load(Tournament, member.split()[1])
                open_matches.update(tournament.open_matches)
        return cls(store, before_ms, open_matches)

    async def is_due(self, stream: str) -> bool:
        kind, stream_id = parts_of_name(stream)
        if kind in RUNNING_TOTALS:
            oldest = await self.store.read(
                stream, tip_of(await self.store.stub_of(stream)), limit=1
            )
            return any(_time_ms(kind, stream, entry) <= self.before_ms for entry in oldest)
        match_id = match_id_of(stream_id) or stream_id
        if kind not in _FINISHING or match_id in self.open_matches:
            return False
        last = await self.store.last(stream)
        if not last or _time_ms(kind, stream, last) > self.before_ms:
            return False
        if kind == "game":
            return any(isinstance(each, GameEnded) for each in read_command(stream, last).events)
        if kind in STREAM_KINDS:
            return self._is_over(await Repository(self.store).load(STREAM_KINDS[kind], stream_id))
        return True

    def _is_over(self, state: Stream) -> bool:
        match state:
            case Match():
                return state.is_over
            case Ticket(closure=closure):
                return closure is not None and closure.match_id not in self.open_matches
        return isinstance(state, Report) and state.status == "confirmed"


def _time_ms(kind: str, stream: str, entry: Entry) -> int:
    match kind:
        case "game":
            return read_command(stream, entry).time_ms
        case remarks.KIND:
            return remarks.read_remark(stream, entry).time_ms
        case "review":
            return coach.read_entry(stream, entry).time_ms
    return read_entry(entry.body).time_ms
