"""What happens in a game. Events hold outcomes, so replaying them never solves or shuffles."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ginrummy_rules.cards import Card, Cards
from ginrummy_rules.melds import Arrangement
from ginrummy_rules.options import Rules
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.score import HandScore
from ginrummy_rules.scoring.showdown import Defence
from ginrummy_rules.seats import Pair, Seat

Action = Literal["pass", "draw", "take", "discard"]


@dataclass(frozen=True, slots=True)
class Created:
    game_id: str
    number: int  # Within the match, from 1.
    rules: Rules
    commitment: bytes = b""  # Empty for a game dealt by hand.
    secret: bytes = field(default=b"", repr=False)


@dataclass(frozen=True, slots=True)
class Joined:
    seat: Seat
    contribution: bytes = b""


@dataclass(frozen=True, slots=True)
class DrewForDeal:
    draws: tuple[Pair[Card], ...]
    dealer: Seat


@dataclass(frozen=True, slots=True)
class Dealt:
    """A new hand. Once projected, the cards that the viewer cannot see are absent."""

    dealer: Seat
    hands: Pair[Cards]
    upcard: Card | None
    stock: Cards
    stock_count: int
    knock_limit: int
    multiplier: int


class Played(NamedTuple):
    """A pass, draw, take or discard. Once projected, another player's draw has no card."""

    seat: Seat
    action: Action
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Knocked:
    seat: Seat
    discard: Card | None  # None for big gin.
    shown: Arrangement


@dataclass(frozen=True, slots=True)
class Defended:
    seat: Seat
    defence: Defence


@dataclass(frozen=True, slots=True)
class HandEnded:
    score: HandScore
    next_dealer: Seat | None  # None where nobody wrote down who dealt.


@dataclass(frozen=True, slots=True)
class GameEnded:
    ending: Ending


@dataclass(frozen=True, slots=True)
class Revealed:
    """What the deals came from. It follows the end of the game."""

    secret: bytes
    contributions: Pair[bytes]


Event = (
    Created
    | Joined
    | DrewForDeal
    | Dealt
    | Played
    | Knocked
    | Defended
    | HandEnded
    | GameEnded
    | Revealed
)
