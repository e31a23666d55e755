"""Making, entering, running and following tournaments."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from datetime import datetime
from typing import Any, get_args

from ginrummy.v1 import tournament_pb2 as api
from ginrummy_client.calls.base import new_request_id
from ginrummy_client.compatibility import read_each
from ginrummy_client.errors import Refused
from ginrummy_client.models.club import Terms, write_terms
from ginrummy_client.models.tournaments import (
    Entrant,
    Format,
    Tournament,
    TournamentSummary,
    read_summary,
    read_tournament,
    read_with_entrant,
)
from ginrummy_rules.errors import quoted
from ginrummy_wire.enums import number
from ginrummy_wire.times import write_time

_LARGEST = 2**32 - 1


@dataclass(frozen=True, kw_only=True)
class EnteredResult:
    round: int
    paired_again: bool  # The next round had been paired, and its pairings have changed.


class Tournaments:
    def __init__(
        self,
        ask: Callable[[Any], Awaitable[Any]],
        pages: Callable[[Any, str, int], Awaitable[list[Any]]],
        follow: Callable[[Any], AsyncGenerator[tuple[Any, bool]]],
    ) -> None:
        self._ask, self._pages, self._follow = ask, pages, follow

    async def create(
        self,
        title: str,
        format: Format,
        terms: Terms | None = None,
        *,
        rounds: int | None = None,
        finals: int = 0,
        at_table: bool = False,
        starts: datetime | None = None,
        break_seconds: int | None = None,
    ) -> TournamentSummary:
        """You are its organiser, and are not entered in it."""
        if format not in get_args(Format):
            choices = ", ".join(get_args(Format))
            raise Refused(
                "BAD_TOURNAMENT", f"There is no format {quoted(format)}; choose {choices}."
            )
        _check_counts("BAD_TOURNAMENT", rounds, finals, break_seconds)
        request = api.CreateTournamentRequest(
            request_id=new_request_id(),
            title=title,
            format=number(api.TournamentFormat, format.replace("-", "_")),
            rounds=rounds,
            finals=finals,
            at_table=at_table,
            start_time=write_time(int(starts.timestamp() * 1000)) if starts else None,
            terms=write_terms(terms) if terms else None,
            break_seconds=break_seconds,
        )
        return read_summary((await self._ask(request)).tournament)

    async def get(self, tournament_id: str) -> Tournament:
        return read_tournament(
            await self._ask(api.GetTournamentRequest(tournament_id=tournament_id))
        )

    async def find(
        self, limit: int = 20, *, past: bool = False, name: str = ""
    ) -> list[tuple[TournamentSummary, Entrant | None]]:
        """Those that are open or running, or are past, each with your line. Or one player's."""
        if past and name:
            raise Refused("BAD_REQUEST", "A player's list has all theirs, so leave out `past`.")
        request = (
            api.ListTournamentsRequest(name=name) if name else api.ListTournamentsRequest(past=past)
        )
        return read_each(read_with_entrant, await self._pages(request, "items", limit))

    async def follow(
        self, tournament_id: str
    ) -> AsyncGenerator[tuple[TournamentSummary, Entrant | None]]:
        """A tournament and your line in it: now, as it changes, and every few seconds."""
        request = api.WatchTournamentRequest(tournament_id=tournament_id)
        async with aclosing(self._follow(request)) as stream:
            async for message, _ in stream:
                yield read_with_entrant(message)

    async def join(self, tournament_id: str) -> None:
        await self._ask(api.JoinTournamentRequest(tournament_id=tournament_id))

    async def leave(self, tournament_id: str) -> None:
        """You forfeit any match that you are paired for."""
        await self._ask(api.LeaveTournamentRequest(tournament_id=tournament_id))

    async def add(self, tournament_id: str, *names: str) -> list[str]:
        """Adds all of these players, or none. Gives those who were in already."""
        request = api.AddEntrantsRequest(tournament_id=tournament_id, names=names)
        return list((await self._ask(request)).in_already)

    async def remove(self, tournament_id: str, name: str) -> None:
        await self._ask(api.RemoveEntrantRequest(tournament_id=tournament_id, name=name))

    async def start(
        self, tournament_id: str, *, rounds: int | None = None, finals: int | None = None
    ) -> None:
        _check_counts("BAD_TOURNAMENT", rounds, finals)
        await self._ask(
            api.StartTournamentRequest(tournament_id=tournament_id, rounds=rounds, finals=finals)
        )

    async def cancel(self, tournament_id: str) -> None:
        await self._ask(api.CancelTournamentRequest(tournament_id=tournament_id))

    async def report(
        self,
        tournament_id: str,
        winner: str,
        loser: str,
        totals: tuple[int, int] | None = None,
        *,
        both_lose: bool = False,
        round: int = 0,
    ) -> EnteredResult:
        """With no totals, it is a forfeit. With no round, it is the latest in which the two met."""
        _check_counts("BAD_RESULT", round, *totals or ())
        request = api.ReportResultRequest(
            tournament_id=tournament_id,
            request_id=new_request_id(),
            names=[winner, loser],
            totals=totals,
            both_lose=both_lose,
            round=round,
        )
        response = await self._ask(request)
        return EnteredResult(round=response.round, paired_again=response.paired_again)

    async def pair_again(self, tournament_id: str) -> None:
        """At a table, pairs the latest round afresh, as after a late arrival."""
        await self._ask(api.PairRoundAgainRequest(tournament_id=tournament_id))


def _check_counts(reason: str, *counts: int | None) -> None:
    """The server judges the rest, but these do not fit in a request."""
    for count in counts:
        if count and not 0 < count <= _LARGEST:
            raise Refused(reason, f"{count:,} is too {'small' if count < 0 else 'large'} a number.")
