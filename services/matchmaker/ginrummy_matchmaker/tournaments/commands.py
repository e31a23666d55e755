"""What players and organisers can do to a tournament."""

import contextlib
from collections.abc import Sequence

from grpc import StatusCode

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.ids import MATCH_LENGTH, id_from, request_key
from ginrummy_matchmaker.organising.acts import log_act
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.accounts import Accounts
from ginrummy_matchmaker.repository import Repository, Transaction
from ginrummy_matchmaker.tickets.capacity import Capacity
from ginrummy_matchmaker.tournaments import entries, results
from ginrummy_matchmaker.tournaments.naming import entrant_id, guest_id, not_entered, players_to_add
from ginrummy_matchmaker.tournaments.runner import Change, TournamentRunner, applied
from ginrummy_matchmaker.tournaments.setup import check_length, check_start_time
from ginrummy_matchmaker.tournaments.tournament import (
    CURRENT,
    Tournament,
    ending,
    entered_index,
    organising_index,
)
from ginrummy_rules.errors import quoted
from ginrummy_service.limits import RateLimiter
from ginrummy_service.refusals import Refusal, forbidden, invalid, not_now, over_limit
from ginrummy_service.store.errors import Damaged

# Each change is stored for good, and read again by every replica.
JOINS_AN_HOUR = 600
MOST_CHANGES = 100_000  # Players may use half.


