"""A position in a few lines, with what the player may do about it."""

from ginrummy_cli.text.layout.lines import Line
from ginrummy_cli.text.phrases import SeatNames
from ginrummy_cli.text.showdown import arrangement_lines
from ginrummy_client import Update
from ginrummy_rules import BigGin, Choice, Discard, Knock, Take, View, arrange
from ginrummy_rules.cards import spell
from ginrummy_rules.notation.moves import spell_melds
from ginrummy_rules.seats import SEATS


def position_lines(view: View, players: SeatNames, aids: bool) -> list[Line]:
    table = view.table
    if table.phase == "joining":
        return [Line("Waiting for both players to sit down.")]
    lines = []
    if view.seat:
        melds, loose, _ = arrange(view.cards, view.rules)
        lines += arrangement_lines(melds, loose, view.rules)
    facts = [f"Stock {table.stock_count}.", f"Knock limit {table.hand.knock_limit}."]
    facts += [f"Upcard {table.pile[-1]}."] if table.pile else []
    for seat in SEATS:
        if aids and seat != view.seat and (taken := table.taken_by(seat)):
            facts.append(f"{players.name(seat)} took {spell(taken)}.")
    return [*lines, Line("  " + " ".join(facts), indent="  ")]


def choice_lines(update: Update, aids: bool) -> list[Line]:
    view, choices = update.view, update.choices
    top = view.table.pile[-1] if view.table.pile else None
    match view.phase:
        case "offer":
            return [Line(f"Take {top}, or pass?")]
        case "first_draw":
            return [Line("Draw from the stock: type draw.")]
        case "draw":
            return [Line(f"Draw, or take {top}?")]
        case "last_discard" if any(choice.move == Take() for choice in choices):
            return [Line(f"The stock is out. Take {top} and knock, or pass?")]
        case "last_discard":
            return [Line(f"The stock is out, and {top} does not let you knock: type pass.")]
        case "defence":
            return _defence_lines(choices[0])
    return _discard_lines(choices, aids)


def _discard_lines(choices: tuple[Choice, ...], aids: bool) -> list[Line]:
    leaves = [f"{c.move.card}={c.deadwood}" for c in choices if isinstance(c.move, Discard)]
    lines = (
        [Line(f"  Deadwood after discarding: {' '.join(leaves)}", "    ")]
        if leaves and aids
        else []
    )
    match choices[0]:
        case Choice(BigGin()):
            return [*lines, Line("You have big gin! Type biggin.")]
        case Choice(Knock(card), 0):
            return [*lines, Line(f"You have gin! Type gin, which discards {card}.")]
        case Choice(Knock(card), deadwood):
            or_else = ", or name a card to play on" if leaves else ""
            return [*lines, Line(f"You can knock with {deadwood}: type knock {card}{or_else}.")]
    return [*lines, Line("Discard which card?")]


def _defence_lines(best: Choice) -> list[Line]:
    laid_off = f", laying off {spell(card for card, _ in best.layoffs)}" if best.layoffs else ""
    return [
        Line(
            f"Your best defence leaves {best.deadwood}: {spell_melds(best.melds) or 'no melds'}"
            f"{laid_off}. Type show to play it, or show: MELDS | LAY-OFFS for your own."
        )
    ]
