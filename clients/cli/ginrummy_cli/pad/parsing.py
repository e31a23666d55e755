"""What a line typed on the score pad means."""

import re

from ginrummy_rules import Malformed, Rules
from ginrummy_rules.errors import quoted
from ginrummy_rules.play.commands import EnterScore
from ginrummy_rules.record.pad import by_deadwood, by_points
from ginrummy_rules.scoring.showdown import End
from ginrummy_rules.seats import SEATS, Pair, Seat
from ginrummy_wire.names import name_key

HELP = """\
ann 23              Ann scored 23; add gin or undercut after it, if it was one
ann knock 4 27      Ann knocked with 4; the other had 27 after laying off
ann gin 27          Ann went gin, and the other had 27; likewise biggin
ann gin 27 x2       the same, in a hand that a spade doubled
ann 84 gin doubled  Ann scored 84 in such a hand, which doubles extra boxes
dead                nobody scored
undo, sheet         take the last hand back; show the sheet
quit                leave; the pad is saved after every hand
A name's first letters will do, and so will its seat, 1 or 2."""

_NUMBER = r"(\d{1,6})"
_DOUBLED = r"( x ?2| doubled?)?"
_ENDS: dict[str, End] = {
    "gin": "gin",
    "biggin": "big_gin",
    "undercut": "undercut",
    "knock": "knock",
}
_POINTS = re.compile(
    rf"(?:scores |scored |\+)?{_NUMBER}(?: points?)?(?: ({'|'.join(_ENDS)}))?( doubled)?"
)
_KNOCK = re.compile(
    rf"(?:knock(?:s|ed)? (?:with )?)?{_NUMBER}(?: to | against |[ /-]){_NUMBER}{_DOUBLED}"
)
_GIN = re.compile(rf"(big)?gins? {_NUMBER}{_DOUBLED}")
_WAYS = {
    "undercut": "give all its points, as in bob 30 undercut, or the knock, as in ann knock 9 4",
    "gin": "give the other's deadwood, as in ann gin 27",
    "knock": "give both deadwood counts, as in ann knock 4 27",
}


def parse_hand(line: str, players: Pair[str], rules: Rules) -> EnterScore:
    text = name_key(line)
    if text in ("dead", "push", "dead hand"):
        return by_points(None, 0, "push" if text == "push" else "dead", rules)
    seat, rest = _seat_and_rest(text, players)
    rest = " ".join(rest.replace(",", " ").split()).replace("big gin", "biggin")
    if found := _POINTS.fullmatch(rest):
        return by_points(seat, int(found[1]), _ENDS.get(found[2]), rules, bool(found[3]))
    if found := _KNOCK.fullmatch(rest):
        return by_deadwood(seat, int(found[1]), int(found[2]), rules, False, bool(found[3]))
    if found := _GIN.fullmatch(rest):
        return by_deadwood(seat, 0, int(found[2]), rules, bool(found[1]), bool(found[3]))
    way = next((way for word, way in _WAYS.items() if word in rest), "type help for examples")
    raise Malformed("BAD_SCORE", f"{quoted(line)} is not a hand's score; {way}.")


def _seat_and_rest(text: str, players: Pair[str]) -> tuple[Seat, str]:
    names = {seat: name_key(players.of(seat)) for seat in SEATS}
    for seat in sorted(SEATS, key=lambda each: -len(names[each])):
        if re.match(rf"{re.escape(names[seat])}[:, ]", text):
            return seat, text[len(names[seat]) + 1 :]
    first, _, rest = text.partition(" ")
    first = first.rstrip(":,")
    fitting = [seat for seat in SEATS if first == str(seat)] or [
        seat for seat in SEATS if names[seat].startswith(first)
    ]
    if len(fitting) != 1:
        either = " or ".join(map(quoted, players))
        raise Malformed("BAD_SCORE", f"Start with who scored or knocked, {either}; or type help.")
    return fitting[0], rest
