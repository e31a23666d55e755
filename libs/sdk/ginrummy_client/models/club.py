"""Players, terms, tickets and matches, as the matchmaker describes them."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from ginrummy.v1 import account_pb2, club_pb2, pad_pb2, rules_pb2, score_pb2
from ginrummy_client.compatibility import reading_from_server
from ginrummy_rules import Rules, Sheet, preset
from ginrummy_rules.presets import DEFAULT_PRESET
from ginrummy_rules.record.match import labelled
from ginrummy_rules.seats import Pair
from ginrummy_wire.enums import UNKNOWN, word
from ginrummy_wire.rules import read_rules, write_rules
from ginrummy_wire.scores import read_sheet


class Rating(NamedTuple):
    value: float
    deviation: float


class Clock(NamedTuple):
    """Seconds for each move, and in reserve for a game. `Clock()` is untimed."""

    move_seconds: int = 0
    reserve_seconds: int = 0


@dataclass(frozen=True)
class Player:
    name: str
    kind: Literal["person", "bot", "house_bot"]
    rating: Rating | None
    is_provisional: bool = False  # The rating rests on few matches.
    is_closed: bool = False  # Then `name` only stands in for their name.

    @property
    def is_bot(self) -> bool:
        return self.kind in ("bot", "house_bot")

    @property
    def label(self) -> str:
        """The name to show, which says if it is a bot's."""
        return labelled(self.name, self.is_bot)


@dataclass(frozen=True, kw_only=True)
class Device:
    """Somewhere that an account is signed in."""

    id: str
    name: str
    added: datetime
    is_current: bool


@dataclass(frozen=True, kw_only=True)
class ServerInfo:
    """Where other machines reach a server. Each is empty if they cannot."""

    public_address: str
    public_url: str


@dataclass(frozen=True)
class Terms:
    """What a match is played under. With no clock, the server chooses its usual one."""

    rules: Rules = field(default_factory=lambda: preset(DEFAULT_PRESET))
    clock: Clock | None = None
    rated: bool = False
    from_memory: bool = False


@dataclass(frozen=True)
class Ticket:
    """An offer to play. An invite's id is its code."""

    id: str
    kind: Literal["queue", "challenge", "invite"]
    status: Literal["open", "matched", "cancelled", "declined", "expired"]
    owner: Player
    challenged: Player | None
    terms: Terms
    match_id: str | None
    rematch_of: str | None
    created: datetime
    expires: datetime


@dataclass(frozen=True)
class Match:
    id: str
    players: Pair[Player]
    terms: Terms
    sheet: Sheet
    game_ids: tuple[str, ...]
    started: datetime
    ended: datetime | None
    new_ratings: Pair[Rating] | None
    voided: bool = False
    at_table: bool = False  # Played with real cards.
    tournament_id: str | None = None

    @property
    def is_over(self) -> bool:
        return self.sheet.status != "unfinished"

    @property
    def names(self) -> Pair[str]:
        return Pair(*(player.name for player in self.players))

    @property
    def labels(self) -> Pair[str]:
        return Pair(*(player.label for player in self.players))


@dataclass(frozen=True)
class Inbox:
    """All that is open for one player, oldest first."""

    tickets: tuple[Ticket, ...]  # Their own.
    challenges: tuple[Ticket, ...]  # To them.
    matches: tuple[Match, ...]


@dataclass(frozen=True)
class HeadToHead:
    opponent: Player
    wins: int
    losses: int


@dataclass(frozen=True)
class Profile:
    player: Player
    wins: int
    losses: int
    rated_matches: int
    hands_won: int
    gins: int
    undercuts: int
    bonuses: dict[str, int]  # Points won, by kind.
    rated_wins: int = 0
    hands: int = 0  # Played to their end.
    points_for: int = 0
    points_against: int = 0
    form: tuple[bool, ...] = ()  # Whether each of the last ten matches was won, oldest first.


@dataclass(frozen=True, kw_only=True)
class Member:
    player: Player
    online: bool
    organiser: bool
    joined: datetime


@dataclass(frozen=True, kw_only=True)
class Report:
    """A match played with real cards, offered for its players' history."""

    match: Match
    reporter: Player
    status: Literal["open", "confirmed", "declined"]


def read_player(message: club_pb2.Player) -> Player:
    rating = _read_rating(message.rating) if message.HasField("rating") else None
    kind = word(club_pb2.PlayerKind, message.kind)
    return Player(message.name, kind, rating, message.rating.provisional, message.closed)


def read_member(message: club_pb2.Member) -> Member:
    return Member(
        player=read_player(message.player),
        online=message.online,
        organiser=message.organiser,
        joined=message.create_time.ToDatetime(UTC),
    )


def read_report(message: pad_pb2.Report) -> Report:
    status = word(pad_pb2.ReportStatus, message.status)
    return Report(
        match=read_match(message.match), reporter=read_player(message.reporter), status=status
    )


def read_device(message: account_pb2.Device) -> Device:
    added = message.create_time.ToDatetime(UTC)
    return Device(id=message.id, name=message.name, added=added, is_current=message.current)


def write_terms(terms: Terms) -> club_pb2.Terms:
    clock = None if terms.clock is None else rules_pb2.Clock(**terms.clock._asdict())
    return club_pb2.Terms(
        rules=write_rules(terms.rules),
        clock=clock,
        rated=terms.rated,
        from_memory=terms.from_memory,
    )


def read_ticket(message: club_pb2.Ticket) -> Ticket:
    return Ticket(
        message.id,
        word(club_pb2.TicketKind, message.kind),
        word(club_pb2.TicketStatus, message.status),
        read_player(message.owner),
        read_player(message.challenged) if message.challenged.name else None,
        read_terms(message.terms),
        message.match_id or None,
        message.rematch_of or None,
        message.create_time.ToDatetime(UTC),
        message.expire_time.ToDatetime(UTC),
    )


def read_match(message: club_pb2.Match) -> Match:
    sheet = read_sheet(message.sheet)
    if sheet.status == UNKNOWN and not message.HasField("end_time"):
        sheet = sheet._replace(status="unfinished")
    return Match(
        message.id,
        Pair(*map(read_player, message.players)),
        read_terms(message.terms),
        sheet,
        tuple(message.game_ids),
        message.create_time.ToDatetime(UTC),
        message.end_time.ToDatetime(UTC) if message.HasField("end_time") else None,
        Pair(*map(_read_rating, message.new_ratings)) if message.new_ratings else None,
        message.voided,
        message.at_table,
        message.tournament_id or None,
    )


def read_profile(message: club_pb2.Profile) -> Profile:
    return Profile(
        read_player(message.player),
        message.wins,
        message.losses,
        message.rated_matches,
        message.hands_won,
        message.gins,
        message.undercuts,
        {word(score_pb2.BonusKind, each.kind): each.points for each in message.bonuses},
        message.rated_wins,
        message.hands,
        message.points_for,
        message.points_against,
        tuple(message.form),
    )


def read_head_to_head(message: club_pb2.HeadToHead) -> HeadToHead:
    return HeadToHead(read_player(message.opponent), message.wins, message.losses)


@reading_from_server()
def read_terms(message: club_pb2.Terms) -> Terms:
    clock = Clock(message.clock.move_seconds, message.clock.reserve_seconds)
    return Terms(read_rules(message.rules), clock, message.rated, message.from_memory)


def _read_rating(message: club_pb2.Rating) -> Rating:
    return Rating(message.value, message.deviation)
