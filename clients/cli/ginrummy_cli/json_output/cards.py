"""Cards sorted into melds."""

from typing import Any

from ginrummy_rules.melds import Arrangement
from ginrummy_rules.scoring.showdown import Defence


def arrangement_json(cards: Arrangement | Defence) -> dict[str, Any]:
    return {
        "deadwood": cards.deadwood,
        "melds": [list(map(str, meld)) for meld in cards.melds],
        "loose": list(map(str, cards.loose)),
    }
