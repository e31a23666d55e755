"""A tournament, as its stream tells it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from ginrummy.v1.tournament_pb2 import EntrantStatus, TournamentFormat
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.repository import Stream, index
from ginrummy_matchmaker.terms import are_known, level_for
from ginrummy_matchmaker.tournaments.formats.rounds import Pairing, Progress, Round
from ginrummy_matchmaker.tournaments.formats.standings import StandingsRow, standings
from ginrummy_service.store.entries import Listing
from ginrummy_wire.enums import is_known

CURRENT, PAST, DUE = (index(f"tournaments-{each}") for each in ("current", "past", "due"))


def entered_index(player_id: str) -> str:
    return index("tournaments-entered", player_id)


def organising_index(player_id: str) -> str:
    """Those that are not over."""
    return index("tournaments-organising", player_id)


def channel_of(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


class Entrant(NamedTuple):
    player: stored.Player
    status: str = "in"


@dataclass(frozen=True)
class Tournament(Stream):
    KIND = "tournament"

    made: stored.TournamentMade = field(default_factory=stored.TournamentMade)
    time_ms: int = 0
    status: str = "open"
    starts_ms: int = 0
    why_not_started: str = ""
    planned: int = 0  # The rounds before any finals.
    finals: int = 0
    entrants: Mapping[str, Entrant] = field(default_factory=dict)  # By id, in the order of seeds.
    removed: frozenset[str] = frozenset()
    rounds: tuple[Round, ...] = ()
    results_ms: int = 0  # When the rounds last changed.
    open_matches: Mapping[str, int] = field(default_factory=dict)  # When each was made.

    def after(self, entry: stored.Entry) -> Self | None:
        made, time_ms = entry.tournament_made, entry.time_ms
        match entry.WhichOneof("event"):
            case "tournament_made" if is_known(TournamentFormat, made.format) and are_known(
                made.terms
            ):
                opened = replace(self, made=made, time_ms=time_ms, starts_ms=made.starts_ms)
                return replace(opened, planned=made.rounds, finals=made.finals)
            case "entered":
                return self._entered(entry.entered)
            case "withdrew" if is_known(EntrantStatus, entry.withdrew.status):
                return self._withdrew(entry.withdrew)
            case "start_missed":
                return replace(self, starts_ms=0, why_not_started=entry.start_missed.why)
            case "tournament_started":
                event = entry.tournament_started
                entrants = {each.id: Entrant(each) for each in event.players}
                started = replace(self, status="running", starts_ms=time_ms, entrants=entrants)
                return replace(started, planned=event.rounds, finals=event.finals)
            case "round_paired":
                pairings = tuple(map(_read_pairing, entry.round_paired.pairings))
                paired = Round(pairings, entry.round_paired.knockout_of)
                return replace(self, rounds=(*self.rounds, paired), results_ms=time_ms)
            case "rounds_dropped":
                kept = self.rounds[: entry.rounds_dropped.kept]
                return replace(self, status="running", rounds=kept)
            case "pairings_changed":
                return self._changed(entry.pairings_changed, time_ms)
            case "tournament_ended":
                cancelled = entry.tournament_ended.cancelled
                return replace(self, status="cancelled" if cancelled else "finished")
        return None

    def _entered(self, event: stored.Entered) -> Self:
        entrants = dict(self.entrants)
        for player in event.players:
            entrants[player.id] = entrants.get(player.id, Entrant(player))._replace(status="in")
        removed = self.removed - {each.id for each in event.players}
        return replace(self, entrants=entrants, removed=removed)

    def _withdrew(self, event: stored.Withdrew) -> Self:
        entrants, player_id = dict(self.entrants), event.player_id
        if self.status == "open":
            del entrants[player_id]
        else:
            entrants[player_id] = entrants[player_id]._replace(status=event.status)
        removed = self.removed | {player_id} if event.status == "removed" else self.removed
        return replace(self, entrants=entrants, removed=removed)

    def _changed(self, event: stored.PairingsChanged, time_ms: int) -> Self:
        rounds, pairings = list(self.rounds), list(map(_read_pairing, event.pairings))
        rounds[event.round - 1] = rounds[event.round - 1].changed(pairings)
        seated = {p.match_id: time_ms for p in pairings if p.match_id and not p.is_decided}
        open_matches = {**seated, **self.open_matches}
        for match_id in event.ended_match_ids:
            del open_matches[match_id]
        return replace(self, rounds=tuple(rounds), results_ms=time_ms, open_matches=open_matches)

    @property
    def level(self) -> int:
        return level_for(self.made.terms)

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @cached_property
    def by_seed(self) -> Mapping[int, Entrant]:
        return dict(enumerate(self.entrants.values(), 1))

    @cached_property
    def seeds(self) -> Mapping[str, int]:
        return {player_id: seed for seed, player_id in enumerate(self.entrants, 1)}

    @cached_property
    def progress(self) -> Progress:
        active = frozenset(seed for seed, each in self.by_seed.items() if each.status == "in")
        count = len(self.entrants)
        return Progress(self.made.format, count, self.planned, self.finals, active, self.rounds)

    @cached_property
    def lines(self) -> Mapping[int, StandingsRow]:
        """The standings by seed, best first."""
        return {line.seed: line for line in standings(self.progress)}

    @cached_property
    def waiting(self) -> list[Pairing]:
        """The pairings that have no result yet."""
        pairings = self.rounds[-1].pairings if self.status == "running" and self.rounds else ()
        return [each for each in pairings if not each.is_decided]

    @cached_property
    def match_ids(self) -> Mapping[int, str]:
        """The match that waits for each seed."""
        return {seed: each.match_id for each in self.waiting for seed in each.seeds}

    @property
    def overruled(self) -> set[str]:
        """The open matches whose results would no longer count."""
        return self.open_matches.keys() - self.match_ids.values()

    @property
    def takes_entries(self) -> bool:
        is_early = self.made.format == "swiss" and len(self.rounds) <= self.planned // 2
        has_finals = bool(self.rounds and self.rounds[-1].knockout_of)
        return self.status == "open" or (self.status == "running" and is_early and not has_finals)

    @property
    def next_round_ms(self) -> int | None:
        """When the next round, or the end, is due. None until all of this one is over."""
        if self.status != "running" or self.open_matches or self.waiting:
            return None
        if self.made.at_table or not self.rounds or self.progress.is_at_last_round:
            return 0
        return self.results_ms + 1000 * self.made.break_seconds

    def listings(self) -> set[Listing]:
        if not self.exists:
            return set()
        indexes = [PAST] if self.is_over else [CURRENT, organising_index(self.made.organiser.id)]
        if self.status != "cancelled":
            indexes += [
                entered_index(player_id)
                for player_id, each in self.entrants.items()
                if each.player.kind in ("person", "bot")
            ]
        dated = f"{self.time_ms:014} {self.id}"
        listings = {Listing(each, dated) for each in indexes}
        if (due_ms := self._due_ms()) is not None:
            listings.add(Listing(DUE, f"{due_ms:014} {self.id}"))
        return listings

    def _due_ms(self) -> int | None:
        """From when the matchmaker must look at it."""
        if self.status == "open":
            return self.starts_ms or None
        is_playing = self.open_matches or (self.waiting and not self.made.at_table)
        return 0 if is_playing else self.next_round_ms

    def wakes(self) -> set[str]:
        return {channel_of(self.id)}


def pairing_round(paired: Round) -> stored.Entry:
    pairings = map(_write_pairing, paired.pairings)
    event = stored.RoundPaired(pairings=pairings, knockout_of=paired.knockout_of)
    return stored.Entry(round_paired=event)


def changing(number: int, pairings: Iterable[Pairing], ended: Iterable[str] = ()) -> stored.Entry:
    event = stored.PairingsChanged(
        round=number, pairings=map(_write_pairing, pairings), ended_match_ids=ended
    )
    return stored.Entry(pairings_changed=event)


def entering(*players: stored.Player) -> stored.Entry:
    return stored.Entry(entered=stored.Entered(players=players))


def withdrawing(player_id: str, status: str) -> stored.Entry:
    return stored.Entry(withdrew=stored.Withdrew(player_id=player_id, status=status))


def keeping_rounds(count: int) -> stored.Entry:
    return stored.Entry(rounds_dropped=stored.RoundsDropped(kept=count))


def ending(cancelled: bool) -> stored.Entry:
    return stored.Entry(tournament_ended=stored.TournamentEnded(cancelled=cancelled))


def _write_pairing(pairing: Pairing) -> stored.Pairing:
    return stored.Pairing(**pairing._asdict())


def _read_pairing(kept: stored.Pairing) -> Pairing:
    return Pairing(
        kept.slot,
        tuple(kept.seeds),
        kept.is_decided,
        kept.winner,
        tuple(kept.totals),
        kept.withdrawn,
        kept.match_id,
        tuple(kept.reports),
    )
