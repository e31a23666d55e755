"""Tournaments, as the matchmaker describes them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from google.protobuf.timestamp_pb2 import Timestamp

from ginrummy.v1 import tournament_pb2 as api
from ginrummy_client.models.club import Player, Terms, read_player, read_terms
from ginrummy_wire.enums import word

Format = Literal["round-robin", "swiss", "knockout"]


@dataclass(frozen=True, kw_only=True)
class Entrant:
    """A player's line in the standings."""

    player: Player
    seed: int
    is_guest: bool  # They play with real cards, and have no account.
    status: Literal["in", "left", "absent", "removed"]
    rank: int
    wins: int
    losses: int
    spread: int
    tie_break: int  # Their opponents' wins in a Swiss, and wins among the tied in a round robin.
    match_id: str | None  # The match that waits for them now.


@dataclass(frozen=True, kw_only=True)
class Pairing:
    """Two players at a table, or one with a bye."""

    table: int | None
    players: tuple[Player, ...]
    is_decided: bool
    winner: Player | None
    totals: tuple[int, ...] | None  # None for a bye or a forfeit.
    match_id: str | None
    withdrawn: Player | None  # Whom a bye replaces.


@dataclass(frozen=True, kw_only=True)
class Round:
    pairings: tuple[Pairing, ...]
    knockout_of: int  # In a knockout or finals, its places: 2 for the final. Otherwise 0.


@dataclass(frozen=True, kw_only=True)
class TournamentSummary:
    id: str
    title: str
    format: Format
    status: Literal["open", "running", "finished", "cancelled"]
    organiser: Player
    terms: Terms
    at_table: bool
    planned_rounds: int  # Before any finals; 0 until the start decides.
    finals: int
    round: int  # How many have been paired.
    entrant_count: int
    takes_entries: bool
    break_seconds: int
    created: datetime
    starts: datetime | None
    next_round_time: datetime | None
    winners: tuple[Player, ...]
    note: str
    version: int

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "cancelled")


@dataclass(frozen=True, kw_only=True)
class Tournament(TournamentSummary):
    standings: tuple[Entrant, ...]  # Best first.
    rounds: tuple[Round, ...]


def read_summary(message: api.Tournament) -> TournamentSummary:
    return TournamentSummary(
        id=message.id,
        title=message.title,
        format=word(api.TournamentFormat, message.format).replace("_", "-"),
        status=word(api.TournamentStatus, message.status),
        organiser=read_player(message.organiser),
        terms=read_terms(message.terms),
        at_table=message.at_table,
        planned_rounds=message.planned_rounds,
        finals=message.finals,
        round=message.round,
        entrant_count=message.entrant_count,
        takes_entries=message.takes_entries,
        break_seconds=message.break_seconds,
        created=message.create_time.ToDatetime(UTC),
        starts=_time(message.start_time),
        next_round_time=_time(message.next_round_time),
        winners=tuple(map(read_player, message.winners)),
        note=message.note,
        version=message.version,
    )


def read_with_entrant(
    message: api.WatchTournamentResponse | api.ListTournamentsResponse.Item,
) -> tuple[TournamentSummary, Entrant | None]:
    entrant = _read_entrant(message.entrant) if message.entrant.seed else None
    return read_summary(message.tournament), entrant


def read_tournament(message: api.GetTournamentResponse) -> Tournament:
    standings = tuple(map(_read_entrant, message.standings))
    players = {each.seed: each.player for each in standings}

    def pairing(each: api.Pairing) -> Pairing:
        return Pairing(
            table=each.table or None,
            players=tuple(players[seed] for seed in each.seeds),
            is_decided=each.decided,
            winner=players.get(each.winner_seed),
            totals=tuple(each.totals) or None,
            match_id=each.match_id or None,
            withdrawn=players.get(each.withdrawn_seed),
        )

    rounds = (
        Round(pairings=tuple(map(pairing, r.pairings)), knockout_of=r.knockout_of)
        for r in message.rounds
    )
    summary = vars(read_summary(message.tournament))
    return Tournament(**summary, standings=standings, rounds=tuple(rounds))


def _read_entrant(message: api.Entrant) -> Entrant:
    return Entrant(
        player=read_player(message.player),
        seed=message.seed,
        is_guest=message.guest,
        status=word(api.EntrantStatus, message.status),
        rank=message.rank,
        wins=message.wins,
        losses=message.losses,
        spread=message.spread,
        tie_break=message.tie_break,
        match_id=message.match_id or None,
    )


def _time(time: Timestamp) -> datetime | None:
    return time.ToDatetime(UTC) if time.seconds else None
