"""Moving tournaments on: counting results, pairing rounds and seating matches.

What is pending follows from a tournament's state, and each step is one conditional write to its
stream. So any replica can do it, and it happens once.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial, reduce

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.matches.engine_client import EngineClient
from ginrummy_matchmaker.matches.match import LIVE, Match
from ginrummy_matchmaker.matches.match_runner import MatchRunner
from ginrummy_matchmaker.players.standings import Standing
from ginrummy_matchmaker.repository import AT_ONCE, Repository, Transaction
from ginrummy_matchmaker.tickets.lobby import Lobby
from ginrummy_matchmaker.tournaments.formats.rounds import Progress, Round
from ginrummy_matchmaker.tournaments.formats.schedule import next_round
from ginrummy_matchmaker.tournaments.loader import TournamentLoader
from ginrummy_matchmaker.tournaments.results import Ended, count_matches
from ginrummy_matchmaker.tournaments.setup import starting
from ginrummy_matchmaker.tournaments.tournament import (
    DUE,
    Tournament,
    changing,
    ending,
    pairing_round,
)
from ginrummy_rules import Sheet
from ginrummy_rules.seats import SEATS
from ginrummy_service.lanes import Semaphores, give_way
from ginrummy_service.refusals import Refusal
from ginrummy_service.store.errors import Damaged

Change = Callable[[Transaction, Tournament], Awaitable[Tournament]]

MATCHES_A_WRITE = 8
_LARGE_SWISS = 32


def applied(
    transaction: Transaction, tournament: Tournament, entries: Iterable[stored.Entry]
) -> Tournament:
    return reduce(transaction.add, entries, tournament)


class TournamentRunner:
    def __init__(
        self, repository: Repository, lobby: Lobby, engine: EngineClient, matches: MatchRunner
    ) -> None:
        self._repository, self._lobby = repository, lobby
        self._engine, self._matches = engine, matches
        self.loader = TournamentLoader(repository.store)
        # Without it, a crowd that joins at once would spend its time on conflicts.
        self._writing = Semaphores(1)
        self._pairing = asyncio.Lock()

    async def sweep(self) -> None:
        store = self._repository.store
        async for members in store.every_member(DUE, before=f"{store.now() + 1:014}"):
            for start in range(0, len(members), AT_ONCE):
                ids = [member.split()[1] for member in members[start : start + AT_ONCE]]
                await asyncio.gather(*map(self.advance, ids))

    async def advance(self, tournament_id: str) -> None:
        """Does what is pending. What cannot be done now is left to a later sweep."""
        with contextlib.suppress(Damaged, Refusal):
            while await self._step(tournament_id, "", _nothing):
                pass

    async def change(self, tournament_id: str, actor: str, change: Change) -> None:
        """Stores a change together with what follows from it, or raises its refusal."""
        await self._step(tournament_id, actor, change)
        await self.advance(tournament_id)

    async def start(
        self, transaction: Transaction, tournament: Tournament, rounds: int, finals: int
    ) -> Tournament:
        rated = await self._rated([each.player for each in tournament.entrants.values()])
        return transaction.add(tournament, starting(tournament, rated, rounds, finals))

    async def _step(self, tournament_id: str, actor: str, change: Change) -> bool:
        """Says whether there may be more to do."""

        async def work(transaction: Transaction) -> tuple[Tournament, list[Match], bool]:
            before = await self.loader.latest(tournament_id)
            tournament = await change(transaction, await self._count(transaction, before))
            tournament = await self.pair(
                transaction, await self._start_if_due(transaction, tournament)
            )
            tournament, seated = await self._seat(transaction, tournament)
            return tournament, seated, tournament is not before

        async with self._writing.holding(tournament_id):
            tournament, seated, has_changed = await self._repository.atomically(actor, work)
        # The time for turning up runs from when the game exists.
        with contextlib.suppress(Refusal):
            await asyncio.gather(*map(self._engine.create_game, seated))
            has_changed |= await self._halt_overruled(tournament)
        listened_to = self._repository.store.notifier.channels
        if any(channel in listened_to for match in seated for channel in match.wakes()):
            await give_way()  # To those just seated, or everyone's calls would queue behind theirs.
        return has_changed

    async def _count(self, transaction: Transaction, tournament: Tournament) -> Tournament:
        if not (times := tournament.open_matches.values()):
            return tournament
        made_between = f"{min(times):014}", f"{max(times) + 1:014}"
        members = await self._repository.store.all_members(LIVE, *made_between)
        live = {member.split()[1] for member in members}
        # One that is damaged stays listed, and must not outlast the organiser's ruling on it.
        ids = [*tournament.open_matches.keys() - live, *sorted(tournament.overruled & live)]
        found = await asyncio.gather(*map(self._ended, ids[:MATCHES_A_WRITE]))
        ended = [each for each in found if each]
        return applied(transaction, tournament, count_matches(tournament, ended) if ended else ())

    async def _ended(self, match_id: str) -> Ended | None:
        match = await self._repository.load_unless_lost(Match, match_id)
        if match is None:
            return Ended(match_id, Sheet("aborted", ()))
        if match.sheet.status != "aborted":
            return Ended(match_id, match.sheet) if match.is_over else None
        left_by = (await self._engine.results([match])).left_by
        return Ended(match_id, match.sheet, left_by.get(match.game_ids[-1], ()))

    async def _start_if_due(self, transaction: Transaction, tournament: Tournament) -> Tournament:
        if tournament.status != "open" or not 0 < tournament.starts_ms <= transaction.time_ms:
            return tournament
        try:
            return await self.start(transaction, tournament, tournament.planned, tournament.finals)
        except Refusal as refusal:
            missed = stored.StartMissed(why=refusal.message)
            return transaction.add(tournament, stored.Entry(start_missed=missed))

    async def pair(self, transaction: Transaction, tournament: Tournament) -> Tournament:
        """Adds the next round, or the end, if it is due."""
        while (due_ms := tournament.next_round_ms) is not None and due_ms <= transaction.time_ms:
            paired = await self._next_round(tournament.progress)
            entry = pairing_round(paired) if paired else ending(cancelled=False)
            tournament = transaction.add(tournament, entry)
        return tournament

    async def _next_round(self, progress: Progress) -> Round | None:
        if progress.format != "swiss" or progress.is_at_last_round:
            return next_round(progress)
        if progress.players <= _LARGE_SWISS:
            return await asyncio.to_thread(next_round, progress)
        from ginrummy_bots.process_pool import run_all  # Solo play need not load it.

        # The matching holds the GIL, so in a thread it would still stop every game.
        async with self._pairing:
            return (await asyncio.to_thread(run_all, [partial(next_round, progress)], 1))[0]

    async def _seat(
        self, transaction: Transaction, tournament: Tournament
    ) -> tuple[Tournament, list[Match]]:
        unseated = [each for each in tournament.waiting if not each.match_id][:MATCHES_A_WRITE]
        if tournament.made.at_table or tournament.overruled or not unseated:
            return tournament, []
        players = [tournament.by_seed[seed].player for each in unseated for seed in each.seeds]
        rated, matches, seated = await self._rated(players), [], []
        for pairing, *pair in zip(unseated, rated[::2], rated[1::2], strict=True):
            terms = stored.Terms()
            terms.CopyFrom(tournament.made.terms)
            terms.rated &= all(each.kind != "house_bot" for each in pair)
            matches.append(self._lobby.add_match(transaction, pair, terms, tournament.id))
            seated.append(pairing._replace(match_id=matches[-1].id))
        return transaction.add(tournament, changing(len(tournament.rounds), seated)), matches

    async def _halt_overruled(self, tournament: Tournament) -> bool:
        """Aborts them, unless a player has left, who must not escape a rated loss that way."""
        ids = sorted(tournament.overruled)[:MATCHES_A_WRITE]
        matches = await self._repository.load_readable(Match, ids)
        for match in matches:
            statuses = [tournament.entrants[each.id].status for each in match.made.players]
            left = [seat for seat, status in zip(SEATS, statuses, strict=True) if status == "left"]
            await self._matches.halt(match, next(iter(left), None))
        return bool(matches)

    async def _rated(self, players: Sequence[stored.Player]) -> list[stored.Player]:
        ids = [each.id for each in players]
        found = {each.id: each for each in await self._repository.load_readable(Standing, ids)}
        return [
            each if each.kind == "guest" else found.get(each.id, Standing("")).rated(each)
            for each in players
        ]


async def _nothing(_: Transaction, tournament: Tournament) -> Tournament:
    return tournament
