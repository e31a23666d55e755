"""Players' names: any script, no control characters, unique whatever their case or form."""

import hashlib
import unicodedata

from ginrummy_rules.errors import quoted
from ginrummy_service.refusals import invalid
from ginrummy_wire.names import name_key

LONGEST_NAME = 32

# Persian, the Indic scripts and emoji are spelled with these.
_JOINERS = "\u200c\u200d"


def checked_name(text: str) -> str:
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
