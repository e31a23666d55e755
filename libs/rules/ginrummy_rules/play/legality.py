"""Which moves a seat may make. Everything here reads the seat's view and nothing else."""

from dataclasses import replace
from typing import NamedTuple

from ginrummy_rules.cards import JOKER, NATURALS, Card, Cards, Held, holds, spell
from ginrummy_rules.errors import IllegalMove
from ginrummy_rules.melds import Arrangement, Melds, shown
from ginrummy_rules.moves import BigGin, Discard, Draw, Join, Knock, Move, Pass, Show, Take
from ginrummy_rules.options import Rules
from ginrummy_rules.scoring.showdown import Defence, LayOff, best_defence, shown_defence
from ginrummy_rules.solver.arrange import KnockMelds, after_each_discard, least_deadwood
from ginrummy_rules.table import Phase
from ginrummy_rules.view import View


class Choice(NamedTuple):
    """A legal move and, for one that ends a turn, what it leaves."""

    move: Move
    deadwood: int | None = None
    melds: Melds = ()
    layoffs: tuple[LayOff, ...] = ()


_PHASES: dict[Phase, tuple[tuple[type[Move], ...], str]] = {
    "offer": ((Take, Pass), "Take the upcard or pass."),
    "first_draw": ((Draw,), "This hand's first draw must be from the stock."),
    "draw": ((Draw, Take), "Draw from the stock or take the upcard first."),
    "discard": ((Discard, Knock, BigGin), "You have drawn, so discard or knock."),
    "last_discard": ((Take, Pass), "The stock is out: take the last discard to knock, or pass."),
    "last_knock": ((Knock, BigGin), "You took the last discard, so you must knock."),
    "defence": ((Show,), "Your opponent has knocked, so show your melds."),
}
_DISCARDS = {card: Discard(card) for card in (*NATURALS, JOKER)}
_KNOCKS = {card: Knock(card) for card in _DISCARDS}


def legal_moves(view: View) -> list[Move]:
    """Every move open to the viewer now, apart from resigning, which always is."""
    return [choice.move for choice in choices(view)]


def choices(view: View) -> list[Choice]:
    """The legal moves, with what each leaves. Gin and knocks come first, least deadwood first."""
    table, seat, _ = view
    if seat and table.phase == "joining" and not table.setting.joined.of(seat):
        return [Choice(Join())]
    if seat is None or table.turn != seat:
        return []
    if table.is_discarding:
        return _ways_to_end_turn(view)
    if table.phase == "defence":
        melds, layoffs, _, deadwood = defence_for(view, Show())
        return [Choice(Show(), deadwood, melds, layoffs)]
    if table.phase == "last_discard" and not _could_knock_with_last_discard(view):
        return [Choice(Pass())]
    return _PLAIN_CHOICES[table.phase][:]


_PLAIN_CHOICES: dict[Phase, list[Choice]] = {
    "offer": [Choice(Take()), Choice(Pass())],
    "first_draw": [Choice(Draw())],
    "draw": [Choice(Draw()), Choice(Take())],
    "last_discard": [Choice(Take()), Choice(Pass())],
}


def _ways_to_end_turn(view: View) -> list[Choice]:
    table, _, (held, _) = view
    rules, limit = table.setting.rules, table.setting.hand.knock_limit
    leaves = after_each_discard(held, rules)
    if taken := table.just_taken:
        del leaves[taken]
    ranked = sorted([(deadwood, card, melds) for card, (deadwood, melds) in leaves.items()])
    ways = []
    if has_big_gin(held, rules):
        ways.append(Choice(BigGin(), 0, knock_for(view, BigGin()).melds))
    if ranked[0][0] <= limit:
        knocks = KnockMelds(held, table.pile, rules)
        for deadwood, card, _ in ranked:
            if deadwood <= limit:
                ways.append(Choice(_KNOCKS[card], *knocks.melds_without(card)))
    if table.phase == "discard":
        ways += [Choice(_DISCARDS[card], deadwood, melds) for deadwood, card, melds in ranked]
    return ways


