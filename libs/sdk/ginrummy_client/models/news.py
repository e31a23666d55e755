"""What a player or a watcher is told in the course of a match."""

from dataclasses import dataclass

from ginrummy.v1 import view_pb2
from ginrummy_client.compatibility import UpgradeNeeded, reading_from_server
from ginrummy_client.models.club import Match
from ginrummy_rules import Choice, View
from ginrummy_rules.events import Event
from ginrummy_rules.seats import Pair, Seat
from ginrummy_wire.enums import UNKNOWN
from ginrummy_wire.events import read_events
from ginrummy_wire.moves import read_choices
from ginrummy_wire.views import read_view


@dataclass(frozen=True)
class Clocks:
    """The time left, in seconds, when this was sent. It also comes alone, on an idle stream."""

    left: float | None  # Until whoever must move forfeits, their reserve included.
    reserves: Pair[float] | None  # When this turn began; None in untimed play.
    paused: bool = False  # Then `left` stands still, and a move is refused.
    asked_by: Seat | None = None  # Who asks to pause or, in a pause, to play on.
    given: Pair[float] = Pair(0, 0)  # noqa: RUF009  To each seat, in this game.


@dataclass(frozen=True)
class Update:
    """The game at one version. Versions go back only if a failover lost moves."""

    version: int
    events: tuple[Event, ...]
    view: View
    choices: tuple[Choice, ...]  # Empty unless a move is wanted from you now.
    clocks: Clocks
    last: bool


@dataclass(frozen=True)
class MoveRefused:
    """Your move changed nothing. If it was your turn, it still is."""

    reason: str
    message: str


@dataclass(frozen=True)
class DealCheck:
    """What checking a finished game's deals found."""

    game: int
    hands: int  # Found to be fair.
    fault: str | None  # A sentence that says what differs.
    remembered: bool  # Whether this machine saw the commitment before the deal.
    doubt: str | None = None  # A sentence on why finding no fault proves less than usual.
    needs_upgrade: bool = False  # The game holds something new, so nothing could be checked.


News = Match | Update | Clocks | MoveRefused | DealCheck


def read_clocks(message: view_pb2.Clocks) -> Clocks:
    reserves = Pair(*(ms / 1000 for ms in message.reserve_ms)) if message.reserve_ms else None
    left = message.left_ms / 1000 if message.HasField("left_ms") else None
    given = Pair(*(ms / 1000 for ms in message.given_ms or (0, 0)))
    return Clocks(left, reserves, message.paused, message.asked_by or None, given)


@reading_from_server()
def read_update(message: view_pb2.Update) -> Update:
    view = read_view(message.view)
    # Joining is done for the player, and an answer to a superseded update would be stale.
    wants_move = not message.superseded and view.phase != "joining"
    offered = message.choices if wants_move else ()
    choices = read_choices(offered)
    if offered and (not choices or view.phase == UNKNOWN):
        raise UpgradeNeeded("The game asks for a move that this version does not know")
    return Update(
        message.version,
        read_events(message.events),
        view,
        choices,
        read_clocks(message.clocks),
        message.last,
    )
