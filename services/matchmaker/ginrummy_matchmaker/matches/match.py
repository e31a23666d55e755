"""A match, as its stream tells it. Sheets are stored as settled, and never worked out again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, cast

from ginrummy.v1 import score_pb2
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.repository import Stream, added_index, inbox_channel, index
from ginrummy_matchmaker.terms import are_known, level_for, rules_of
from ginrummy_rules import Rules, Sheet
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.score import HandScore
from ginrummy_rules.scoring.settlement import Bonus, GameSheet
from ginrummy_rules.seats import SEATS, Pair, Seat
from ginrummy_service.store.entries import Listing
from ginrummy_wire.api_level import CLUB_LEVEL
from ginrummy_wire.enums import is_known
from ginrummy_wire.names import game_id_of

LIVE = index("live")
_NOT_BEGUN = Sheet("unfinished", ())


@dataclass(frozen=True)
class Match(Stream):
    KIND = "match"

    made: stored.MatchMade = field(default_factory=stored.MatchMade)
    time_ms: int = 0
    sheet: Sheet = _NOT_BEGUN
    settled_ms: int = 0
    new_ratings: Sequence[stored.Rating] = ()
    is_voided: bool = False
    record: str = ""  # Of a match played with real cards, from its rules on.

    def after(self, entry: stored.Entry) -> Self | None:
        match entry.WhichOneof("event"):
            case "match_made" if are_known(entry.match_made.terms):
                return replace(self, made=entry.match_made, time_ms=entry.time_ms)
            case "game_settled" if _has_known_words(entry.game_settled):
                return self._settled(entry.game_settled, entry.time_ms)
            case "played_at_table":
                return self.at_table(entry.played_at_table)
            case "voided":
                return replace(self, is_voided=True)
        return None

    def at_table(self, played: stored.PlayedAtTable) -> Self | None:
        if not (are_known(played.made.terms) and all(map(_has_known_words, played.games))):
            return None
        match = replace(self, made=played.made, time_ms=played.started_ms, record=played.record)
        for game in played.games:
            match = match._settled(game, played.started_ms)
        return match

    def _settled(self, event: stored.GameSettled, time_ms: int) -> Self:
        games = (*self.sheet.games, _read_game(event))
        sheet = Sheet(cast(Any, event.match_status), games, *_read_outcome(event.match))
        return replace(self, sheet=sheet, settled_ms=time_ms, new_ratings=tuple(event.new_ratings))

    @property
    def level(self) -> int:
        return max(level_for(self.made.terms), CLUB_LEVEL if self.record else 1)

    @property
    def rules(self) -> Rules:
        return rules_of(self.made.terms)

    @property
    def is_over(self) -> bool:
        return self.sheet.status != "unfinished"

    @property
    def game_ids(self) -> list[str]:
        """Its games in the engine, the one in progress included."""
        count = 0 if self.record else len(self.sheet.games) + (not self.is_over)
        return [game_id_of(self.id, number) for number in range(1, count + 1)]

    def seat_of(self, player_id: str) -> Seat | None:
        return next((seat for seat in SEATS if self.made.players[seat - 1].id == player_id), None)

    def listings(self) -> set[Listing]:
        players, dated = self.made.players, f"{self.time_ms:014} {self.id}"
        listings = {
            Listing(history_index(each.id), dated) for each in players if each.kind != "house_bot"
        }
        if self.exists:
            listings.add(Listing(meetings_index(players[0].id, players[1].id), dated))
        for player, rating in zip(
            players, () if self.is_voided else self.new_ratings, strict=False
        ):
            point = f"{self.settled_ms:014} {self.id} {rating.value:.1f}"
            listings.add(Listing(ratings_index(player.id), point))
        if self.exists and not self.is_over:
            number = len(self.game_ids)
            listings.add(Listing(LIVE, f"{dated} {number}"))
            listings |= {Listing(index("playing", p.id), f"{self.id} {number}") for p in players}
        return listings

    def wakes(self) -> set[str]:
        return {inbox_channel(player.id) for player in self.made.players}

    def players(self) -> Iterable[stored.Player]:
        return self.made.players


def history_index(player_id: str = "") -> str:
    return index("history", player_id)


def ratings_index(player_id: str = "") -> str:
    return added_index("ratings", player_id)


def meetings_index(*player_ids: str) -> str:
    """Two players' matches with each other."""
    return added_index("meetings", "-".join(sorted(player_ids)))


def lists_past_matches(index_name: str) -> bool:
    """If so, a match's id is the second word of its member there."""
    return index_name.startswith((history_index(), ratings_index(), meetings_index()))


def settling(sheet: Sheet, new_ratings: Sequence[stored.Rating]) -> stored.Entry:
    """The entry for the last game of this sheet."""
    game = sheet.games[-1]
    assert game.ending
    settled = stored.GameSettled(
        hands=map(_write_hand, game.hands),
        cause=game.ending.cause,
        seat=game.ending.seat or 0,
        game=_write_outcome(game),
        match_status=sheet.status,
        match=_write_outcome(sheet),
        new_ratings=new_ratings,
    )
    return stored.Entry(game_settled=settled)


def _has_known_words(event: stored.GameSettled) -> bool:
    bonuses = (*event.game.bonuses, *event.match.bonuses)
    return (
        is_known(score_pb2.Cause, event.cause)
        and is_known(score_pb2.MatchStatus, event.match_status)
        and all(is_known(score_pb2.End, hand.end) for hand in event.hands if hand.end)
        and all(is_known(score_pb2.BonusKind, bonus.kind) for bonus in bonuses)
    )


def _write_outcome(sheet: Sheet | GameSheet) -> stored.Outcome:
    bonuses = [stored.Bonus(**bonus._asdict()) for bonus in sheet.bonuses]
    return stored.Outcome(bonuses=bonuses, totals=sheet.totals, winner=sheet.winner or 0)


def _read_outcome(
    outcome: stored.Outcome,
) -> tuple[tuple[Bonus, ...], Pair[int] | None, Seat | None]:
    bonuses = tuple(Bonus(cast(Any, b.kind), b.seat, b.points, b.column) for b in outcome.bonuses)
    return bonuses, Pair(*outcome.totals) if outcome.totals else None, outcome.winner or None


def _write_hand(hand: HandScore) -> stored.Hand:
    end, points, columns = hand
    return stored.Hand(
        end=end or "", points=points, columns=columns, boxes_doubled=hand.boxes_doubled
    )


def _read_hand(hand: stored.Hand) -> HandScore:
    score = HandScore(cast(Any, hand.end or None), Pair(*hand.points), tuple(hand.columns))
    return score.with_boxes_doubled(hand.boxes_doubled)


def _read_game(event: stored.GameSettled) -> GameSheet:
    hands = tuple(map(_read_hand, event.hands))
    ending = Ending(cast(Any, event.cause), event.seat or None)
    return GameSheet(hands, ending, *_read_outcome(event.game))
