"""A score sheet."""

from typing import Any

from ginrummy_rules.scoring.score import HandScore
from ginrummy_rules.scoring.settlement import GameSheet, Sheet
from ginrummy_rules.seats import Pair


def sheet_json(sheet: Sheet, match_id: str | None, names: Pair[str]) -> dict[str, Any]:
    return {
        "id": match_id,
        "players": list(names),
        "status": sheet.status,
        "totals": list(sheet.totals) if sheet.totals else None,
        "winner": sheet.winner,
        "bonuses": [{"kind": b.kind, "seat": b.seat, "points": b.points} for b in sheet.bonuses],
        "games": [game_json(game) for game in sheet.games],
    }


def hand_json(hand: HandScore) -> dict[str, Any]:
    return {"end": hand.end, "points": list(hand.points)}


def game_json(game: GameSheet) -> dict[str, Any]:
    return {
        "hands": list(map(hand_json, game.hands)),
        "totals": list(game.totals) if game.totals else None,
        "winner": game.winner,
        "bonuses": [bonus._asdict() for bonus in game.bonuses],
        "ending": game.ending._asdict() if game.ending else None,
    }
