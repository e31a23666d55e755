"""A review, for people and for scripts."""

from dataclasses import replace
from typing import Any

from ginrummy_bots.review import Decision, HandReview, Loss, Luck, Review, Summary
from ginrummy_cli.text.phrases import SeatNames, counted, wrapped
from ginrummy_cli.text.replay import heading_lines
from ginrummy_rules import Move, Rules, Take
from ginrummy_rules.cards import spell
from ginrummy_rules.notation.moves import spell_melds, spell_move
from ginrummy_rules.record import Record
from ginrummy_rules.seats import Pair
from ginrummy_rules.solver.arrange import arrange


def review_lines(review: Review, record: Record, names: Pair[str]) -> list[str]:
    """The mistakes hand by hand, and then a summary for each player."""
    seat_names, several = SeatNames(names), len(record.games) > 1
    lines = heading_lines(replace(record, players=names), None)
    for caveat in review.caveats:
        lines += wrapped(f"Note: {caveat}", "  ")
    judged = [hand for hand in review.hands if hand.luck is not None]
    for hand in judged:
        lines += ["", *_hand_lines(hand, seat_names, several)]
        for decision in hand.decisions:
            lines += mistake_lines(decision, seat_names, record.rules)
    if not judged:
        return lines
    for seat in review.seats:
        lines += ["", *summary_lines(review.summary(seat), seat_names, several)]
    return [*lines, "", "Points lost are weighed by the score at the time; ± gives a 95% interval."]


def mistake_lines(decision: Decision, seat_names: SeatNames, rules: Rules) -> list[str]:
    """Nothing, for a move that was no mistake."""
    if decision.mistake is None:
        return []
    melds, loose, _ = arrange(decision.cards, rules)
    by_rank = sorted(loose, key=lambda card: (card.rank, card))
    held = " | ".join(filter(None, [spell_melds(melds), spell(by_rank)]))
    return [
        *_indented(
            2,
            f"Turn {decision.turn}, {seat_names.name(decision.seat)}: {verdict_sentence(decision)}",
        ),
        *_indented(4, f"Held: {held}"),
        *_indented(4, decision.mistake.reason),
    ]


def summary_lines(summary: Summary, seat_names: SeatNames, several_games: bool) -> list[str]:
    mistakes = counted(summary.mistakes, "mistake") if summary.mistakes else "no mistakes"
    cost = f", losing {_loss(summary.lost_a_hand)} a hand" if summary.mistakes else ""
    decisions = counted(summary.decisions, "decision")
    lines = wrapped(f"{seat_names.name(summary.seat)}: {mistakes} in {decisions}{cost}.", "  ")
    deal, draws = round(summary.luck.deal), round(summary.luck.draws)
    lines += _indented(
        2,
        f"Net hand points {summary.result:+}: {deal:+} from the deal, {draws:+} from the draws, "
        f"{summary.result - deal - draws:+} from the play.",
    )
    for place, decision in enumerate(summary.worst, 1):
        where = f"{_hand_name(decision.game, decision.hand, several_games)}, turn {decision.turn}"
        lines += ["  Worst moves:"] * (place == 1)
        lines += _indented(2, f"{place}. {where}: {verdict_sentence(decision)}", hanging=3)
    return lines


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


def _hand_lines(hand: HandReview, seat_names: SeatNames, several_games: bool) -> list[str]:
    assert hand.luck
    if hand.points is None:
        result = "not finished"
    elif any(hand.points):
        result = f"{seat_names.does(1 if hand.points.first else 2, 'score')} {sum(hand.points)}"
    else:
        result = "no score"
    luck = round(hand.luck.total)
    cards = (
        f"favoured {seat_names.name(1 if luck > 0 else 2)} by {abs(luck)}" if luck else "were even"
    )
    name = _hand_name(hand.game, hand.hand, several_games)
    return wrapped(f"{name}: {result}. The cards {cards}.", "  ")


def _hand_name(game: int, hand: int, several_games: bool) -> str:
    return f"Game {game}, hand {hand}" if several_games else f"Hand {hand}"


def verdict_sentence(decision: Decision) -> str:
    assert decision.mistake
    better, loss, _ = decision.mistake
    played, instead = (move_phrase(move, decision) for move in (decision.played, better))
    return f"{played} loses {_loss(loss)}; better: {instead}."


def move_phrase(move: Move, decision: Decision) -> str:
    if isinstance(move, Take):
        return f"take {decision.upcard}"
    return spell_move(move).replace("biggin", "big gin")


def _loss(loss: Loss) -> str:
    return f"{loss.points:.1f} ± {loss.margin:.1f} points"


def _indented(by: int, text: str, hanging: int = 0) -> list[str]:
    return wrapped(" " * by + text, " " * (by + (hanging or 2 * (by == 2))))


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
