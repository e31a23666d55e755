"""A position, for a script that plays."""

from typing import Any

from ginrummy_client import Update
from ginrummy_rules.events import Played
from ginrummy_rules.notation.moves import spell_move


def update_json(match_id: str, update: Update) -> dict[str, Any]:
    view, table = update.view, update.view.table
    return {
        "kind": "position",
        "match": match_id,
        "game": table.setting.number,
        "version": update.version,
        "phase": view.phase,
        "turn": table.turn,
        "seat": view.seat,
        "cards": list(map(str, view.cards)),
        "pile": list(map(str, table.pile)),
        "stock": table.stock_count,
        "knock_limit": table.hand.knock_limit,
        "plays": [_play_words(play) for play in table.history],
        "points": list(table.score.points),
        "seconds_left": update.clocks.left,
        "choices": [spell_move(choice.move) for choice in update.choices],
    }


def _play_words(play: Played) -> str:
    return f"{play.seat} {play.action} {play.card or ''}".rstrip()
