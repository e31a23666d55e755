"""A position in a few lines, with what the player may do about it."""

from typing import Any

from ginrummy_cli.text.phrases import SeatNames, wrapped
from ginrummy_cli.text.showdown import arrangement_lines
from ginrummy_client import Update
from ginrummy_rules import BigGin, Choice, Discard, Knock, Take, View, arrange
from ginrummy_rules.cards import spell
from ginrummy_rules.events import Played
from ginrummy_rules.notation.moves import spell_melds, spell_move
from ginrummy_rules.seats import SEATS


def position_lines(view: View, seat_names: SeatNames) -> list[str]:
    table = view.table
    if table.phase == "joining":
        return ["Waiting for both players to sit down."]
    lines = []
    if view.seat:
        melds, loose, _ = arrange(view.cards, view.rules)
        lines += arrangement_lines(melds, loose, view.rules)
    facts = [f"Stock {table.stock_count}.", f"Knock limit {table.hand.knock_limit}."]
    facts += [f"Top discard {table.pile[-1]}."] if table.pile else []
    for seat in SEATS:
        if seat != view.seat and (taken := table.taken_by(seat)):
            facts.append(f"{seat_names.name(seat)} took {spell(taken)}.")
    return lines + wrapped("  " + " ".join(facts), indent="  ")


def choice_lines(update: Update) -> list[str]:
    view, choices = update.view, update.choices
    top = view.table.pile[-1] if view.table.pile else None
    match view.phase:
        case "offer":
            return [f"Take {top}, or pass?"]
        case "first_draw":
            return ["Draw from the stock: type draw."]
        case "draw":
            return [f"Draw, or take {top}?"]
        case "last_discard" if any(choice.move == Take() for choice in choices):
            return [f"The stock is out. Take {top} and knock, or pass?"]
        case "last_discard":
            return [f"The stock is out, and {top} does not let you knock: type pass."]
        case "defence":
            return _defence_lines(choices[0])
    return _discard_lines(choices)


def update_json(match_id: str, update: Update) -> dict[str, Any]:
    view, table = update.view, update.view.table
    return {
        "kind": "position",
        "match": match_id,
        "game": table.setting.number,
        "version": update.version,
        "phase": view.phase,
        "turn": table.turn,
        "seat": view.seat,
        "cards": list(map(str, view.cards)),
        "pile": list(map(str, table.pile)),
        "stock": table.stock_count,
        "knock_limit": table.hand.knock_limit,
        "plays": [_play_words(play) for play in table.history],
        "points": list(table.score.points),
        "seconds_left": update.clocks.left,
        "choices": [spell_move(choice.move) for choice in update.choices],
    }


def _play_words(play: Played) -> str:
    return f"{play.seat} {play.action} {play.card or ''}".rstrip()


def _discard_lines(choices: tuple[Choice, ...]) -> list[str]:
    leaves = [f"{c.move.card}={c.deadwood}" for c in choices if isinstance(c.move, Discard)]
    lines = wrapped(f"  Deadwood after discarding: {' '.join(leaves)}", "    ") if leaves else []
    match choices[0]:
        case Choice(BigGin()):
            return [*lines, "You have big gin! Type biggin."]
        case Choice(Knock(card), 0):
            return [*lines, f"You have gin! Type gin, which discards {card}."]
        case Choice(Knock(card), deadwood):
            or_else = ", or name a card to play on" if leaves else ""
            return [*lines, f"You can knock with {deadwood}: type knock {card}{or_else}."]
    return [*lines, "Discard which card?"]


def _defence_lines(best: Choice) -> list[str]:
    laid_off = f", laying off {spell(card for card, _ in best.layoffs)}" if best.layoffs else ""
    return wrapped(
        f"Your best defence leaves {best.deadwood}: {spell_melds(best.melds) or 'no melds'}"
        f"{laid_off}. Type show to play it, or show: MELDS | LAY-OFFS for your own."
    )
