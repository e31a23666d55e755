"""Checking a finished game's deals, trusting nothing that the server says afterwards."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

from ginrummy_client.commitments import SavedJoin, saved_join, write_join
from ginrummy_client.models.club import Match
from ginrummy_client.models.news import DealCheck, Update
from ginrummy_rules.errors import quoted
from ginrummy_rules.events import Created, Event, Revealed
from ginrummy_rules.play.game import Game, evolve, result_of
from ginrummy_rules.play.projection import project
from ginrummy_rules.play.verification import verify_game
from ginrummy_rules.record import Record
from ginrummy_rules.scoring.settlement import settle_game
from ginrummy_rules.seats import SEATS, Pair, Seat, other
from ginrummy_wire.bot_levels import LEVELS
from ginrummy_wire.enums import UNKNOWN
from ginrummy_wire.names import game_id_of, match_id_of

_RESTARTED = "But the server began this game twice, so it could have turned down the first packs."
_NOT_JOINED_HERE = "But this machine added nothing to the shuffle, so that proves little."
_NEWER = "It holds something that this version does not know, so this needs a newer ginrummy."


class GameEvents(NamedTuple):
    by_version: Mapping[int, tuple[Event, ...]]
    has_unknown: bool  # Whether a newer server put in something that was skipped.

    @property
    def in_order(self) -> tuple[Event, ...]:
        return tuple(event for events in self.by_version.values() for event in events)


def check_deals(
    match: Match, number: int, events: tuple[Event, ...], deals_only: bool = False
) -> DealCheck:
    """Checks a game against its secret, its match, and any join saved on this machine."""
    game_id = match.game_ids[number - 1]
    houses = [seat for seat in SEATS if match.players.of(seat).kind == "house_bot"]
    check = _against_saved_joins(game_id, number, events, houses, deals_only)
    created = events[0] if events else None
    if check.fault or not isinstance(created, Created):
        return check
    # The id goes into the shuffle, so a server that could choose it late could choose the deal.
    if (created.game_id, created.rules) != (game_id, match.terms.rules):
        return replace(check, hands=0, fault="The game's id or rules are not those of the match.")
    if not any(isinstance(event, Revealed) for event in events):
        fault = "The game is over, but the server has not revealed its secret."
        return replace(check, hands=0, fault=fault)
    return check


def needs_upgrade(match: Match, number: int, events: GameEvents) -> bool:
    """Whether a game is fairly dealt, but its play makes no sense without what was skipped."""
    return (
        events.has_unknown
        and verify_game(events.in_order).fault is not None
        and check_deals(match, number, events.in_order, deals_only=True).fault is None
    )


def check_recorded_deals(record: Record, number: int) -> DealCheck:
    """Checks a record's game against its secret, its match, and any join saved here for its id."""
    events = record.games[number - 1]
    created, first = events[0], record.games[0][0]
    assert isinstance(created, Created) and isinstance(first, Created)
    if not created.commitment:
        return _against_saved_joins("", number, events, [])
    # Nobody can register a house bot's name.
    houses = [seat for seat in SEATS if record.bots.of(seat) and record.players.of(seat) in LEVELS]
    check = _against_saved_joins(created.game_id, number, events, houses)
    due = game_id_of(record.id or match_id_of(first.game_id), number)
    if check.fault or created.game_id.lower() == due.lower():
        return check
    fault = f"The game's id is {quoted(created.game_id)}, but its match gives {quoted(due)}."
    return replace(check, hands=0, fault=fault)


def _against_saved_joins(
    game_id: str,
    number: int,
    events: tuple[Event, ...],
    houses: list[Seat],
    deals_only: bool = False,
) -> DealCheck:
    joins = Pair(*(saved_join(game_id, seat) for seat in SEATS))
    saved = joins.first or joins.second
    given = Pair(*(_due_from(seat, seat in houses, joins) for seat in SEATS))
    hands, fault = verify_game(events, saved.commitment if saved else None, given, deals_only)
    fault = fault or next((each.fault for each in joins if each and each.fault), None)
    doubt = _RESTARTED if saved and saved.restarted else None
    return DealCheck(number, 0 if fault else hands, fault, saved is not None, doubt)


def _due_from(seat: Seat, is_house: bool, joins: Pair[SavedJoin | None]) -> bytes | None:
    """A seat's contribution, if known. A house bot gives none, or the house would choose last."""
    own, opponents = joins.of(seat), joins.of(other(seat))
    if own:
        return own.contribution
    return b"" if is_house or (opponents and opponents.against_house) else None


@dataclass
class GameVerifier:
    """Sees one game as it is played, and holds the server to that when the game is opened."""

    match: Match  # As it stood before the game ended.
    seat: Seat | None
    is_new: bool  # This client was there when the game was made, so the seat is its to take.
    shown: list[Update] = field(default_factory=list)

    def check(self, events: GameEvents, settled: Match) -> DealCheck:
        check = self._check(events, settled)
        if not (check.fault and self._has_met_unknown(events, settled)):
            return check
        # What was skipped may explain a difference in the play, but not one in the cards dealt.
        deals = check_deals(self.match, check.game, events.in_order, deals_only=True)
        return deals if deals.fault else replace(deals, hands=0, doubt=_NEWER, needs_upgrade=True)

    def _check(self, events: GameEvents, settled: Match) -> DealCheck:
        number, game_id = len(self.match.game_ids), self.match.game_ids[-1]
        check = check_deals(self.match, number, events.in_order)
        if check.fault:
            return check
        saved = saved_join(game_id, self.seat) if self.seat else None
        fault = self._difference(events, settled)
        if self.seat and not saved and check.hands:
            check = replace(check, doubt=_NOT_JOINED_HERE)
            if self.is_new:
                fault = (
                    "Unless you joined from another machine, the server chose your contribution."
                )
        if fault and self.seat and saved and not self._has_met_unknown(events, settled):
            write_join(game_id, self.seat, saved._replace(fault=fault))
        return replace(check, hands=0, fault=fault) if fault else check

    def _has_met_unknown(self, events: GameEvents, settled: Match) -> bool:
        bonuses = [bonus.kind for game in settled.sheet.games for bonus in game.bonuses]
        phases = [update.view.phase for update in self.shown]
        return events.has_unknown or UNKNOWN in (*bonuses, *phases)

    def _difference(self, revealed: GameEvents, settled: Match) -> str | None:
        created = revealed.in_order[0]
        assert isinstance(created, Created)
        game, due = Game.opened(created), {}
        for version, events in revealed.by_version.items():
            game = reduce(evolve, events, game)
            due[version] = tuple(project(each, self.seat) for each in events), game.view(self.seat)
        for update in self.shown:
            if due.get(update.version) != (update.events, update.view):
                where = f"at step {update.version}"
                return f"The cards shown during play differ from the revealed game, {where}."
        number, sheet = len(self.match.game_ids), settle_game(created.rules, result_of(game.table))
        if settled.sheet.games[number - 1 : number] != (sheet,):
            return "The score sheet is not the one that the revealed game gives."
        return None
