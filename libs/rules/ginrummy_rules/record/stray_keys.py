"""Telling a slip from a note. An unknown key is refused only if it looks meant for the score."""

from collections.abc import Callable, Iterator
from datetime import date
from difflib import get_close_matches
from typing import Any, Literal, get_args

from ginrummy_rules.errors import Malformed, quoted
from ginrummy_rules.options import OPTIONS, as_name
from ginrummy_rules.presets import PRESETS
from ginrummy_rules.record.document import Document, KeyPath
from ginrummy_rules.record.fields import Fields, fault
from ginrummy_rules.scoring.showdown import End

Section = Literal["match", "rules", "game", "hand"]

# For each key, the types of value that a slip of it would have.
_SECTIONS: dict[Section, dict[str, tuple[type, ...]]] = {
    "match": {
        "format": (str,),
        "id": (),
        "players": (list,),
        "bots": (list,),
        "started": (date,),
        "ended": (date,),
        "rules": (dict,),
        "games": (dict,),
    },
    "rules": {"preset": (str,), **dict.fromkeys(OPTIONS, (int, bool, str))},
    "game": {
        "id": (),
        "commitment": (str,),
        "secret": (str,),
        "contributions": (list,),
        "draw_for_deal": (list, str),
        "seats_joined": (list,),
        "cut_short": (str, bool),
        "forfeited_by": (int, str),
        "hands": (dict,),
    },
    "hand": {
        "dealer": (int,),
        "deal": (list,),
        "upcard": (str,),
        "stock": (str, list),
        "moves": (list,),
        "points": (list, int, str),
        "end": (str,),
        "doubled": (bool, str),
    },
}
_HOMES = {key: section for section, keys in reversed(_SECTIONS.items()) for key in keys}
_WHERE = {
    "match": "at the top of the file, above any heading",
    "rules": "under [rules]",
    "game": "under [[games]], above that game's hands",
    "hand": "in a hand, under [[games.hands]]",
}
_HEADINGS = {"rules": "[rules]", "games": "[[games]]", "hands": "[[games.hands]]"}
_INNER: dict[tuple[Section, str], Section] = {
    ("match", "rules"): "rules",
    ("match", "games"): "game",
    ("game", "hands"): "hand",
}
_ANYWHERE = ("id", "started", "ended")  # Of a game or a hand, these are notes.
_SCORING = {"points", "moves", "deal", "hands", "games", "preset", *OPTIONS} - {"winner", "tie"}


def _is_end(given: object) -> bool:
    return isinstance(given, str) and as_name(given) in get_args(End)


def _is_preset(given: object) -> bool:
    return isinstance(given, str) and as_name(given) in PRESETS


def _is_number(given: object) -> bool:
    return isinstance(given, int)


def _is_table(given: object) -> bool:
    return isinstance(given, dict)


def _is_list(given: object) -> bool:
    return isinstance(given, list)


# Other words for what a record holds: the words, the values that show it, and what to write.
_OTHER_WORDS: list[tuple[str, Callable[[Any], bool], str]] = [
    ("rule ruleset rule_set variant game", _is_preset, 'preset = "{}" under [rules]'),
    ("target goal play_to played_to points_to_win", _is_number, "game_target under [rules]"),
    ("line_bonus line box", _is_number, "box_bonus under [rules]"),
    ("house_rules options scoring settings", _is_table, "[rules]"),
    ("names", _is_list, 'players = ["Ada", "Ben"]'),
    ("score scores pts", _is_list, "points = [60, 0], in a hand"),
    ("result outcome ending ended how type", _is_end, 'end = "{}", in a hand'),
    ("gin big_gin undercut", lambda given: given is True, 'end = "gin", or the like, in a hand'),
    ("spade spades multiplier", _is_number, "doubled = true, in a hand"),
    (
        "bonus bonuses boxes penalty",
        bool,
        "a hand's points with its bonus, or an option in [rules]",
    ),
    ("forfeit forfeited resigned", bool, "forfeited_by = 1 or 2, under [[games]]"),
]
_BY_WORD = {word: (fits, meant) for words, fits, meant in _OTHER_WORDS for word in words.split()}


