"""A match as it is kept."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from ginrummy_rules.events import Event
from ginrummy_rules.options import Rules
from ginrummy_rules.play.game import replay, result_of
from ginrummy_rules.scoring.settlement import Sheet, settle
from ginrummy_rules.seats import Pair

FORMAT_VERSION = 1
FORMAT = f"ginrummy/{FORMAT_VERSION}"


@dataclass(frozen=True)
class Record:
    """Each game is its events with every card open, from `Created` on.

    Where nobody wrote the whole stock down, a `Dealt` holds only the top of it that is known.
    """

    players: Pair[str]
    rules: Rules
    games: tuple[tuple[Event, ...], ...]
    id: str | None = None
    started: datetime | None = None
    ended: datetime | None = None
    bots: Pair[bool] = Pair(False, False)  # noqa: RUF009

    @property
    def labels(self) -> Pair[str]:
        """The names to show."""
        return Pair(*map(labelled, self.players, self.bots))

    @cached_property
    def sheet(self) -> Sheet:
        return settle(self.rules, [result_of(replay(events).table) for events in self.games])


def labelled(name: str, is_bot: bool) -> str:
    return f"{name} (bot)" if is_bot else name
