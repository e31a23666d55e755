"""What a typed line means: a record's move words, or something shorter."""

import contextlib
from typing import Literal

from ginrummy_rules import (
    BigGin,
    Discard,
    IllegalMove,
    Knock,
    Malformed,
    Move,
    Take,
    View,
    choices,
    parse_card,
)
from ginrummy_rules.notation.moves import parse_move
from ginrummy_rules.play.legality import check_limit, check_turn

Request = Literal["look", "help", "quit", "pile", "score", "rules", "hint", "tutor", "resign"]

HELP = """\
draw             draw from the stock (or just: dr)
take             take the upcard (ta)
pass             pass on the first upcard (p)
discard Kd       discard a card, or just name it: Kd, 10h, joker
knock Kd         knock with the best melds; `knock` or `gin` picks the card too
knock Kd: 4h 5h 6h / 9s 9c 9d     knock with melds of your own choosing
biggin           show all your cards in melds, where the rules have big gin
show             defend as well as can be; or, show: 2s 3s 4s | 7h
look, or Enter   see your hand again; also: pile, score, rules
hint, tutor      ask what to play, and why; have a bad move stopped before it is sent
say good luck    say a set phrase; `say` lists them, and `mute` hides your opponent's
time             give your opponent another minute
pause, unpause   ask for a pause or agree to one; turn it down, or ask to play on
resign           give up the match; it asks first
quit             leave, and come back later with `ginrummy resume`"""

_REQUESTS: dict[str, Request] = {
    **dict.fromkeys(("", "look", "l", "hand"), "look"),
    **dict.fromkeys(("help", "?"), "help"),
    **dict.fromkeys(("quit", "exit", "leave"), "quit"),
    "pile": "pile",
    **dict.fromkeys(("score", "sheet"), "score"),
    "rules": "rules",
    "hint": "hint",
    "tutor": "tutor",
    "resign": "resign",
}
_SHORT = {"dr": "draw", "ta": "take", "p": "pass", "di": "discard", "kn": "knock", "g": "gin"}
_SHORT |= {"u": "take"}  # The key on the screens.
# These are also a suit and a rank, so they count only where no card could be meant.
_SHORT_BEFORE_DRAWING = {"d": "draw", "t": "take"}
_SHORT_BEFORE_A_CARD = {"d": "discard", "k": "knock"}


def parse_line(line: str, view: View) -> Move | Request:
    if request := _REQUESTS.get(line.lower()):
        return request
    with contextlib.suppress(Malformed):
        return Discard(parse_card(line))
    if line[:1].isdigit():  # As in `10 h`. With a letter, `k d` could be a knock.
        with contextlib.suppress(Malformed):
            return Discard(parse_card(line.replace(" ", "")))
    verb, _, rest = line.replace("\t", " ").partition(" ")
    drawing = view.phase in ("offer", "first_draw", "draw", "last_discard")
    short = _SHORT | (_SHORT_BEFORE_DRAWING if drawing else _SHORT_BEFORE_A_CARD if rest else {})
    verb = short.get(verb.lower(), verb)
    if verb.lower() in ("discard", "knock", "gin"):
        rest = _with_its_suit(rest, view)
    if verb.lower() in ("knock", "gin") and not rest:
        return _best_knock(view, gin=verb.lower() == "gin")
    if verb.lower() == "gin":
        return _gin_with(view, rest)
    if verb[:1].isdigit() or (len(line) <= 2 and verb not in short.values()):
        parse_card(line)  # Which says what is wrong with the card.
    move, named = parse_move(f"{verb} {rest}")
    pile = view.table.pile
    if isinstance(move, Take) and named and pile and named != pile[-1]:
        raise IllegalMove("NOT_ON_TOP", f"The upcard is {pile[-1]}, not {named}.")
    return move


def _with_its_suit(typed: str, view: View) -> str:
    """A rank is enough for a card, if only one of that rank is held."""
    rank = typed.strip().upper().replace("10", "T")
    held = [str(card) for card in view.cards if str(card)[0] == rank and str(card) != "Jk"]
    return held[0] if len(held) == 1 else typed


def _best_knock(view: View, gin: bool) -> Move:
    check_turn(view, BigGin())
    best = choices(view)[0]
    lead, deadwood = "Your best discard leaves", best.deadwood or 0
    if deadwood and (gin or not view.table.hand.knock_limit):
        raise IllegalMove("OVER_KNOCK_LIMIT", f"{lead} {deadwood} deadwood, and gin needs none.")
    check_limit(deadwood, view.table.hand.knock_limit, lead, view.rules)
    return best.move


def _gin_with(view: View, card: str) -> Move:
    knock = Knock(parse_card(card))
    if any(choice.move == knock and choice.deadwood for choice in choices(view)):
        raise IllegalMove("NOT_GIN", f"That leaves deadwood; to knock, type knock {knock.card}.")
    return knock
