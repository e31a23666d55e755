"""A review."""

from typing import Any

from ginrummy_rules.findings import Decision, Luck, Review, Summary
from ginrummy_rules.notation.moves import spell_move
from ginrummy_rules.record import Record


def review_json(review: Review, record: Record) -> dict[str, Any]:
    return {
        "id": record.id,
        "players": list(record.players),
        "caveats": list(review.caveats),
        "summaries": [_summary_json(review.summary(seat)) for seat in review.seats],
        "mistakes": [_decision_json(decision) for decision in review.mistakes],
        "hands": [
            {
                "game": hand.game,
                "hand": hand.hand,
                "points": hand.points and list(hand.points),
                "luck": hand.luck and [_luck_json(hand.luck.of(seat)) for seat in (1, 2)],
                "chances": [[each.chance, round(each.of(2), 4)] for each in hand.chances],
                "decisions": [
                    _decision_json(decision) | _alternatives_json(decision)
                    for decision in hand.decisions
                ],
            }
            for hand in review.hands
        ],
    }


def _summary_json(summary: Summary) -> dict[str, Any]:
    return {
        "seat": summary.seat,
        "hands": summary.hands,
        "decisions": summary.decisions,
        "mistakes": summary.mistakes,
        "points_lost_per_hand": round(summary.lost_a_hand.points, 2),
        "margin": round(summary.lost_a_hand.margin, 2),
        "worst": [_decision_json(decision) for decision in summary.worst],
        "result": summary.result,
        "luck": _luck_json(summary.luck),
        "play": round(summary.play, 2),
    }


def _luck_json(luck: Luck) -> dict[str, float]:
    return {
        "deal": round(luck.deal, 2),
        "draws": round(luck.draws, 2),
        "total": round(luck.total, 2),
    }


def _decision_json(decision: Decision) -> dict[str, Any]:
    mistake = decision.mistake
    return {
        "game": decision.game,
        "hand": decision.hand,
        "turn": decision.turn,
        "seat": decision.seat,
        "cards": [str(card) for card in decision.cards],
        "upcard": decision.upcard and str(decision.upcard),
        "played": spell_move(decision.played),
        "mistake": mistake is not None,
        "missed_gin": decision.missed_gin,
        "better": mistake and spell_move(mistake.better),
        "points_lost": mistake and mistake.loss.points,
        "margin": mistake and mistake.loss.margin,
        "reason": mistake and mistake.reason,
    }


def _alternatives_json(decision: Decision) -> dict[str, Any]:
    return {
        "alternatives": [
            {"move": spell_move(move), "behind": behind, "deadwood": deadwood}
            for move, behind, deadwood in decision.alternatives
        ]
    }
