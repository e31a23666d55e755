"""A position, for a script that plays: all that a screen shows."""

from typing import Any

from ginrummy_cli.json_output.cards import arrangement_json, defence_json, melds_json
from ginrummy_cli.json_output.sheet import game_json, hand_json
from ginrummy_client import DealCheck, Match, Update
from ginrummy_rules import Choice, arrange
from ginrummy_rules.events import Played
from ginrummy_rules.notation.moves import spell_move
from ginrummy_rules.table import Showdown


def position_json(match: Match, update: Update, check: DealCheck | None = None) -> dict[str, Any]:
    return update_json(match.id, update) | {
        "players": match.names,
        "settled": [game_json(game) for game in match.sheet.games if game.ending],
        "deal_check": check and {"hands": check.hands, "fault": check.fault, "doubt": check.doubt},
    }


def update_json(match_id: str, update: Update) -> dict[str, Any]:
    view, table, clocks = update.view, update.view.table, update.clocks
    info, hand = table.setting, table.hand
    return {
        "kind": "position",
        "match": match_id,
        "game": info.number,
        "version": update.version,
        "phase": view.phase,
        "turn": table.turn,
        "seat": view.seat,
        "cards": list(map(str, view.cards)),
        "pile": list(map(str, table.pile)),
        "stock": table.stock_count,
        "knock_limit": hand.knock_limit,
        "plays": [_play_words(play) for play in table.history],
        "points": list(table.score.points),
        "seconds_left": clocks.left,
        "choices": [spell_move(choice.move) for choice in update.choices],
        "leaves": [_left_json(choice) for choice in update.choices],
        "holding": arrangement_json(arrange(view.cards, view.rules)) if view.seat else None,
        "drawn": view.drawn and str(view.drawn),
        "hand": hand.number,
        "dealer": hand.dealer,
        "first_upcard": hand.first_upcard and str(hand.first_upcard),
        "multiplier": hand.multiplier,
        "draw_for_deal": melds_json(info.draw_for_deal),
        "showdown": info.showdown and _showdown_json(info.showdown),
        "hands": list(map(hand_json, table.score.hands)),
        "columns": [column.points for column in table.score.columns],
        "ending": info.ending and info.ending._asdict(),
        "reserves": clocks.reserves,
        "paused": clocks.paused,
        "options": view.rules.as_dict(),
    }


def _play_words(play: Played) -> str:
    return f"{play.seat} {play.action} {play.card or ''}".rstrip()


def _left_json(choice: Choice) -> dict[str, Any] | None:
    if choice.deadwood is None:
        return None
    layoffs = [str(card) for card, _ in choice.layoffs]
    return {"deadwood": choice.deadwood, "melds": melds_json(choice.melds), "layoffs": layoffs}


def _showdown_json(showdown: Showdown) -> dict[str, Any]:
    number, multiplier, knock, defended, score = showdown
    knocker = defender = None
    if knock:
        discard = knock.discard and str(knock.discard)
        knocker = {"seat": knock.seat, "discard": discard} | arrangement_json(knock.shown)
    if defended:
        defender = {"seat": defended.seat} | defence_json(defended.defence)
    return {
        "hand": number,
        "multiplier": multiplier,
        "knocker": knocker,
        "defender": defender,
        "end": score and score.end,
        "points": score and score.points,
    }