def check_keys(document: Document) -> None:
    for path, cause in _slips(document.tables, "match", ()):
        with document.at_key(path):
            raise fault(cause)


def _slips(table: Fields, section: Section, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    spellings: dict[str, str] = {}
    for key, given in table.items():
        name = as_name(key)
        if name not in _SECTIONS[section]:
            if cause := _slip(name, given, section, _as_written(key, given, path)):
                yield (*path, key), f"{cause} If it is only a note, put # before it."
            continue
        if spellings.setdefault(name, key) != key:
            first = quoted(spellings[name])
            yield (*path, key), f"{name} is given twice, as {first} and as {quoted(key)}."
        if name == "rules" and _is_preset(given):
            yield (*path, key), f'Write preset = "{as_name(given)}" under the heading [rules].'
        if inner := _INNER.get((section, name)):
            for place, each in enumerate(given) if isinstance(given, list) else [(None, given)]:
                if isinstance(each, dict):
                    steps = (key,) if place is None else (key, place)
                    yield from _slips(each, inner, (*path, *steps))


def _slip(name: str, given: object, section: Section, written: str) -> str | None:
    """Why an unknown key cannot be a note."""
    home = _HOMES.get(name)
    fits, meant = _BY_WORD.get(name, (None, ""))
    if fits and fits(given):
        return f"{written} would be ignored. Did you mean {meant.format(as_name(str(given)))}?"
    if home and not _is_note(name, given, section):
        if _kind(given) is dict and name in _HEADINGS:
            return f"{written} is in the wrong place; its heading is {_HEADINGS[name]}."
        return f"{written} belongs {_WHERE[home]}."
    if not home and (near := _misspelt(name, given, section)):
        return f"{written} is not known here. Did you mean {near}?"
    if section == "rules":
        return None  # Reading the rules refuses every unknown option.
    if held := next(filter(_SCORING.__contains__, _keys_within(given)), None):
        home = _HOMES[held]
        return f"{written} is not known here, but holds {held}, which belongs {_WHERE[home]}."
    return None


def _is_note(name: str, given: object, section: Section) -> bool:
    """Whether a key of another section is used here in its everyday sense."""
    if section == "rules":
        return False
    if name in ("winner", "tie"):
        try:
            OPTIONS[name].check(OPTIONS[name].read(given))
        except Malformed:
            return True
    if name in ("games", "hands", "deal", "moves"):
        return isinstance(given, int)  # A count, or a number.
    if name in ("dealer", "secret", "format", "stock"):
        return isinstance(given, str) and not given.startswith("ginrummy/")
    return name in _ANYWHERE or (name == "end" and isinstance(given, str) and not _is_end(given))


def _misspelt(name: str, given: object, section: Section) -> str | None:
    """The key or heading that was meant, if the name is near one and the value suits it."""
    kind = _kind(given)
    for home in dict.fromkeys((section, *_SECTIONS)):
        suited = [key for key, kinds in _SECTIONS[home].items() if kind in kinds]
        if section != "rules":
            suited = [key for key in suited if key not in ("winner", "tie")]
        jumbled = [key for key in suited if sorted(key) == sorted(name[:80])]
        for near in jumbled or get_close_matches(name[:80], suited, n=1, cutoff=0.8):
            if near in _HEADINGS:
                return _HEADINGS[near]
            return f"'{near}'" + f", {_WHERE[home]}" * (home != section)
    return None


def _kind(given: object) -> type:
    """A list of tables counts as a table, since both are written with a heading."""
    if isinstance(given, list) and given and isinstance(given[0], dict):
        return dict
    return date if isinstance(given, date) else type(given)


def _keys_within(given: object) -> Iterator[str]:
    if isinstance(given, dict):
        yield from map(as_name, given)
        yield from ("points" for key in ("score", "scores") if _is_list(given.get(key)))
        given = list(given.values())
    for each in given if isinstance(given, list) else ():
        yield from _keys_within(each)


def _as_written(key: str, given: object, path: KeyPath) -> str:
    if _kind(given) is not dict:
        return quoted(key)
    dotted = quoted(".".join([*(each for each in path if isinstance(each, str)), key]))[1:-1]
    return f"[[{dotted}]]" if isinstance(given, list) else f"[{dotted}]"
