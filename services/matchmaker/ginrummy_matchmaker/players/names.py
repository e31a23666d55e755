"""Players' names: any script, no control characters, unique whatever their case or form."""

import hashlib
import re
import unicodedata

from ginrummy_rules.errors import quoted
from ginrummy_service.refusals import invalid
from ginrummy_wire.names import name_key

LONGEST_NAME = 32
LONGEST_DEVICE_NAME = 60

# Persian, the Indic scripts and emoji are spelled with these.
_JOINERS = "\u200c\u200d"
_LABEL = re.compile(r" ?\( ?bot ?\)$")


def new_name(text: str) -> str:
    """A name to register. None may pass for a label that the screens add."""
    name = _checked(text)
    if name_key(name) == "you":
        raise invalid(
            "BAD_NAME", f"{quoted(name)} is what the table calls each player; choose another."
        )
    if _LABEL.search(name_key(name)):
        raise invalid("BAD_NAME", "A name cannot end in (bot), which is added to a bot's account.")
    return name


def without_label(text: str) -> str:
    """A name to look up, which may have been copied from a screen."""
    return _LABEL.sub("", name_key(_checked(text)))


def device_name(text: str) -> str:
    if len(text) > LONGEST_DEVICE_NAME or not text.isprintable():
        raise invalid(
            "BAD_NAME", f"A device's name is at most {LONGEST_DEVICE_NAME} printable characters."
        )
    return text.strip()


def _checked(text: str) -> str:
    """The name as it will be shown."""
    name = unicodedata.normalize("NFC", text[: 8 * LONGEST_NAME].strip(" "))
    for character in name:
        category = unicodedata.category(character)
        if (category[0] == "C" or category in ("Zl", "Zp")) and character not in _JOINERS:
            raise invalid(
                "BAD_NAME", f"A name cannot hold control characters, and {quoted(name)} does."
            )
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME or len(text) > 8 * LONGEST_NAME:
        raise invalid("BAD_NAME", f"A name is at most {LONGEST_NAME} characters long.")
    if not name_key(name):
        raise invalid("BAD_NAME", "A name cannot be blank.")
    return name


def player_id(name: str) -> str:
    """A hash, so that a name is never part of a key, and a stream's creation claims the name."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:24]
