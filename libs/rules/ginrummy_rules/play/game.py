"""A game's whole state, which is only ever the replay of its events."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from ginrummy_rules.cards import Cards
from ginrummy_rules.events import (
    Created,
    Dealt,
    Defended,
    Event,
    HandEnded,
    Joined,
    Knocked,
    Played,
)
from ginrummy_rules.moves import BigGin, Discard, Draw, Knock, Move, Pass, Show, Take
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.projection import project
from ginrummy_rules.play.shuffle import Seed
from ginrummy_rules.scoring.score import HandScore
from ginrummy_rules.scoring.settlement import GameResult
from ginrummy_rules.seats import Pair, Seat
from ginrummy_rules.table import Table, advance
from ginrummy_rules.view import Holding, View, hold


class Game(NamedTuple):
    """The table and each holding are folded from projected events, so a view needs no filter."""

    table: Table
    holdings: Pair[Holding]
    dealt_stock: Cards
    seed: Seed
    unrecorded: int = 0  # Cards under `dealt_stock` that a record does not give.

    @staticmethod
    def opened(event: Created) -> "Game":
        seed = Seed(event.game_id, event.secret)
        return Game(Table.opened(event), Pair(Holding(), Holding()), (), seed)

    def __repr__(self) -> str:
        # Kept short so that no log or traceback can show a hidden card.
        return f"<Game {self.seed.game_id} {self.table.phase}>"

    @property
    def stock(self) -> Cards:
        """What is left of the stock, top first, as far as it is known."""
        return self.dealt_stock[len(self.dealt_stock) + self.unrecorded - self.table.stock_count :]

    @property
    def is_over(self) -> bool:
        return self.table.phase == "over"

    def view(self, seat: Seat | None) -> View:
        return View(self.table, seat, self.holdings[seat - 1]) if seat else View(self.table)


def result_of(table: Table) -> GameResult:
    """The game so far. A hand that is dealt but not ended has a line with no end."""
    hands = table.score.hands
    if table.hand.number > len(hands):
        hands += (HandScore(None, Pair(0, 0)),)
    return GameResult(hands, table.setting.ending)


def evolve(game: Game, event: Event) -> Game:
    table, (first, second), stock, seed, unrecorded = game
    table = advance(table, project(event, None))
    if isinstance(event, Played):
        # A play changes only its own player's cards, and that player sees all of it.
        if event.seat == 1:
            return Game(table, Pair(hold(first, 1, event), second), stock, seed, unrecorded)
        return Game(table, Pair(first, hold(second, 2, event)), stock, seed, unrecorded)
    if isinstance(event, Dealt):
        stock, unrecorded = event.stock, event.stock_count - len(event.stock)
    elif isinstance(event, Joined):
        seed = seed._replace(contributions=seed.contributions.put(event.seat, event.contribution))
    holdings = Pair(hold(first, 1, project(event, 1)), hold(second, 2, project(event, 2)))
    return Game(table, holdings, stock, seed, unrecorded)


def replay(events: Iterable[Event]) -> Game:
    """The state after a game's events, the first of which created it."""
    created, *rest = events
    if not isinstance(created, Created):
        raise ValueError("A game's events start with Created.")
    return reduce(evolve, rest, Game.opened(created))


def by_hand(events: Iterable[Event]) -> list[list[Event]]:
    """A game's events in a list for each hand, without those before and after the hands."""
    hands: list[list[Event]] = []
    for event in events:
        if isinstance(event, Dealt | Played | Knocked | Defended | HandEnded):
            if not hands or isinstance(hands[-1][-1], HandEnded):
                hands.append([])
            hands[-1].append(event)
    return hands


def play_from_event(event: Played | Knocked | Defended) -> Play:
    """The move that an event records, with its melds spelled out."""
    if isinstance(event, Knocked):
        melds = event.shown.melds
        return Play(event.seat, Knock(event.discard, melds) if event.discard else BigGin(melds))
    if isinstance(event, Defended):
        melds, layoffs, _, _ = event.defence
        return Play(event.seat, Show(melds, tuple(card for card, _ in layoffs)))
    if event.action == "discard" and event.card:
        return Play(event.seat, Discard(event.card))
    plain: dict[str, Move] = {"draw": Draw(), "take": Take(), "pass": Pass()}
    return Play(event.seat, plain[event.action])
