"""What a knock scores, quickly enough for rollouts."""

from itertools import product

from ginrummy_bots.learned.stakes import Stakes
from ginrummy_rules import Rules
from ginrummy_rules.cards import Held, card_of
from ginrummy_rules.melds import Meld, Melds, is_set
from ginrummy_rules.scoring.showdown import best_defence, may_lay_off, outcome
from ginrummy_rules.solver.arrange import arrangement, best_melds, is_plain, least_deadwood
from ginrummy_rules.solver.lookup import plain_deadwood


def knock_points(knocker: Held, defender: Held, stakes: Stakes, big_gin: bool = False) -> int:
    """The knocker's points, negative if undercut."""
    return scored(*deadwoods(knocker, defender, stakes.rules), stakes, big_gin)


def scored(knocker: int, defender: int, stakes: Stakes, big_gin: bool) -> int:
    _, won, lost = outcome(
        knocker, defender, stakes.rules, big_gin=big_gin, multiplier=stakes.multiplier
    )
    return won - lost


def deadwoods(knocker: Held, defender: Held, rules: Rules) -> tuple[int, int]:
    """What each is left with. Of equal melds, the knocker shows the first found."""
    knock = arrangement(knocker, *best_melds(knocker, rules))
    if not may_lay_off(knock, rules):
        return knock.deadwood, least_deadwood(defender, rules)
    if is_plain(knocker | defender, rules):
        return knock.deadwood, _after_layoffs(defender, knock.melds)
    return knock.deadwood, best_defence(defender, knock, rules).deadwood


def _after_layoffs(held: Held, melds: Melds) -> int:
    places = [chains for meld in melds for chains in _places(held, meld) if len(chains) > 1]
    least = plain_deadwood(held)
    for chains in product(*places):
        laid_off = 0
        for chain in chains:
            laid_off |= chain
        least = min(least, plain_deadwood(held ^ laid_off))
    return least


def _places(held: Held, meld: Meld) -> list[list[Held]]:
    """For each place where the meld can grow: nothing, or each chain of cards that fits there."""
    if is_set(meld):
        fourth = held & sum(1 << card_of(meld[0].rank, suit) for suit in range(4))
        return [[0, fourth]] if fourth else []
    places = []
    for end, step in ((meld[0], -1), (meld[-1], 1)):
        chains, card, rank = [0], end + step, end.rank + step
        while 1 <= rank <= 13 and held >> card & 1:
            chains.append(chains[-1] | 1 << card)
            card, rank = card + step, rank + step
        places.append(chains)
    return places
