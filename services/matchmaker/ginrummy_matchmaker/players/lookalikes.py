"""Telling when two names look the same, by Unicode's list of confusable characters."""

import unicodedata
from functools import cache

from ginrummy_wire.names import name_key, without_unseen


def likenesses(name: str) -> set[str]:
    """Two names look alike if they share one of these.

    Among ASCII characters, case counts: `Ian` looks like `lan`, but not like `Lan`.
    """
    shown = _as_seen(without_unseen(name), in_ascii=True)
    in_any_case = (name_key(_as_seen(each, in_ascii=False)) for each in (name, name_key(name)))
    return {f"shown {shown}", *(f"folded {each}" for each in in_any_case)}


def _as_seen(name: str, in_ascii: bool) -> str:
    usual = usual_forms()
    characters = unicodedata.normalize("NFKD", name)
    seen = (usual.get(c, c) if in_ascii or not c.isascii() else c for c in characters)
    return unicodedata.normalize("NFKD", "".join(seen))


@cache
def usual_forms() -> dict[str, str]:
    """What each character is taken for."""
    from confusable_homoglyphs.confusables import confusables_data as data  # Slow to load.

    def usual(character: str) -> str:
        # The list runs both ways, and the usual form is the one that the others all point to.
        alike = (character, *(each["c"] for each in data[character]))
        return max(alike, key=lambda each: (len(data[each]), len(each), -ord(each[0])))

    # It puts a direction mark on each side of a right-to-left character.
    return {each.strip("\u200e"): usual(each).strip("\u200e") for each in data}
