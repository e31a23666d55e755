"""Why one move is worse than another, in a sentence made of facts that the player could have had.

Every number belongs to the move named beside it. `test_reasons.py` counts each of them again.
"""

from typing import Literal, NamedTuple

from ginrummy_bots.learned.arrays import Ints
from ginrummy_bots.review.facts import Exchange, Facts, often, outs_phrase
from ginrummy_rules import JOKER, BigGin, Card, Discard, Knock, Take
from ginrummy_rules.cards import spell
from ginrummy_rules.findings import Alternative
from ginrummy_rules.notation.counts import counted
from ginrummy_rules.solver.arrange import best_melds
from ginrummy_rules.table import DEAD_STOCK

MistakeKind = Literal[
    "missed_gin",
    "missed_knock",
    "bad_knock",
    "missed_take",
    "bad_take",
    "broken_meld",
    "risky_discard",
    "lost_outs",
    "kept_deadwood",
]


class Reason(NamedTuple):
    kind: MistakeKind
    sentence: str


def kind_of(facts: Facts, played: Alternative, better: Alternative) -> MistakeKind:
    match played.move, better.move:
        case _ if better.is_gin:
            return "missed_gin"
        case Knock(), _:
            return "bad_knock"
        case Discard(card), Discard(instead):
            return against_discard(facts, card, instead).kind
        case Discard(), _:
            return "missed_knock"
        case Take(), _:
            return "bad_take"
    return "missed_take"


def reason_for(facts: Facts, played: Alternative, better: Alternative, knock_results: Ints) -> str:
    """`knock_results` are the points of whichever move knocks, the played one if both do."""
    rules = facts.view.rules
    match played.move, better.move:
        case _, BigGin():
            return f"Every card melds, which is big gin, for a bonus of {rules.big_gin_bonus}."
        case BigGin(), _:
            return f"Gin pays {rules.gin_bonus} here, and big gin only {rules.big_gin_bonus}."
        case _, Knock(card) if better.is_gin:
            return for_gin(facts, card)
        case Knock(card), Knock(instead):
            return _which_knock(card, played.deadwood, instead, better.deadwood, knock_results)
        case Knock(), Discard(instead):
            return _against_knocking(facts, played.deadwood, instead, knock_results)
        case Discard(card), Knock():
            return _for_knocking(facts, better.deadwood, card, knock_results)
        case Discard(card), Discard(instead):
            return against_discard(facts, card, instead).sentence
        case Take(), _:
            return against_taking(facts)
    return for_taking(facts)


def for_gin(facts: Facts, card: Card) -> str:
    return (
        f"Discarding {card} is gin, which cannot be undercut and scores "
        f"{facts.view.rules.gin_bonus} plus the opponent's deadwood."
    )


def for_taking(facts: Facts) -> str:
    exchange = facts.best_exchange()
    if not exchange.deadwood:
        return f"{_exchanging(exchange)} is gin."
    if facts.view.phase == "last_discard":
        knock = f"a knock with {exchange.deadwood} deadwood"
        return f"{_exchanging(exchange)} allows {knock} before the hand dies."
    makes = f" makes {spell(exchange.meld)} and" if exchange.meld else ""
    sentence = f"{_exchanging(exchange)}{makes} {_saving(facts, exchange)}"
    now, then = facts.outs(facts.held), facts.outs(exchange.kept)
    if not exchange.meld and len(then) > len(now):
        return f"{sentence}. It leaves {outs_phrase(then)}, where the hand now has {len(now)}."
    return f"{sentence}."


def against_taking(facts: Facts) -> str:
    exchange = facts.least_exchange()
    if facts.view.phase == "last_discard":
        knock = f"a knock with {exchange.deadwood} deadwood"
        return f"{_exchanging(exchange)} forces {knock}, at the risk of an undercut."
    makes = "" if exchange.meld else " makes no meld and"
    does = f"{_exchanging(exchange)}{makes} {_saving(facts, exchange)}"
    if gins := facts.gin_outs(facts.held):
        return f"{does}, while a draw has {outs_phrase(gins)} for gin."
    if outs := facts.outs(facts.held):
        return f"{does}, while a draw has {outs_phrase(outs)}."
    return f"{does}, and shows the opponent a card."


def _exchanging(exchange: Exchange) -> str:
    return f"Taking {exchange.taken} and discarding {exchange.thrown}"


def _saving(facts: Facts, exchange: Exchange) -> str:
    now, left = facts.deadwood(facts.held), exchange.deadwood
    saves = f"saves {now - left} deadwood" if left < now else "saves no deadwood"
    return f"{saves}, which allows a knock" if left <= facts.view.table.hand.knock_limit else saves


