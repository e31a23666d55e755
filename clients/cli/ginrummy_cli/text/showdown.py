"""The end of a hand: both players' cards, the lay-offs, and the arithmetic."""

from ginrummy_cli.text.layout.lines import Line
from ginrummy_cli.text.phrases import SeatNames
from ginrummy_rules.cards import Cards, spell, value
from ginrummy_rules.events import Defended, Knocked
from ginrummy_rules.melds import Melds
from ginrummy_rules.notation.moves import spell_melds
from ginrummy_rules.options import Rules
from ginrummy_rules.scoring.score import HandScore
from ginrummy_rules.seats import Pair, Seat
from ginrummy_rules.table import Showdown
from ginrummy_wire.enums import UNKNOWN

END_WORDS = {
    "knock": "knock",
    "gin": "gin",
    "big_gin": "big gin",
    "undercut": "undercut",
    "push": "push",
    "dead": "dead hand",
    UNKNOWN: "other",
}


def showdown_lines(
    showdown: Showdown, rules: Rules, names: Pair[str], you: Seat | None = None
) -> list[Line]:
    """As much of a showdown as has been shown."""
    players, lines = SeatNames(names, you), []
    if knock := showdown.knock:
        lines.append(Line(f"{players.does(knock.seat, 'show')}:"))
        lines += arrangement_lines(knock.shown.melds, knock.shown.loose, rules)
        if defended := showdown.defence:
            lines.append(Line(f"{players.does(defended.seat, 'show')}:"))
            lines += _defence_lines(defended, knock, rules)
    if score := showdown.score:
        how = "" if score.end in (None, "dead") else f"{END_WORDS[score.end].capitalize()}: "
        lines.append(Line(how + result_clause(showdown, score, rules, players)))
    return lines


def arrangement_lines(melds: Melds, loose: Cards, rules: Rules) -> list[Line]:
    return [*_row("Melds", spell_melds(melds) or "none"), *_deadwood_lines(loose, rules)]


def result_clause(showdown: Showdown, score: HandScore, rules: Rules, players: SeatNames) -> str:
    """Who scores what, and why. It follows the name of the hand's end."""
    if score.end == "dead":
        return "The hand is dead: nobody scores."
    if score.winner is None:
        return "equal deadwood, so nobody scores." if score.end else "Nobody scores."
    scores = players.does(score.winner, "score")
    if score.end in (None, UNKNOWN) or not (showdown.knock and showdown.defence):
        return f"{scores} {sum(score.points)}."
    knocker, defender = showdown.knock.shown.deadwood, showdown.defence.defence.deadwood
    if score.end == "knock":
        working = f"{defender} - {knocker}"
    elif score.end == "undercut":
        working = f"{rules.undercut_bonus} bonus + {knocker} - {defender}"
    else:
        bonus = rules.gin_bonus if score.end == "gin" else rules.big_gin_bonus
        working = f"{bonus} bonus + {defender}"
    if showdown.multiplier > 1:
        working = f"({working}) x {showdown.multiplier} for the spade upcard"
    return f"{scores} {working} = {sum(score.points)}."


def _defence_lines(defended: Defended, knock: Knocked, rules: Rules) -> list[Line]:
    melds, layoffs, loose, _ = defended.defence
    lines = _row("Melds", spell_melds(melds) or "none")
    for index, meld in enumerate(knock.shown.melds):
        if cards := [card for card, onto in layoffs if onto == index]:
            lines += _row("Laid off", f"{spell(cards)} on {spell(meld)}")
    return lines + _deadwood_lines(loose, rules)


def _deadwood_lines(loose: Cards, rules: Rules) -> list[Line]:
    if not loose:
        return _row("Deadwood", "none")
    loose = tuple(sorted(loose, key=lambda card: card.rank))
    values = [value(card, rules) for card in loose]
    working = f"{'+'.join(map(str, values))} = " if len(values) > 1 else ""
    return _row("Deadwood", f"{spell(loose)} ({working}{sum(values)})")


def _row(label: str, text: str) -> list[Line]:
    return [Line(f"  {label + ':':<10}{text}", indent=" " * 12)]
