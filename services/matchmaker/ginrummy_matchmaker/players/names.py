"""Players' names: any script, no control characters, unique whatever their case or form."""

import hashlib
import re
import unicodedata

from grpc import StatusCode

from ginrummy_matchmaker.players.lookalikes import likenesses
from ginrummy_rules.errors import quoted
from ginrummy_service.refusals import Refusal, invalid
from ginrummy_wire.bot_levels import LEVELS
from ginrummy_wire.names import LONGEST_NAME, name_key

LONGEST_NOTE = 60
CLOSED_NAME = "Closed account"

# Persian, the Indic scripts and emoji are spelled with these.
_JOINERS = "\u200c\u200d"
_LABEL = re.compile(r" ?\( ?bot ?\)$")
_RESERVED = {"You": "the table calls each player", CLOSED_NAME: "a closed account is called"}


def new_name(text: str) -> str:
    """A name to take. None may pass for a house bot, or for a label that the screens add."""
    name = checked_name(text)
    alike = likenesses(name)
    if any(map(_LABEL.search, alike)):
        raise invalid("BAD_NAME", "A name cannot end in (bot), which is added to a bot's account.")
    for reserved, what in _RESERVED.items():
        if any(alike & likenesses(each) for each in (reserved, reserved.upper())):
            raise invalid("BAD_NAME", f"{quoted(name)} is what {what}; choose another.")
    if any(alike & likenesses(each) for level in LEVELS for each in (level, level.title())):
        raise name_taken(name, is_same=name_key(name) in LEVELS)
    return name


def name_taken(name: str, is_same: bool) -> Refusal:
    why = "is taken" if is_same else "looks too much like one that is taken"
    return Refusal(StatusCode.ALREADY_EXISTS, "NAME_TAKEN", f"The name {quoted(name)} {why}.")


def without_label(text: str) -> str:
    """A name to look up, which may have been copied from a screen."""
    return _LABEL.sub("", name_key(checked_name(text)))


def device_name(text: str) -> str:
    return short_note(text, "A device's name")


def short_note(text: str, what: str) -> str:
    if len(text) > LONGEST_NOTE or not text.isprintable():
        raise invalid("BAD_NAME", f"{what} is at most {LONGEST_NOTE} printable characters.")
    return text.strip()


def checked_name(text: str) -> str:
    return shown_text(text, "name", LONGEST_NAME, "BAD_NAME")


def shown_text(text: str, what: str, longest: int, reason: str) -> str:
    """A name or a title as it will be shown."""
    name = unicodedata.normalize("NFC", text[: 8 * longest].strip(" "))
    for character in name:
        category = unicodedata.category(character)
        if (category[0] == "C" or category in ("Zl", "Zp")) and character not in _JOINERS:
            raise invalid(
                reason, f"A {what} cannot hold control characters, and {quoted(name)} does."
            )
    name = " ".join(name.split())
    if len(name) > longest or len(text) > 8 * longest:
        raise invalid(reason, f"A {what} is at most {longest} characters long.")
    if not name_key(name):
        raise invalid(reason, f"A {what} cannot be blank.")
    return name


def player_id(name: str) -> str:
    """A hash, so that a name is never part of a key, and a stream's creation claims the name."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:24]
