"""Checking a finished game's deals, trusting nothing that the server says afterwards."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from ginrummy_client.commitments import Pledge, keep, pledge_for
from ginrummy_client.models import Match
from ginrummy_client.news import DealCheck, Update
from ginrummy_rules.events import Created, Event, Revealed
from ginrummy_rules.play.game import Game, evolve, result_of
from ginrummy_rules.play.projection import project
from ginrummy_rules.play.verification import verify_game
from ginrummy_rules.scoring.settlement import settle_game
from ginrummy_rules.seats import SEATS, Pair, Seat, other

# A game's events with all cards open, by version.
Steps = Mapping[int, tuple[Event, ...]]

_RESTARTED = "But the server began this game twice, so it could have turned down the first packs."
_NOT_JOINED_HERE = "But this machine added nothing to the shuffle, so that proves little."


def check_deals(match: Match, number: int, events: tuple[Event, ...]) -> DealCheck:
    """Checks a game against its secret, its match, and any pledge on this machine."""
    game_id = match.game_ids[number - 1]
    houses = [seat for seat in SEATS if match.players.of(seat).kind == "house_bot"]
    check, created = (
        _against_pledges(game_id, number, events, houses),
        events[0] if events else None,
    )
    if check.fault or not isinstance(created, Created):
        return check
    # The id goes into the shuffle, so a server that could choose it late could choose the deal.
    if (created.game_id, created.rules) != (game_id, match.terms.rules):
        return replace(check, hands=0, fault="The game's id or rules are not those of the match.")
    if not any(isinstance(event, Revealed) for event in events):
        fault = "The game is over, but the server has not revealed its secret."
        return replace(check, hands=0, fault=fault)
    return check


def check_recorded_deals(number: int, events: tuple[Event, ...]) -> DealCheck:
    """Checks a record's game against its secret, and any pledge on this machine for its id."""
    created = events[0]
    assert isinstance(created, Created)
    return _against_pledges(created.game_id if created.commitment else "", number, events, [])


def _against_pledges(
    game_id: str, number: int, events: tuple[Event, ...], houses: list[Seat]
) -> DealCheck:
    pledges = Pair(*(pledge_for(game_id, seat) for seat in SEATS))
    pledge = pledges.first or pledges.second
    given = Pair(*(_due_from(seat, seat in houses, pledges) for seat in SEATS))
    hands, fault = verify_game(events, pledge.commitment if pledge else None, given)
    fault = fault or next((each.fault for each in pledges if each and each.fault), None)
    doubt = _RESTARTED if pledge and pledge.restarted else None
    return DealCheck(number, 0 if fault else hands, fault, pledge is not None, doubt)


def _due_from(seat: Seat, is_house: bool, pledges: Pair[Pledge | None]) -> bytes | None:
    """A seat's contribution, if known. A house bot gives none, or the house would choose last."""
    own, opponents = pledges.of(seat), pledges.of(other(seat))
    if own:
        return own.contribution
    return b"" if is_house or (opponents and opponents.against_house) else None


@dataclass
class Witness:
    """Sees one game as it is played, and holds the server to that when the game is opened."""

    match: Match  # As it stood before the game ended.
    seat: Seat | None
    is_new: bool  # This client was there when the game was made, so the seat is its to take.
    shown: list[Update] = field(default_factory=list)

    def check(self, steps: Steps, settled: Match) -> DealCheck:
        number, game_id = len(self.match.game_ids), self.match.game_ids[-1]
        check = check_deals(self.match, number, tuple(e for step in steps.values() for e in step))
        if check.fault:
            return check
        pledge = pledge_for(game_id, self.seat) if self.seat else None
        fault = self._difference(steps, settled)
        if self.seat and not pledge and check.hands:
            check = replace(check, doubt=_NOT_JOINED_HERE)
            if self.is_new:
                fault = (
                    "Unless you joined from another machine, the server chose your contribution."
                )
        if fault and self.seat and pledge:
            keep(game_id, self.seat, pledge._replace(fault=fault))
        return replace(check, hands=0, fault=fault) if fault else check

    def _difference(self, steps: Steps, settled: Match) -> str | None:
        created = next(event for step in steps.values() for event in step)
        assert isinstance(created, Created)
        game, due = Game.opened(created), {}
        for version, events in steps.items():
            game = reduce(evolve, events, game)
            due[version] = tuple(project(each, self.seat) for each in events), game.view(self.seat)
        for update in self.shown:
            if due.get(update.version) != (update.events, update.view):
                step = update.version
                return f"The cards shown during play differ from the revealed game, at step {step}."
        number, sheet = len(self.match.game_ids), settle_game(created.rules, result_of(game.table))
        if settled.sheet.games[number - 1 : number] != (sheet,):
            return "The score sheet is not the one that the revealed game gives."
        return None
