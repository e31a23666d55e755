"""What `hard` would play and why, quickly enough to wait for. It runs no rollouts."""

import numpy as np

from ginrummy_bots.hard import hard
from ginrummy_bots.learned.beliefs import DEADWOOD_STEPS, HOLDS
from ginrummy_bots.learned.policy import policy_for
from ginrummy_bots.review import reasons
from ginrummy_bots.review.facts import Facts, outs_phrase
from ginrummy_rules import BigGin, Card, Choice, Discard, Knock, Show, Take, View, choices
from ginrummy_rules.cards import spell
from ginrummy_rules.findings import Hint
from ginrummy_rules.seats import other

_LIKELY, _MOST_NAMED = 0.5, 6


def hint_for(view: View) -> Hint:
    """For a view whose seat is to move."""
    move, legal = hard(view), choices(view)
    chosen = next(each for each in legal if each.move == move)
    if isinstance(move, Show):
        laid_off = spell(card for card, _ in chosen.layoffs) or "nothing"
        reason = f"It lays off {laid_off} and leaves {chosen.deadwood} deadwood."
        return Hint(move=move, reason=reason, holds={}, opponent_text="")
    facts = Facts(policy_for(view.rules), view)
    holds = _chances_held(facts)
    reason, about_opponent = _why(facts, chosen, legal), _opponent_sentence(facts, holds)
    return Hint(move=move, reason=reason, holds=holds, opponent_text=about_opponent)


def _why(facts: Facts, chosen: Choice, legal: list[Choice]) -> str:
    first, deadwood = legal[0], chosen.deadwood or 0
    match chosen.move:
        case BigGin():
            return f"Every card melds, for a bonus of {facts.view.rules.big_gin_bonus}."
        case Knock(card) if not deadwood:
            return reasons.for_gin(facts, card)
        case _ if len(legal) == 1:
            return "It is the only move."
        case Knock():
            return f"A knock with {deadwood} deadwood scores now. {_undercut_risk(facts, deadwood)}"
        case Discard(card) if isinstance(first.move, Knock):
            knock = f"A knock with {first.deadwood} deadwood is open"
            risk = _undercut_risk(facts, first.deadwood or 0)
            return f"{knock}, but {reasons.playing_on(facts, card)}. {risk}"
        case Discard(card) if isinstance(first.move, Discard) and first.deadwood != deadwood:
            # The card that sheds the most deadwood is the one that the player is thinking of.
            why = reasons.against_discard(facts, first.move.card, card).sentence
            return f"Another card would shed more deadwood. {why}"
        case Discard(card):
            outs = outs_phrase(facts.outs(facts.without(card)))
            return (
                f"Discarding {card} leaves the least deadwood, {deadwood}, and {outs}. "
                f"The chance that the opponent could meld it is {_roughly(facts.danger(card))}."
            )
        case Take():
            return reasons.for_taking(facts)
    return reasons.against_taking(facts)


def _undercut_risk(facts: Facts, deadwood: int) -> str:
    chance = float(np.interp(deadwood, DEADWOOD_STEPS, _spread(facts)))
    as_little = "has as little deadwood, before lay-offs,"
    return f"The chance that the opponent {as_little} is {_roughly(chance)}."


def _roughly(chance: float) -> str:
    return "under 1%" if chance < 0.01 else f"about {chance:.0%}"


def _spread(facts: Facts) -> list[float]:
    """The chance that the opponent's deadwood is at most each step."""
    return list(np.maximum.accumulate(facts.beliefs.deadwood[0]))


def _chances_held(facts: Facts) -> dict[Card, float]:
    """Scaled so that they add up to a hand."""
    view = facts.view
    assert view.seat
    known = view.table.taken_by(other(view.seat))
    believed = {card: float(facts.beliefs.cards[0, card - 1, HOLDS]) for card in facts.unseen}
    scale = (view.rules.hand_size - len(known)) / sum(believed[card] for card in facts.unseen)
    unsure = {card: round(min(0.99, scale * chance), 2) for card, chance in believed.items()}
    return unsure | dict.fromkeys(known, 1.0)


def _opponent_sentence(facts: Facts, holds: dict[Card, float]) -> str:
    known = [card for card, chance in holds.items() if chance == 1]
    likely = [card for card, chance in holds.items() if _LIKELY < chance < 1]
    named = sorted(sorted(likely, key=holds.__getitem__)[-_MOST_NAMED:])
    deadwood = round(float(np.interp(0.5, _spread(facts), DEADWOOD_STEPS)))
    cards = [f"{how} {spell(c)}" for how, c in (("holds", known), ("probably holds", named)) if c]
    return f"The opponent {', '.join(cards)}{' and ' * bool(cards)}has about {deadwood} deadwood."
