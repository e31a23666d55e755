"""A heuristic that a person could follow: keep live outs, throw safe cards, knock with patience."""

from functools import lru_cache

from ginrummy_bots.forced import forced_move, open_discards
from ginrummy_bots.partners import forms_meld
from ginrummy_bots.reading import Reading, card_values
from ginrummy_rules import JOKER, Card, Discard, Draw, Knock, Move, Pass, Take, View
from ginrummy_rules.cards import Held, cards_of, held_of
from ginrummy_rules.melds import Melds
from ginrummy_rules.solver.arrange import after_each_discard

BEST_DRAWS = 7  # A hand is judged by this many of its best draws.
DANGER_POINTS = 6.0  # The cost of a discard that is sure to be melded.
EARLY_TURNS = 4  # Until then the opponent still holds enough deadwood to make a knock pay.
LATE_STOCK = 6  # From then gin is unlikely to come before the hand dies.
WORTH_WAITING = 15  # The least gin bonus for which a knock is put off.


def medium(view: View) -> Move:
    """Plays for the deadwood expected after the next draw, and for gin where gin pays."""
    if move := forced_move(view):
        return move
    if view.phase == "last_discard":
        return Take()
    if view.phase in ("offer", "draw"):
        if _wants(view, view.table.pile[-1]):
            return Take()
        return Pass() if view.phase == "offer" else Draw()
    return _end_turn(view)


def _wants(view: View, card: Card) -> bool:
    """Whether the card goes into a meld and leaves less deadwood."""
    held, rules = view.holding.held, view.rules
    if not forms_meld(card, held, rules):
        return False
    leaves = after_each_discard(held + (1 << card), rules)
    now, _ = leaves.pop(card)
    deadwood, melds = min(leaves.values())
    return deadwood < now and any(card in meld for meld in melds)


def _end_turn(view: View) -> Move:
    held, reading, leaves = view.holding.held, Reading(view), open_discards(view)
    lowest = min(leaves, key=lambda card: leaves[card][0])
    least = leaves[lowest][0]
    may_knock = least <= view.table.hand.knock_limit
    if may_knock and (not least or view.phase == "last_knock" or _knocks(view, least)):
        return Knock(lowest)

    def cost(card: Card) -> float:
        prospects = _prospects(view, reading, held - (1 << card), *leaves[card])
        return prospects + DANGER_POINTS * reading.danger(card)

    # No lookahead makes up for much more than a court card's worth of deadwood.
    sensible = [card for card in leaves if leaves[card][0] <= least + 10 and card != JOKER]
    return Discard(min(sensible or [lowest], key=cost))


def _prospects(view: View, reading: Reading, held: Held, deadwood: int, melds: Melds) -> float:
    """The mean deadwood left after each of the best few draws."""
    counts = view.rules.joker_value, view.rules.ace_value
    loose = held - _melded(melds)
    values = _values(loose, *counts)
    highest = values[0] if values else 0
    after = [deadwood - highest + min(low, highest) for low in reading.lowest_unseen[:BEST_DRAWS]]
    for melded in reading.outs(loose, melds).values():
        after.append(sum(_values(loose - melded, *counts)[1:]))
    best = sorted(after)[:BEST_DRAWS]
    return sum(best) / len(best)


@lru_cache(1024)
def _melded(melds: Melds) -> Held:
    return sum(map(held_of, melds))


@lru_cache(4096)
def _values(held: Held, joker_value: int, ace_value: int) -> list[int]:
    """Highest first."""
    counts = card_values(joker_value, ace_value)
    return sorted([counts[card] for card in cards_of(held)], reverse=True)


def _knocks(view: View, deadwood: int) -> bool:
    """Whether to knock now rather than play on for gin or an undercut."""
    table, rules = view.table, view.rules
    assert view.seat
    turns = sum(play.action == "discard" and play.seat == view.seat for play in table.history)
    if turns < EARLY_TURNS or rules.gin_bonus < WORTH_WAITING:
        return True
    needed = rules.game_target - max(column.points.of(view.seat) for column in table.score.columns)
    if 0 < needed <= 10 - deadwood:
        return True
    return table.stock_count <= LATE_STOCK and deadwood <= 3
