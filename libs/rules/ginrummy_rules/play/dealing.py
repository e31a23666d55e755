"""Starting a hand: from the game's seed, or from cards dealt at a real table."""

from ginrummy_rules.cards import SPADES, Card, face_value, pack
from ginrummy_rules.errors import IllegalMove
from ginrummy_rules.events import Dealt
from ginrummy_rules.options import Rules
from ginrummy_rules.pack import check_in_pack
from ginrummy_rules.play.shuffle import Layout, Seed, layout_of
from ginrummy_rules.seats import SEATS, Seat, other


def dealt(layout: Layout, dealer: Seat, rules: Rules) -> Dealt:
    hands, upcard, stock = layout
    limit = knock_limit(upcard, rules)
    return Dealt(dealer, hands, upcard, stock, len(stock), limit, multiplier(upcard, rules))


def dealt_from(seed: Seed, hand_number: int, dealer: Seat, rules: Rules) -> Dealt:
    hands, upcard, stock = layout_of(seed, hand_number, rules)
    if rules.first_draw == "eleven":
        starter = other(dealer)
        hands, stock = hands.put(starter, hands.of(starter) + stock[:1]), stock[1:]
    return dealt(Layout(hands, upcard, stock), dealer, rules)


def multiplier(upcard: Card | None, rules: Rules) -> int:
    return 2 if rules.spades_double and upcard and upcard.suit == SPADES else 1


def knock_limit(upcard: Card | None, rules: Rules) -> int:
    """The limit for a hand whose first upcard is this one."""
    if rules.oklahoma == "off" or upcard is None:
        return rules.knock_limit
    if upcard.rank == 1 and rules.oklahoma == "ace_gin":
        return 0
    return min(rules.knock_limit, face_value(upcard))


def check_layout(layout: Layout, dealer: Seat, rules: Rules) -> None:
    hands, upcard, stock = layout
    for seat in SEATS:
        count, extra = len(hands.of(seat)), rules.first_draw == "eleven" and seat != dealer
        if count != (due := rules.hand_size + extra):
            hint = ""
            if rules.first_draw == "eleven":
                hint = f" Seat {dealer} deals, so the other seat gets the extra card."
            elif count == due + 1 and seat != dealer:
                hint = ' If that seat starts with an extra card, set first_draw = "eleven".'
            raise IllegalMove("BAD_DEAL", f"Seat {seat} is dealt {count} cards, not {due}.{hint}")
    if upcard is None and rules.first_draw == "offer":
        raise IllegalMove("BAD_DEAL", "The upcard is missing.")
    if upcard and rules.first_draw != "offer":
        raise IllegalMove(
            "BAD_DEAL", f"No card is turned up when first_draw is {rules.first_draw}."
        )
    cards = (*hands.first, *hands.second, *([upcard] if upcard else []), *stock)
    check_in_pack(cards, rules)
    if missing := len(pack(rules.jokers)) - len(cards):
        raise IllegalMove("BAD_DEAL", f"The pack is {missing} cards short.")
