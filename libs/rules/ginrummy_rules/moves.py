"""What a player can do."""

from dataclasses import dataclass

from ginrummy_rules.cards import Card, Cards
from ginrummy_rules.melds import Melds


@dataclass(frozen=True, slots=True)
class Join:
    """Sit down, adding 32 random bytes to the shuffle, or none."""

    contribution: bytes = b""


@dataclass(frozen=True, slots=True)
class Pass:
    """Decline the first upcard, or the last discard."""


@dataclass(frozen=True, slots=True)
class Draw:
    """Draw from the stock."""


@dataclass(frozen=True, slots=True)
class Take:
    """Take the upcard."""


@dataclass(frozen=True, slots=True)
class Discard:
    card: Card


@dataclass(frozen=True, slots=True)
class Knock:
    """Discard and show melds; gin, if they leave no deadwood. With None the best are shown."""

    card: Card
    melds: Melds | None = None


@dataclass(frozen=True, slots=True)
class BigGin:
    """Show every card in melds, without discarding."""

    melds: Melds | None = None


@dataclass(frozen=True, slots=True)
class Show:
    """Defend against a knock. With melds None and nothing laid off, the best defence is played."""

    melds: Melds | None = None
    layoffs: Cards = ()


@dataclass(frozen=True, slots=True)
class Resign:
    """Give up the game and the match."""


Move = Join | Pass | Draw | Take | Discard | Knock | BigGin | Show | Resign
