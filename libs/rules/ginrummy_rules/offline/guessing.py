"""A whole game from one seat's view of it, for a bot that searches."""

from collections import Counter
from random import Random

from ginrummy_rules.cards import Card, Cards, held_of, pack, spell
from ginrummy_rules.errors import IllegalMove, Malformed
from ginrummy_rules.play.game import Game
from ginrummy_rules.play.shuffle import Seed
from ginrummy_rules.seats import Pair, Seat, other
from ginrummy_rules.table import Table
from ginrummy_rules.view import Holding, View


def guessed_game(view: View, opponent: Cards, secret: bytes) -> Game:
    table, seat, holding = view
    if not seat or seat != table.turn:
        raise IllegalMove("NOT_YOUR_TURN", "The view must be that of the seat whose turn it is.")
    known = Counter(_known_cards(table, other(seat)))
    given = Counter(opponent) - known
    unseen = Counter(pack(table.rules.jokers)) - Counter([*view.cards, *table.pile]) - known
    if wrong := given - unseen:
        raise Malformed("BAD_CARD", f"The opponent cannot hold {spell(wrong)}.")
    rest = list((unseen - given).elements())
    if (hidden := len(rest) - table.stock_count) < 0:
        raise Malformed(
            "BAD_CARD",
            f"The opponent has {hidden + given.total()} unseen cards, not {given.total()}.",
        )
    Random(secret).shuffle(rest)
    theirs = [*known.elements(), *given.elements(), *rest[:hidden]]
    holdings = Pair(holding, holding).put(other(seat), Holding(held_of(theirs)))
    return Game(table, holdings, tuple(rest[hidden:]), Seed("guessed", secret))


def _known_cards(table: Table, seat: Seat) -> list[Card]:
    showdown = table.setting.showdown
    if table.phase == "defence" and showdown and showdown.knock:
        melds, loose, _ = showdown.knock.shown
        return [*loose, *(card for meld in melds for card in meld)]
    return list(table.taken_by(seat))
