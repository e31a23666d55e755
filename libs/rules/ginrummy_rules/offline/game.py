"""One game, dealt from a seed and stepped a move at a time."""

import hashlib
from collections.abc import Iterable, Sequence
from random import Random
from typing import Self

from ginrummy_rules.cards import Card
from ginrummy_rules.errors import IllegalMove
from ginrummy_rules.moves import Move
from ginrummy_rules.offline.checking import checked_cards, checked_move
from ginrummy_rules.offline.guessing import guessed_game
from ginrummy_rules.options import Rules
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.decide import create
from ginrummy_rules.play.history import History
from ginrummy_rules.play.legality import legal_moves
from ginrummy_rules.presets import one_game_of
from ginrummy_rules.record import Record
from ginrummy_rules.seats import SEATS, Pair, Seat
from ginrummy_rules.table import Table
from ginrummy_rules.view import View

_GAME_ID = "offline-1"  # As the first game of a match, so that its record verifies.


class OfflineGame:
    """It is refereed by the server's own rules. The same seed deals the same cards."""

    __slots__ = ("_history",)

    def __init__(self, rules: Rules | str = "house", seed: int | None = None) -> None:
        self._history = History.dealt(create(_GAME_ID, one_game_of(rules), _secret(seed)))

    @classmethod
    def from_view(
        cls, view: View, seed: int | None = None, *, opponent_cards: Iterable[Card] | None = None
    ) -> Self:
        """A game that looks like this view to its seat, with the unseen cards dealt at random.

        The opponent holds any cards given as `opponent_cards`.
        """
        given = () if opponent_cards is None else checked_cards(opponent_cards)
        return cls._of(History(guessed_game(view, given, _secret(seed))))

    @classmethod
    def _of(cls, history: History) -> Self:
        game = cls.__new__(cls)
        game._history = history
        return game

    def __repr__(self) -> str:
        return f"<OfflineGame in hand {self.table.hand.number}, {self.table.phase}>"

    def copy(self) -> Self:
        """Another game in the same position, with the same cards to come."""
        return self._of(self._history)

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    @property
    def table(self) -> Table:
        """What both seats can see."""
        return self._history.game.table

    @property
    def turn(self) -> Seat | None:
        """The seat to move; None once the game is over."""
        return self._history.game.table.turn

    @property
    def winner(self) -> Seat | None:
        """None until the game is over, and for one that reached the limit of hands."""
        return self._history.winner

    def view(self, seat: Seat | None = None) -> View:
        """What a seat can see; by default, the one to move."""
        if seat is not None and seat not in SEATS:
            raise ValueError(f"A seat is the number 1 or 2, not {seat!r}.")
        return self._history.game.view(seat or self.turn)

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.view())

    def play(self, move: Move) -> None:
        """Makes the move for the seat whose turn it is. An illegal one changes nothing."""
        if not (seat := self.turn):
            raise IllegalMove("GAME_OVER", "The game is over.")
        self._history = self._history.after(Play(seat, checked_move(move)))

    def record(self, players: Sequence[str] = ("Seat 1", "Seat 2")) -> Record:
        """The finished game, for `write_record` or the review."""
        if self._history.game.seed.game_id != _GAME_ID:
            raise IllegalMove("NO_RECORD", "A game made from a view has no record.")
        if self.turn:
            raise IllegalMove("NO_RECORD", "The game is not over; play Resign() to end it now.")
        return Record(Pair(*players), self.table.rules, (self._history.events,))


def _secret(seed: int | None) -> bytes:
    return hashlib.sha256(
        f"offline {Random().random() if seed is None else seed}".encode()
    ).digest()
