"""Moves in words, as a record holds them and as a player types them."""

import re
from typing import NamedTuple, assert_never

from ginrummy_rules.cards import Card, spell
from ginrummy_rules.errors import Malformed, quoted, suggestion
from ginrummy_rules.melds import Melds
from ginrummy_rules.moves import BigGin, Discard, Draw, Join, Knock, Move, Pass, Resign, Show, Take
from ginrummy_rules.notation.cards import parse_card, parse_cards

VERBS = ("pass", "take", "draw", "discard", "knock", "biggin", "show", "resign")

_VERB = re.compile(r"\s*(pass|take|draw|discard|knock|big[\s_-]*gin|show|resign)", re.I | re.A)
_BRACKETED = re.compile(r"[(\[{]([^/()\[\]{}]*+)[)\]}]")
_WHOLE_WORD = re.compile(r"[^\s:]*")


class Written(NamedTuple):
    move: Move
    card: Card | None = None  # The card named after `take` or `draw`.


def parse_move(text: str) -> Written:
    """Reads `draw`, `Discard 10♥`, `knock Kd: 4h 5h 6h / 9s 9c 9d`, `show: 2s 3s 4s | 7h`.

    Without a colon or cards, `knock`, `biggin` and `show` ask for the best melds.
    """
    text = text.strip()
    found = _VERB.match(text)
    if found is None:
        raise _unknown(text)
    verb, rest = re.sub(r"[\s_-]", "", found[1].lower()), text[found.end() :]
    try:
        return _after_verb(verb, rest.strip())
    except Malformed:
        # `drawKc` is a draw, but `drawn` is no verb rather than a draw of the card "n".
        if rest[:1].isalpha():
            raise _unknown(text) from None
        raise


def spell_move(move: Move) -> str:
    """The words that `parse_move` reads back. Joining, which no record holds, is `join`."""
    match move:
        case Join() | Pass() | Draw() | Take() | Resign():
            return type(move).__name__.lower()
        case Discard(card):
            return f"discard {card}"
        case Knock(card, melds):
            return f"knock {card}{_spell_shown(melds)}"
        case BigGin(melds):
            return f"biggin{_spell_shown(melds)}"
        case Show(melds, layoffs):
            if layoffs:
                return f"show{_spell_shown(melds or ())} | {spell(layoffs)}"
            return f"show{_spell_shown(melds)}"
        case _:
            assert_never(move)


def parse_melds(text: str) -> Melds:
    """Groups that `/` parts, or that stand in brackets of their own."""
    parted = _BRACKETED.sub(lambda it: f"/{it[1]}/" if len(parse_cards(it[1])) > 2 else it[0], text)
    return tuple(meld for part in parted.split("/") if (meld := parse_cards(part)))


def spell_melds(melds: Melds) -> str:
    return " / ".join(map(spell, melds))


def _after_verb(verb: str, rest: str) -> Written:
    if verb in ("pass", "resign"):
        if rest:
            raise Malformed("BAD_MOVE", f"Nothing follows {verb}, but here {quoted(rest)} does.")
        return Written(Pass() if verb == "pass" else Resign())
    if verb in ("take", "draw"):
        return Written(Take() if verb == "take" else Draw(), parse_card(rest) if rest else None)
    if verb == "biggin":
        return Written(BigGin(parse_melds(rest.removeprefix(":")) if rest else None))
    if verb == "show":
        melded, _, laid_off = rest.removeprefix(":").partition("|")
        return Written(Show(parse_melds(melded), parse_cards(laid_off)) if rest else Show())
    card, colon, melds = rest.partition(":") if verb == "knock" else (rest, "", "")
    if not card:
        raise Malformed("BAD_MOVE", f"Name the card to discard, as in {verb} Kd.")
    if verb == "discard":
        return Written(Discard(parse_card(card)))
    return Written(Knock(parse_card(card), parse_melds(melds) if colon else None))


def _spell_shown(melds: Melds | None) -> str:
    return "" if melds is None else f": {spell_melds(melds)}".rstrip()


def _unknown(text: str) -> Malformed:
    if not text:
        return Malformed("BAD_MOVE", f"The move is empty. Choose from {', '.join(VERBS)}.")
    word = _WHOLE_WORD.findall(text[:80])[0] or text
    if word.lower() == "gin":
        return Malformed("BAD_MOVE", "Gin is written as a knock, as in knock Kd.")
    return Malformed("BAD_MOVE", f"{quoted(word)} is not a move. {suggestion(word.lower(), VERBS)}")
