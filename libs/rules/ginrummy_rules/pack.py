"""Checking that some cards could all come from one pack."""

from collections import Counter

from ginrummy_rules.cards import JOKER, Card, pack
from ginrummy_rules.errors import Malformed
from ginrummy_rules.options import Rules


def check_in_pack(cards: tuple[Card, ...], rules: Rules) -> None:
    """Refuses cards that one pack could not supply."""
    for card in Counter(cards) - Counter(pack(rules.jokers)):
        if card != JOKER:
            raise Malformed("BAD_DEAL", f"{card} appears more than once.")
        jokers = ("no jokers", "only one joker", "only two jokers")[rules.jokers]
        hint = "; choose the preset jokers, or set the option jokers=2" if rules.jokers < 2 else ""
        raise Malformed("BAD_DEAL", f"These rules have {jokers}{hint}.")
