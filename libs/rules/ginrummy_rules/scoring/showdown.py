"""The defence against a knock, and what the showdown scores."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from ginrummy_rules.cards import Card, Cards, Held, cards_of, held_of, spell, value_of
from ginrummy_rules.errors import IllegalMove
from ginrummy_rules.melds import Arrangement, Melds, shown, without
from ginrummy_rules.options import Rules
from ginrummy_rules.solver.search import Search

End = Literal["knock", "gin", "big_gin", "undercut", "push", "dead"]


class LayOff(NamedTuple):
    card: Card
    onto: int  # The index of the knocker's meld.


class Defence(NamedTuple):
    melds: Melds
    layoffs: tuple[LayOff, ...]  # In an order in which they can be laid down.
    loose: Cards
    deadwood: int


class Outcome(NamedTuple):
    end: End
    knocker_points: int
    defender_points: int


def may_lay_off(knock: Arrangement, rules: Rules) -> bool:
    return rules.layoffs == "always" or (rules.layoffs == "except_gin" and knock.deadwood > 0)


def best_defence(held: Held, knock: Arrangement, rules: Rules) -> Defence:
    """The melds and lay-offs, chosen together, that leave the defender the least deadwood."""
    search = Search(held, rules).allow_melds()
    if may_lay_off(knock, rules):
        search.allow_layoffs(knock.melds)
    deadwood, pieces = search.best(held)
    melds = tuple(piece.cards for piece in pieces if piece.onto is None)
    loose = cards_of(held - sum(held_of(piece.cards) for piece in pieces))
    laid_off = held - held_of(loose) - sum(map(held_of, melds))
    return Defence(melds, _placed(laid_off, knock, rules), loose, deadwood)


def shown_defence(
    held: Held, melds: Iterable[Cards], laid_off: Cards, knock: Arrangement, rules: Rules
) -> Defence:
    """The defence that a player names, checked. Each lay-off goes wherever it fits."""
    melds = tuple(melds)
    loose = cards_of(without(held, (*(card for meld in melds for card in meld), *laid_off)))
    checked = shown(held, melds, rules).melds
    if laid_off and not may_lay_off(knock, rules):
        when = "in these rules" if rules.layoffs == "never" else "against gin"
        raise IllegalMove("BAD_LAYOFF", f"Cards cannot be laid off {when}.")
    layoffs = _placed(held_of(laid_off), knock, rules)
    return Defence(checked, layoffs, loose, value_of(loose, rules))


def _placed(offered: Held, knock: Arrangement, rules: Rules) -> tuple[LayOff, ...]:
    """Where each card goes. It depends on the cards alone, so a record need not say."""
    if not offered:
        return ()
    # A joker must find a place like any other card, even where it counts nothing.
    search = Search(offered, replace(rules, joker_value=1)).allow_layoffs(knock.melds, longest=13)
    _, pieces = search.best(offered)
    if unplaced := offered - sum(held_of(piece.cards) for piece in pieces):
        raise IllegalMove(
            "BAD_LAYOFF", f"{spell(cards_of(unplaced))} cannot be laid off on the knocker's melds."
        )
    return tuple(
        LayOff(card, piece.onto)
        for piece in pieces
        if piece.onto is not None
        for card in piece.cards
    )


def outcome(
    knocker: int, defender: int, rules: Rules, *, big_gin: bool = False, multiplier: int = 1
) -> Outcome:
    """Scores a showdown from each side's deadwood."""
    if big_gin:
        return Outcome("big_gin", (rules.big_gin_bonus + defender) * multiplier, 0)
    if knocker == 0:
        return Outcome("gin", (rules.gin_bonus + defender) * multiplier, 0)
    if knocker < defender:
        return Outcome("knock", (defender - knocker) * multiplier, 0)
    if knocker == defender and rules.tie == "push":
        return Outcome("push", 0, 0)
    return Outcome("undercut", 0, (rules.undercut_bonus + knocker - defender) * multiplier)
