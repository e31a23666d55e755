"""Cards for tests, written as a player would."""

from collections import Counter

from ginrummy_rules.cards import held_of, pack
from ginrummy_rules.notation.cards import parse_card as card
from ginrummy_rules.notation.cards import parse_cards as cards
from ginrummy_rules.notation.moves import parse_melds as melds

__all__ = ["card", "cards", "close_pack", "held", "melds", "rest_of_pack"]


def held(text):
    return held_of(cards(text))


def rest_of_pack(taken, rules):
    return tuple((Counter(pack(rules.jokers)) - Counter(taken)).elements())


def close_pack(chance, rules):
    """A pack whose two hands hold neighbouring cards, so that melds and lay-offs compete."""
    middle, spread = chance.uniform(1, 13), chance.choice([1, 4, 10])
    if rules.ace_runs != "low":
        middle = chance.choice([1, 2, 12, 13, middle])
    suit_gap = chance.choice([0, 0, 2, 5])

    def distance(card):
        apart = abs(card.rank - middle)
        apart = apart if rules.ace_runs == "low" else min(apart, 13 - apart)
        near = apart + suit_gap * card.suit if card.rank else 0
        return near + spread * chance.random()

    order, dealt = sorted(pack(rules.jokers), key=distance), 2 * rules.hand_size + 2
    return (*chance.sample(order[:dealt], dealt), *chance.sample(order[dealt:], len(order) - dealt))
