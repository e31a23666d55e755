"""Players' records. Each entry carries running totals, so reading one costs the same for all."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.players.ratings import FIRST_RATING, taken_back
from ginrummy_matchmaker.repository import Stream, added_index, index
from ginrummy_rules import Sheet
from ginrummy_rules.seats import Seat, other
from ginrummy_service.store.entries import Listing
from ginrummy_wire.times import DAY_MS

_FORM_LENGTH = 10


def leaders_index(kind: str | None) -> str:
    return added_index("leaders", kind) if kind else index("leaders")


@dataclass(frozen=True)
class Standing(Stream):
    """Its id is the player's."""

    KIND = "standing"
    LATEST_IS_ALL = True

    totals: stored.Standing = field(default_factory=stored.Standing)
    time_ms: int = 0

    def after(self, entry: stored.Entry) -> Self | None:
        if not entry.HasField("standing"):
            return None
        return replace(self, totals=entry.standing, time_ms=entry.time_ms)

    @property
    def rating(self) -> stored.Rating:
        player = self.totals.player
        return player.rating if player.HasField("rating") else FIRST_RATING

    @property
    def has_detail(self) -> bool:
        """False if version 1.0.0 counted some of its matches."""
        return self.totals.detail.matches == self.totals.wins + self.totals.losses

    def listings(self) -> set[Listing]:
        if not self.totals.rated_matches or self.totals.banned:
            return set()
        # By a cautious estimate, so that one lucky match does not top the board.
        cautious = self.rating.value - 2 * self.rating.deviation
        place = f"{round((100_000 - cautious) * 100):09} {self.id}"
        return {Listing(leaders_index(kind), place) for kind in (None, self.totals.player.kind)}

    def players(self) -> Iterable[stored.Player]:
        return [self.totals.player]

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
        entry = self._entry(match_id, self.rated(player, rating))
        self._add(entry.standing, match_id, seat, sheet, rating is not None, 1)
        return entry

    def uncounting(self, seat: Seat, sheet: Sheet, before: Self, after: Self) -> stored.Entry:
        """The entry that takes out the match which led from one earlier standing to the next."""
        was_rated = after.totals.rated_matches > before.totals.rated_matches
        rating = taken_back(self.rating, before.rating, after.rating) if was_rated else None
        entry = self._entry("", self.rated(self.totals.player, rating))
        entry.standing.voided_id = after.totals.match_id
        self._add(entry.standing, after.totals.match_id, seat, sheet, was_rated, -1)
        return entry

    def banning(self, player: stored.Player, banned: bool) -> stored.Entry:
        entry = self._entry("", self.rated(player))
        entry.standing.banned = banned
        return entry

    def detailing(self, detail: stored.Detail) -> stored.Entry:
        entry = self._entry("", self.totals.player)
        entry.standing.detail.CopyFrom(detail)
        entry.standing.detail.matches = self.totals.wins + self.totals.losses
        return entry

    def _entry(self, match_id: str, player: stored.Player) -> stored.Entry:
        entry = stored.Entry(standing=self.totals)
        entry.standing.match_id, entry.standing.voided_id = match_id, ""
        entry.standing.player.CopyFrom(player)
        return entry

    def _add(
        self, totals: stored.Standing, match_id: str, seat: Seat, sheet: Sheet, rated: bool, by: int
    ) -> None:
        totals.wins += by * (sheet.winner == seat)
        totals.losses += by * (sheet.winner == other(seat))
        totals.rated_matches += by * rated
        won = [hand.end for game in sheet.games for hand in game.hands if hand.winner == seat]
        totals.hands_won += by * len(won)
        totals.gins += by * (won.count("gin") + won.count("big_gin"))
        totals.undercuts += by * won.count("undercut")
        for bonus in (*sheet.bonuses, *(each for game in sheet.games for each in game.bonuses)):
            if bonus.seat == seat:
                totals.bonuses[bonus.kind] += by * bonus.points
        if self.has_detail:
            add_detail(totals.detail, match_id, seat, sheet, rated, by)


def add_detail(
    detail: stored.Detail, match_id: str, seat: Seat, sheet: Sheet, rated: bool, by: int
) -> None:
    """Adds a match, or with -1 takes it out."""
    hands = [hand for game in sheet.games for hand in game.hands if hand.end or hand.winner]
    detail.matches += by
    detail.rated_wins += by * (rated and sheet.winner == seat)
    detail.hands += by * len(hands)
    detail.points_for += by * sum(hand.points.of(seat) for hand in hands)
    detail.points_against += by * sum(hand.points.of(other(seat)) for hand in hands)
    result = f"{'W' if sheet.winner == seat else 'L'}{match_id}"
    form = [*detail.form, result] if by > 0 else [each for each in detail.form if each != result]
    detail.form[:] = form[-_FORM_LENGTH:]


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

    def players(self) -> Iterable[stored.Player]:
        return [self.totals.opponent]

    def rated_today(self, now_ms: int) -> int:
        return self.totals.rated_that_day if now_ms < self.totals.day_began_ms + DAY_MS else 0

    def counting(
        self, match_id: str, opponent: stored.Player, won: bool, rated_at_ms: int = 0
    ) -> stored.Entry:
        entry = stored.Entry(rivalry=self.totals)
        totals = entry.rivalry
        totals.match_id = match_id
        totals.opponent.CopyFrom(opponent)
        totals.opponent.ClearField("rating")
        totals.wins += won
        totals.losses += not won
        if rated_at_ms:
            totals.rated_that_day = self.rated_today(rated_at_ms) + 1
            totals.day_began_ms = totals.day_began_ms if totals.rated_that_day > 1 else rated_at_ms
        return entry

    def uncounting(self, won: bool) -> stored.Entry:
        entry = stored.Entry(rivalry=self.totals)
        entry.rivalry.match_id = ""
        entry.rivalry.wins -= won and self.totals.wins > 0
        entry.rivalry.losses -= not won and self.totals.losses > 0
        return entry
