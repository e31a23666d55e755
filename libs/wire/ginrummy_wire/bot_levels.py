"""The house bots' names, which the API, the services, the bots and the clients all use."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ginrummy_rules import Rules

# Weakest first, each with a sentence for someone who is choosing an opponent.
ABOUT_LEVELS = {
    "easy": "Makes a beginner's mistakes. A good first opponent.",
    "medium": "Plays a sound game.",
    "hard": "Learned by playing itself. It also gives the hints and the reviews.",
}
LEVELS: tuple[str, ...] = tuple(ABOUT_LEVELS)
USUAL_LEVEL = LEVELS[1]
STRONGEST_LEVEL = LEVELS[-1]
IN_WORDS = {
    "mixed_suit_runs": "runs of mixed suits",
    "ace_runs": "runs with a high ace",
    "ace_value": "aces that count more",
}


def unknown_to_hard(rules: "Rules") -> str:
    """An option of these rules that the nets do not know; empty if there is none."""
    if rules.mixed_suit_runs:
        return "mixed_suit_runs"
    if rules.ace_runs != "low":
        return "ace_runs"
    return "ace_value" if rules.ace_value > 1 else ""


def bot_caveat(levels: Iterable[str], rules: "Rules") -> str:
    """A sentence for whoever chose these bots; empty if each plays at its level."""
    if STRONGEST_LEVEL in levels and (option := unknown_to_hard(rules)):
        return f"The hard bot does not know {IN_WORDS[option]}, so here it plays as medium."
    return ""
