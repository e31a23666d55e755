"""A tournament's state, as the API's messages."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count, islice

from cachetools import LRUCache

from ginrummy.v1 import tournament_pb2 as api
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.api.messages import Messages
from ginrummy_matchmaker.players.account import NAME_CHANGES, Account
from ginrummy_matchmaker.repository import Repository
from ginrummy_matchmaker.terms import public_terms
from ginrummy_matchmaker.tournaments.formats.rounds import Round
from ginrummy_matchmaker.tournaments.formats.standings import StandingsRow
from ginrummy_matchmaker.tournaments.loader import TournamentLoader
from ginrummy_matchmaker.tournaments.tournament import Tournament
from ginrummy_service.lanes import Caller, Reader, Semaphores
from ginrummy_service.store.entries import Tip
from ginrummy_wire.enums import number
from ginrummy_wire.times import write_time

_LINES_A_TURN = 100
_MOST_WINNERS = 8
_MOST_ACCOUNTS, _MOST_BYTES = 10_000, 16_000_000


class TournamentMessages:
    """A crowd can follow one large tournament, so its names and its whole message are kept."""

    def __init__(self, repository: Repository, loader: TournamentLoader) -> None:
        self._repository, self._loader, self._writing = repository, loader, Semaphores(1)
        self._name_changes, self._accounts = 0, LRUCache[str, Account](_MOST_ACCOUNTS)
        self._whole = LRUCache[str, tuple[Tip, int, bytes]](_MOST_BYTES, lambda kept: len(kept[2]))

    async def summary(
        self, tournament: Tournament, player_id: str = ""
    ) -> tuple[api.Tournament, api.Entrant | None]:
        """The tournament, and one player's line in it."""
        seed = tournament.seeds.get(player_id)
        own = [tournament.by_seed[seed].player] if seed else []
        names = await self._names([tournament.made.organiser, *_winners(tournament), *own])
        line = _entrant(names, tournament, tournament.lines[seed]) if seed else None
        return _summary(names, tournament), line

    async def whole(self, tournament_id: str, reader: Reader) -> bytes:
        """An encoded GetTournamentResponse."""
        async with self._writing.holding(tournament_id):
            tournament = await self._loader.latest(tournament_id)
            version = tournament.tip, await self._repository.store.count(NAME_CHANGES)
            kept = self._whole.get(tournament_id)
            if kept is None or kept[:2] != version:
                # All its readers wait for this, so it must not queue behind one of them.
                shared = reader._replace(caller=Caller(tournament.name))
                kept = self._whole[tournament_id] = *version, await self._encode(tournament, shared)
            return kept[2]

    async def _encode(self, tournament: Tournament, reader: Reader) -> bytes:
        """Encoded messages merge when they are joined, so each turn makes a part."""
        summary, _ = await self.summary(tournament)
        parts = [api.GetTournamentResponse(tournament=summary).SerializeToString()]
        lines = await reader.compute(lambda: list(tournament.lines.values()))
        for start in range(0, len(lines), _LINES_A_TURN):
            some = lines[start : start + _LINES_A_TURN]
            names = partial(self._names, [tournament.by_seed[each.seed].player for each in some])
            parts.append(await reader.turn(names, partial(_encode_lines, tournament, some)))
        parts += [await reader.compute(partial(_encode_round, each)) for each in tournament.rounds]
        return b"".join(parts)

    async def _names(self, players: Sequence[stored.Player]) -> Messages:
        if (changes := await self._repository.store.count(NAME_CHANGES)) != self._name_changes:
            self._name_changes, self._accounts = changes, LRUCache(_MOST_ACCOUNTS)
        kept, ids = self._accounts, [each.id for each in players if each.kind in ("person", "bot")]
        found = {each: kept[each] for each in ids if each in kept}
        for account in await self._repository.load_readable(Account, [*{*ids} - found.keys()]):
            found[account.id] = kept[account.id] = account
        return Messages(found)


def _summary(names: Messages, tournament: Tournament) -> api.Tournament:
    made, starts_ms, next_ms = tournament.made, tournament.starts_ms, tournament.next_round_ms
    return api.Tournament(
        id=tournament.id,
        title=made.title,
        format=number(api.TournamentFormat, made.format),
        status=number(api.TournamentStatus, tournament.status),
        organiser=names.player(made.organiser),
        terms=public_terms(made.terms),
        at_table=made.at_table,
        planned_rounds=tournament.planned,
        finals=tournament.finals,
        round=len(tournament.rounds),
        entrant_count=len(tournament.entrants),
        takes_entries=tournament.takes_entries,
        break_seconds=made.break_seconds,
        create_time=write_time(tournament.time_ms),
        start_time=write_time(starts_ms) if starts_ms else None,
        next_round_time=write_time(next_ms) if next_ms else None,
        winners=map(names.player, _winners(tournament)),
        note=_note(tournament),
        version=tournament.tip.version,
    )


def _winners(tournament: Tournament) -> Iterable[stored.Player]:
    if tournament.status != "finished":
        return []
    leaders = islice(tournament.lines.values(), _MOST_WINNERS)
    return [
        tournament.by_seed[each.seed].player for each in leaders if each.rank == 1 and each.wins
    ]


def _note(tournament: Tournament) -> str:
    if tournament.status == "open" and tournament.why_not_started:
        return f"It could not start on time. {tournament.why_not_started}"
    played = sum(not each.knockout_of for each in tournament.rounds)
    has_gone_on = tournament.status == "finished" or played < len(tournament.rounds)
    if tournament.made.format == "swiss" and played < tournament.planned and has_gone_on:
        return f"After withdrawals, round {played + 1} could not be paired."
    return ""


def _entrant(names: Messages, tournament: Tournament, line: StandingsRow) -> api.Entrant:
    player, status = tournament.by_seed[line.seed]
    return api.Entrant(
        player=names.player(player),
        guest=player.kind == "guest",
        status=number(api.EntrantStatus, status),
        match_id=tournament.match_ids.get(line.seed, ""),
        **line._asdict(),
    )


def _encode_lines(tournament: Tournament, lines: Sequence[StandingsRow], names: Messages) -> bytes:
    standings = [_entrant(names, tournament, each) for each in lines]
    return api.GetTournamentResponse(standings=standings).SerializeToString()


def _encode_round(paired: Round) -> bytes:
    response = api.GetTournamentResponse()
    pairings = response.rounds.add(knockout_of=paired.knockout_of).pairings
    tables = count(1)
    for each in paired.pairings:
        pairings.add(
            slot=each.slot,
            table=next(tables) if len(each.seeds) == 2 else 0,
            seeds=each.seeds,
            decided=each.is_decided,
            winner_seed=each.winner,
            totals=each.totals,
            match_id=each.match_id,
            withdrawn_seed=each.withdrawn,
        )
    return response.SerializeToString()