class Tournaments:
    def __init__(
        self,
        repository: Repository,
        accounts: Accounts,
        capacity: Capacity,
        runner: TournamentRunner,
    ) -> None:
        self._repository, self._accounts = repository, accounts
        self._capacity, self._runner = capacity, runner
        self._joins = RateLimiter(JOINS_AN_HOUR, 3600)

    async def create(self, by: Account, request_id: str, made: stored.TournamentMade) -> Tournament:
        tournament_id = id_from(request_key(by.salt + b"tournament", request_id), MATCH_LENGTH)

        async def work(transaction: Transaction) -> Tournament:
            tournament = await self._runner.loader.latest(tournament_id)
            if tournament.exists and tournament.made != made:
                raise invalid("BAD_REQUEST", "That request id was used for another tournament.")
            if tournament.exists:
                return tournament
            check_start_time(made, transaction.time_ms)
            transaction.needs.append(await self._capacity.for_tournament(organising_index(by.id)))
            return transaction.add(tournament, stored.Entry(tournament_made=made))

        return await self._repository.atomically(by.id, work)

    async def join(self, by: Account, tournament_id: str) -> None:
        async def change(transaction: Transaction, tournament: Tournament) -> Tournament:
            entered, name = entries.enter(tournament, [by.player]), by.player.name
            if by.id in tournament.removed:
                raise forbidden(
                    "ENTRANT_REMOVED", "The organiser has removed you; only they can add you."
                )
            if entered and tournament.tip.version > MOST_CHANGES // 2:
                raise over_limit(
                    "TOO_MANY_CHANGES", "That tournament has changed too often to take you."
                )
            if entered and guest_id(name) in tournament.entrants:
                raise Refusal(
                    StatusCode.ALREADY_EXISTS,
                    "NAME_TAKEN",
                    f"{quoted(name)} is in already, as a guest.",
                )
            return applied(transaction, tournament, entered)

        if not self._joins.try_take(by.id):
            raise over_limit("TOO_MANY_JOINS", f"You can join {JOINS_AN_HOUR} times an hour.")
        await self._runner.change(tournament_id, by.id, change)

    async def leave(self, by: Account, tournament_id: str) -> None:
        async def change(transaction: Transaction, tournament: Tournament) -> Tournament:
            # Leaving can end the tournament, and a retry must then still succeed.
            if not entries.is_in(tournament, by.id) and tournament.is_over:
                return tournament
            return applied(transaction, tournament, entries.withdraw(tournament, by.id, "left"))

        await self._runner.change(tournament_id, by.id, change)

    async def add(self, by: Account, tournament_id: str, names: Sequence[str]) -> list[str]:
        """Gives the names of those who were in already."""
        in_already: list[str] = []

        async def change(transaction: Transaction, tournament: Tournament) -> Tournament:
            players = await players_to_add(self._accounts, tournament, names)
            if not tournament.made.at_table:
                await self._require_room(
                    [each for each in players if each.id not in tournament.entrants]
                )
            in_already[:] = [each.name for each in players if entries.is_in(tournament, each.id)]
            return applied(transaction, tournament, entries.enter(tournament, players))

        await self._as_organiser(by, tournament_id, change)
        return in_already

    async def remove(self, by: Account, tournament_id: str, name: str) -> None:
        async def change(transaction: Transaction, tournament: Tournament) -> Tournament:
            player_id = await entrant_id(self._accounts, tournament, name)
            if player_id in tournament.removed:
                return tournament
            return applied(
                transaction, tournament, entries.withdraw(tournament, player_id, "removed")
            )

        await self._as_organiser(by, tournament_id, change)

    async def start(
        self, by: Account, tournament_id: str, rounds: int | None, finals: int | None
    ) -> None:
        async def change(transaction: Transaction, tournament: Tournament) -> Tournament:
            entries.require_not_over(tournament)
            if tournament.status == "running":
                return tournament
            chosen = tournament.finals if finals is None else finals
            check_length(tournament.made.format, rounds, chosen)
            return await self._runner.start(
                transaction, tournament, rounds or tournament.planned, chosen
            )

        await self._as_organiser(by, tournament_id, change)

    async def cancel(self, by: Account, tournament_id: str) -> None:
        """A club's organiser can also cancel one that has finished, to take it out of profiles."""

        async def change(transaction: Transaction, tournament: Tournament) -> Tournament:
            if tournament.status == "cancelled":
                return tournament
            if is_ruling:
                log_act(
                    transaction,
                    by,
                    "tournament_cancelled",
                    [tournament.made.organiser],
                    detail=tournament.id,
                )
            else:
                entries.require_not_over(tournament)
            return transaction.add(tournament, ending(cancelled=True))

        found = await self._runner.loader.latest(tournament_id)
        is_ruling = by.is_organiser and (found.is_over or by.id != found.made.organiser.id)
        if is_ruling:
            await self._runner.change(tournament_id, by.id, change)
        else:
            await self._as_organiser(by, tournament_id, change)

    async def report(
        self, by: Account, tournament_id: str, report: results.ReportedResult
    ) -> tuple[int, bool]:
        """Gives the result's round, and whether the pairings after it have changed."""
        number, paired_before = 0, list[tuple[int, ...]]()

        async def change(transaction: Transaction, tournament: Tournament) -> Tournament:
            nonlocal number, paired_before
            results.check_report(tournament, report)
            seeds = [await self._seed_of(tournament, name) for name in report.names]
            number, old = results.find_pairing(tournament, seeds, report)
            paired_before = _paired_after(tournament, number)
            after = applied(transaction, tournament, results.set_result(tournament, seeds, report))
            if after is tournament:
                return tournament
            return applied(transaction, after, results.mend_bracket(after, number, old.slot))

        await self._as_organiser(by, tournament_id, change)
        paired_now = _paired_after(await self._runner.loader.latest(tournament_id), number)
        return number, bool(paired_before) and paired_now != paired_before

    async def pair_again(self, by: Account, tournament_id: str) -> None:
        async def change(transaction: Transaction, tournament: Tournament) -> Tournament:
            dropped = applied(transaction, tournament, results.pair_again(tournament))
            after = await self._runner.pair(transaction, dropped)
            if [r.knockout_of for r in after.rounds] != [r.knockout_of for r in tournament.rounds]:
                raise not_now("NOT_PAIRED", "Those who are in now cannot be paired for that round.")
            return after

        await self._as_organiser(by, tournament_id, change)

    async def withdraw_everywhere(self, account: Account) -> None:
        """For an account that is banned or closed. What could not go on without it is cancelled."""
        current, entered = (
            await self._listed(CURRENT),
            await self._listed(entered_index(account.id)),
        )
        for tournament_id in current & entered:
            with contextlib.suppress(Damaged, Refusal):
                await self.leave(account, tournament_id)
        for tournament_id in await self._listed(organising_index(account.id)):
            with contextlib.suppress(Damaged, Refusal):
                tournament = await self._runner.loader.latest(tournament_id)
                if tournament.status == "open" or tournament.made.at_table:
                    await self.cancel(account, tournament_id)

    async def _as_organiser(self, by: Account, tournament_id: str, change: Change) -> None:
        async def checked(transaction: Transaction, tournament: Tournament) -> Tournament:
            if by.id != tournament.made.organiser.id:
                raise forbidden("NOT_YOURS", "Only that tournament's organiser can do that.")
            after = await change(transaction, tournament)
            own_match = tournament.match_ids.get(tournament.seeds.get(by.id, 0))
            if tournament.made.terms.rated and own_match in after.overruled:
                why = "That would abort your own rated match; finish it, or resign, first."
                raise not_now("MATCH_NOT_OVER", why)
            if after.tip.version > MOST_CHANGES and not after.is_over:
                raise over_limit(
                    "TOO_MANY_CHANGES", f"A tournament can change {MOST_CHANGES:,} times."
                )
            return after

        await self._runner.change(tournament_id, by.id, checked)

    async def _require_room(self, players: Sequence[stored.Player]) -> None:
        """Nobody is asked before being added, so it must not use up their limit of matches."""
        current, most = await self._listed(CURRENT), self._capacity.most_tournaments_added_to
        for each in players if len(current) > most else ():
            if len(current & await self._listed(entered_index(each.id))) >= most:
                why = f"{quoted(each.name)} is in {most} tournaments, so they must join this one."
                raise over_limit("TOO_MANY_TOURNAMENTS", why)

    async def _seed_of(self, tournament: Tournament, name: str) -> int:
        if seed := tournament.seeds.get(await entrant_id(self._accounts, tournament, name)):
            return seed
        raise not_entered(name)

    async def _listed(self, index: str) -> set[str]:
        return {member.split()[1] for member in await self._repository.store.all_members(index)}


def _paired_after(tournament: Tournament, number: int) -> list[tuple[int, ...]]:
    return [p.seeds for each in tournament.rounds[number : number + 1] for p in each.pairings]
