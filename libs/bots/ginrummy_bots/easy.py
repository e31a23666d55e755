"""The simple player of the EAAI-21 challenge, against which published figures are measured."""

from random import Random

from ginrummy_bots.forced import forced_move, open_discards
from ginrummy_bots.partners import forms_meld
from ginrummy_rules import Card, Discard, Draw, Knock, Move, Pass, Take, View


def easy(view: View) -> Move:
    """Takes a card that melds, discards for the least deadwood, and knocks as soon as it may."""
    if move := forced_move(view):
        return move
    table = view.table
    if view.phase == "last_discard":
        return Take()
    if view.phase in ("offer", "draw"):
        if forms_meld(table.pile[-1], view.holding.held, view.rules):
            return Take()
        return Pass() if view.phase == "offer" else Draw()
    leaves = {card: deadwood for card, (deadwood, _) in open_discards(view).items()}
    if view.phase == "discard":
        repeats = _repeats(view)
        leaves = {card: left for card, left in leaves.items() if card not in repeats} or leaves
    least = min(leaves.values())
    rng = Random(view.holding.held << 10 | len(table.history))
    card = rng.choice([card for card, left in leaves.items() if left == least])
    return Knock(card) if least <= table.hand.knock_limit else Discard(card)


def _repeats(view: View) -> set[Card | None]:
    """The cards already swapped, either way round, for the card just drawn."""
    draws, drawn = iter(view.holding.draws), view.drawn
    got: Card | None = None
    repeats = set()
    for seat, action, card in view.table.history:
        if seat != view.seat:
            continue
        if action in ("draw", "take"):
            got = card or next(draws)
        elif action == "discard" and drawn in (got, card):
            repeats.add(card if got == drawn else got)
    return repeats
