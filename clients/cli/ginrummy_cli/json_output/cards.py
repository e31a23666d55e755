"""Cards sorted into melds."""

from typing import Any

from ginrummy_rules.melds import Arrangement, Melds
from ginrummy_rules.scoring.showdown import Defence


def arrangement_json(cards: Arrangement | Defence) -> dict[str, Any]:
    return {
        "deadwood": cards.deadwood,
        "melds": melds_json(cards.melds),
        "loose": list(map(str, cards.loose)),
    }


def defence_json(defence: Defence) -> dict[str, Any]:
    layoffs = {"layoffs": [str(card) for card, _ in defence.layoffs]}
    return arrangement_json(defence) | layoffs | {"onto": [onto for _, onto in defence.layoffs]}


def melds_json(melds: Melds) -> list[list[str]]:
    return [list(map(str, meld)) for meld in melds]