def against_discard(facts: Facts, card: Card, instead: Card) -> Reason:
    """Of the ways in which the two discards differ, the one that probably matters most."""
    kept, could_keep = facts.without(card), facts.without(instead)
    left, could_leave = facts.deadwood(kept), facts.deadwood(could_keep)
    whole, melds = best_melds(facts.held, facts.view.rules)
    deadwood = f"leaves {left} deadwood, where {instead} leaves {could_leave}"
    broken = next((meld for meld in melds if card in meld), None)
    if broken and left > whole:
        return Reason("broken_meld", f"Discarding {card} breaks {spell(broken)} and {deadwood}.")
    if card == JOKER:
        return Reason("risky_discard", "A joker melds with almost anything, in either hand.")
    danger, safer = facts.danger(card), facts.danger(instead)
    outs, more = facts.outs(kept), facts.outs(could_keep)
    gins, more_gins = facts.gin_outs(kept), facts.gin_outs(could_keep)
    lost = [out for out in more if out not in outs]
    near = " and ".join(map(str, facts.taken_near(card)))
    fewer_gins = (
        f"Discarding {card} leaves {outs_phrase(gins)} for gin, "
        f"where {instead} leaves {outs_phrase(more_gins)}."
    )
    fewer_outs = f"Discarding {card} gives up {outs_phrase(lost)}, " + (
        f"where {instead} gives up only {outs_phrase(spared)}."
        if (spared := [out for out in outs if out not in more])
        else f"leaving {counted(len(outs), 'out')} where {instead} leaves {len(more)}."
    )
    riskier = (
        f"The opponent {f'took {near}, and ' if near else ''}would meld {card} "
        f"about {danger:.0%} of the time, against {safer:.0%} for {instead}."
    )
    weighed = {
        Reason("lost_outs", fewer_gins): 3.0 * (len(more_gins) - len(gins)),
        Reason("lost_outs", fewer_outs): 1.5 * (len(more) - len(outs)),
        Reason("risky_discard", riskier): 14 * (danger - safer),
        Reason("kept_deadwood", f"Discarding {card} {deadwood}."): 0.3 * (left - could_leave),
    }
    reason = max(weighed, key=weighed.__getitem__)
    if weighed[reason] > 0.5:
        return reason
    live, fewer = facts.unseen_neighbours(card), facts.unseen_neighbours(instead)
    if live > fewer:
        builds = f"{card} has {counted(live, 'unseen card')} to build a meld with"
        return Reason("lost_outs", f"{builds}, and {instead} has {fewer}.")
    counts = (
        f"Discarding {card} leaves {left} deadwood and {outs_phrase(outs)}, "
        f"where {instead} leaves {could_leave} and {outs_phrase(more)}."
    )
    if could_leave >= left and len(more) <= len(outs):
        counts += " So no simple count shows why, but the second hand has the better chances."
    return Reason(reason.kind, counts)


def playing_on(facts: Facts, card: Card) -> str:
    """What a discard without a knock keeps open."""
    kept, throwing = facts.without(card), f"playing on with a discard of {card}"
    if facts.view.table.stock_count <= DEAD_STOCK:
        return "the stock has run out, so a discard lets the hand die"
    if gins := facts.gin_outs(kept):
        return f"{throwing} leaves {outs_phrase(gins)} for gin"
    if outs := facts.outs(kept):
        return f"{throwing} leaves {outs_phrase(outs)}, and none for gin"
    return f"{throwing} keeps only the chance of an undercut"


def _which_knock(card: Card, left: int, instead: Card, could_leave: int, results: Ints) -> str:
    if left > could_leave:
        return f"A knock that discards {instead} leaves {could_leave} deadwood, and {card} {left}."
    return (
        f"This knock is undercut {often((results < 0).mean())}, and discarding {instead} "
        "shows melds that leave the opponent less to lay off."
    )


def _against_knocking(facts: Facts, deadwood: int, instead: Card, results: Ints) -> str:
    risk, won = (results < 0).mean(), results[results > 0]
    if risk >= 0.1 or not len(won):
        cost = f"is undercut {often(risk)} here"
    else:
        cost = f"wins only about {counted(round(won.mean()), 'point')} here"
    return f"A knock with {deadwood} deadwood {cost}, while {playing_on(facts, instead)}."


def _for_knocking(facts: Facts, deadwood: int, card: Card, results: Ints) -> str:
    won = results[results > 0]
    pays = f", for about {counted(round(won.mean()), 'point')}" if len(won) else ""
    wins = f"wins {often(len(won) / len(results))} here{pays}"
    return f"A knock with {deadwood} deadwood {wins}, while {playing_on(facts, card)}."
