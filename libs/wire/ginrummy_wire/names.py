"""Names and ids as both sides of the API read them."""

import re
import unicodedata

GAME_ID = re.compile(r"[a-z0-9-]{1,40}")
LONGEST_NAME = 32

# Characters that show as nothing, and so must not tell two names apart.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def game_id_of(match_id: str, number: int) -> str:
    return f"{match_id}-{number}"


def match_id_of(game_id: str) -> str:
    """Empty if it is not a game's id."""
    return game_id.rpartition("-")[0]


def without_unseen(name: str) -> str:
    return _UNSEEN.sub("", name)


def name_key(name: str) -> str:
    """The same for every spelling of one player's name."""
    folded = unicodedata.normalize("NFKC", without_unseen(name)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())