def check_turn(view: View, move: Move) -> None:
    """Refuses a move that does not belong to this point of this seat's turn."""
    table = view.table
    if table.phase == "over":
        raise IllegalMove("GAME_OVER", "The game is over.")
    if table.turn is None:
        raise IllegalMove("NOT_DEALT", "The cards have not been dealt yet.")
    if table.turn != view.seat:
        raise IllegalMove("NOT_YOUR_TURN", "It is not your turn.")
    kinds, instead = _PHASES[table.phase]
    if not isinstance(move, kinds):
        if table.is_discarding and not table.history:
            instead = "You were dealt an extra card, so start by discarding or knocking."
        raise IllegalMove("WRONG_PHASE", instead)
    taking_last = table.phase == "last_discard" and isinstance(move, Take)
    if taking_last and not _could_knock_with_last_discard(view):
        raise IllegalMove(
            "OVER_KNOCK_LIMIT",
            f"The last discard may be taken only to knock, and {table.pile[-1]} does not let you.",
        )


def check_discard(view: View, card: Card) -> None:
    if not holds(view.holding.held, card):
        raise IllegalMove("CARD_NOT_HELD", f"You do not hold {card}.")
    if card == view.table.just_taken:
        raise IllegalMove(
            "JUST_TAKEN", f"You have just taken {card}, so you cannot discard it this turn."
        )


def knock_for(view: View, move: Knock | BigGin) -> Arrangement:
    """What a knock or big gin shows, if it is allowed."""
    table, _, (held, _) = view
    rules, limit = table.rules, table.hand.knock_limit
    if isinstance(move, BigGin):
        return big_gin(held, move.melds, table.pile, rules)
    check_discard(view, move.card)
    if move.melds is None:
        knock = KnockMelds(held, table.pile, rules).discarding(move.card)
    elif move.card != JOKER and any(move.card in meld for meld in move.melds):
        raise IllegalMove("BAD_MELD", f"{move.card} cannot be both discarded and melded.")
    else:
        knock = shown(held - (1 << move.card), move.melds, rules)
    check_limit(knock.deadwood, limit, f"Knocking with {move.card} leaves", rules)
    return knock


def check_limit(deadwood: int, limit: int, lead: str, rules: Rules) -> None:
    if deadwood > limit:
        needed = f"the knock limit is {limit}" if limit else "only gin ends this hand"
        hint = knock_on_ten_hint(deadwood, limit, rules)
        raise IllegalMove("OVER_KNOCK_LIMIT", f"{lead} {deadwood} deadwood, and {needed}.{hint}")


def knock_on_ten_hint(deadwood: int, limit: int, rules: Rules) -> str:
    """Most people learned to knock on ten, and the default rules do not allow it."""
    is_near = (deadwood, limit, rules.knock_limit) == (10, 9, 9)
    return " The standard rules allow 10; in a terminal, use --rules standard." * is_near


def defence_for(view: View, move: Show) -> Defence:
    """What a defence shows, if it is allowed."""
    showdown = view.table.setting.showdown
    assert showdown and showdown.knock
    knock, held = showdown.knock.shown, view.holding.held
    if move.melds is None and not move.layoffs:
        return best_defence(held, knock, view.rules)
    return shown_defence(held, move.melds or (), move.layoffs, knock, view.rules)


def big_gin(held: Held, melds: Melds | None, pile: Cards, rules: Rules) -> Arrangement:
    """What big gin shows, if these cards make it."""
    if not rules.big_gin_bonus:
        raise IllegalMove("NO_BIG_GIN", "These rules have no big gin; knock to go gin.")
    if melds is None:
        knock = KnockMelds(held, pile, replace(rules, joker_value=1)).discarding(None)
    else:
        knock = shown(held, melds, rules)
    if knock.loose:
        raise IllegalMove(
            "NO_BIG_GIN", f"Big gin needs every card in a meld, which leaves {spell(knock.loose)}."
        )
    return knock


def has_big_gin(held: Held, rules: Rules) -> bool:
    if not rules.big_gin_bonus:
        return False
    # Every card must meld, even a joker that would count nothing.
    return not least_deadwood(held, rules if rules.joker_value else replace(rules, joker_value=1))


def _could_knock_with_last_discard(view: View) -> bool:
    table, top = view.table, view.table.pile[-1]
    held = view.holding.held + (1 << top)
    leaves = after_each_discard(held, table.rules)
    del leaves[top]
    return min(leaves.values())[0] <= table.hand.knock_limit or has_big_gin(held, table.rules)
