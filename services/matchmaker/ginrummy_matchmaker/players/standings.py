"""Ratings and records. Each entry carries running totals, so reading one costs the same for all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.repository import Stream, index
from ginrummy_rules import Sheet
from ginrummy_rules.seats import Seat, other
from ginrummy_service.store.contract import Listing

LEADERS = index("leaders")

_FIRST_RATING = stored.Rating(value=1500, deviation=350)
# Gin has much luck in it: a player this much better wins about three matches in four.
_BETA = 200
_DRIFT = 8


def new_ratings(ratings: Sequence[stored.Rating], winner: Seat) -> list[stored.Rating]:
    # Imported late: it is slow to load, and solo play is never rated.
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull(_FIRST_RATING.value, _FIRST_RATING.deviation, beta=_BETA, tau=_DRIFT)
    teams = [[model.rating(each.value, each.deviation)] for each in ratings]
    rated = model.rate(teams, ranks=[1, 2] if winner == 1 else [2, 1])
    return [stored.Rating(value=each.mu, deviation=each.sigma) for (each,) in rated]


@dataclass(frozen=True)
class Standing(Stream):
    """Its id is the player's."""

    KIND = "standing"
    LATEST_IS_ALL = True

    totals: stored.Standing = field(default_factory=stored.Standing)

    def after(self, entry: stored.Entry) -> Self | None:
        return replace(self, totals=entry.standing) if entry.HasField("standing") else None

    @property
    def rating(self) -> stored.Rating:
        player = self.totals.player
        return player.rating if player.HasField("rating") else _FIRST_RATING

    def listings(self) -> set[Listing]:
        if not self.totals.rated_matches or self.totals.banned:
            return set()
        # By a cautious estimate, so that one lucky match does not top the board.
        cautious = self.rating.value - 2 * self.rating.deviation
        return {Listing(LEADERS, f"{round((100_000 - cautious) * 100):09} {self.id}")}

    def rated(self, player: stored.Player, rating: stored.Rating | None = None) -> stored.Player:
        """The player with a rating: this one, unless another is given."""
        rating = None if player.kind == "house_bot" else rating or self.rating
        return stored.Player(id=player.id, name=player.name, kind=player.kind, rating=rating)

    def counting(
        self,
        match_id: str,
        player: stored.Player,
        seat: Seat,
        sheet: Sheet,
        rating: stored.Rating | None,
    ) -> stored.Entry:
        """The entry that adds one match, with the new rating if it was rated."""
        entry = stored.Entry(standing=self.totals)
        totals = entry.standing
        totals.match_id = match_id
        totals.player.CopyFrom(self.rated(player, rating))
        totals.wins += sheet.winner == seat
        totals.losses += sheet.winner == other(seat)
        totals.rated_matches += rating is not None
        won = [hand.end for game in sheet.games for hand in game.hands if hand.winner == seat]
        totals.hands_won += len(won)
        totals.gins += won.count("gin") + won.count("big_gin")
        totals.undercuts += won.count("undercut")
        for bonus in (*sheet.bonuses, *(each for game in sheet.games for each in game.bonuses)):
            if bonus.seat == seat:
                totals.bonuses[bonus.kind] += bonus.points
        return entry

    def banning(self, player: stored.Player, banned: bool) -> stored.Entry:
        entry = stored.Entry(standing=self.totals)
        entry.standing.player.CopyFrom(self.rated(player))
        entry.standing.match_id, entry.standing.banned = "", banned
        return entry


@dataclass(frozen=True)
class Rivalry(Stream):
    """One player's record against another. Its id is `player-opponent`."""

    KIND = "rivalry"
    LATEST_IS_ALL = True

    totals: stored.Rivalry = field(default_factory=stored.Rivalry)

    def after(self, entry: stored.Entry) -> Self | None:
        return replace(self, totals=entry.rivalry) if entry.HasField("rivalry") else None

    def listings(self) -> set[Listing]:
        played = self.totals.wins + self.totals.losses
        rivals = index("rivals", self.id.partition("-")[0])
        return {Listing(rivals, f"{10**9 - played:09} {self.id}")} if played else set()

    def counting(self, match_id: str, opponent: stored.Player, won: bool) -> stored.Entry:
        rivalry = stored.Rivalry(
            match_id=match_id,
            opponent=stored.Player(id=opponent.id, name=opponent.name, kind=opponent.kind),
            wins=self.totals.wins + won,
            losses=self.totals.losses + (not won),
        )
        return stored.Entry(rivalry=rivalry)
