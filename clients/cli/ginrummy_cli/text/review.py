"""A review's findings."""

from dataclasses import replace

from ginrummy_cli.text.layout.lines import BLANK, Line
from ginrummy_cli.text.phrases import SeatNames
from ginrummy_cli.text.replay import heading_lines
from ginrummy_rules import Knock, Move, Rules, Take
from ginrummy_rules.cards import spell
from ginrummy_rules.findings import Decision, HandReview, Loss, Review, Summary
from ginrummy_rules.notation.counts import counted
from ginrummy_rules.notation.moves import spell_melds, spell_move
from ginrummy_rules.record import Record
from ginrummy_rules.seats import Pair
from ginrummy_rules.solver.arrange import arrange


def review_lines(review: Review, record: Record, names: Pair[str]) -> list[Line]:
    """The mistakes hand by hand, and then a summary for each player."""
    players, several = SeatNames(names), len(record.games) > 1
    lines = heading_lines(replace(record, players=names), None)
    for caveat in review.caveats:
        lines.append(Line(f"Note: {caveat}", "  "))
    judged = [hand for hand in review.hands if hand.luck is not None]
    for hand in judged:
        lines += [BLANK, *_hand_lines(hand, players, several)]
        for decision in hand.decisions:
            lines += mistake_lines(decision, players, record.rules)
    if not judged:
        return lines
    for seat in review.seats:
        lines += [BLANK, *summary_lines(review.summary(seat), players, several)]
    note = "Points lost are weighed by the score at the time; ± gives a 95% interval."
    return [*lines, BLANK, Line(note)]


def mistake_lines(decision: Decision, players: SeatNames, rules: Rules) -> list[Line]:
    """Nothing, for a move that was no mistake."""
    if decision.mistake is None:
        return []
    melds, loose, _ = arrange(decision.cards, rules)
    by_rank = sorted(loose, key=lambda card: (card.rank, card))
    held = " | ".join(filter(None, [spell_melds(melds), spell(by_rank)]))
    return [
        *_indented(
            2,
            f"Turn {decision.turn}, {players.name(decision.seat)}: {verdict_sentence(decision)}",
        ),
        *_indented(4, f"Held: {held}"),
        *_indented(4, decision.mistake.reason),
    ]


def summary_lines(summary: Summary, players: SeatNames, several_games: bool) -> list[Line]:
    mistakes = counted(summary.mistakes, "mistake") if summary.mistakes else "no mistakes"
    cost = f", losing {_loss(summary.lost_a_hand)} a hand" if summary.mistakes else ""
    decisions = counted(summary.decisions, "decision")
    lines = [Line(f"{players.name(summary.seat)}: {mistakes} in {decisions}{cost}.", "  ", "title")]
    deal, draws = round(summary.luck.deal), round(summary.luck.draws)
    lines += _indented(
        2,
        f"Net hand points {summary.result:+}: {deal:+} from the deal, {draws:+} from the draws, "
        f"{summary.result - deal - draws:+} from the play.",
    )
    for place, decision in enumerate(summary.worst, 1):
        where = f"{_hand_name(decision.game, decision.hand, several_games)}, turn {decision.turn}"
        lines += [Line("  Worst moves:")] * (place == 1)
        lines += _indented(2, f"{place}. {where}: {verdict_sentence(decision)}", hanging=3)
    return lines


def _hand_lines(hand: HandReview, players: SeatNames, several_games: bool) -> list[Line]:
    assert hand.luck
    if hand.points is None:
        result = "not finished"
    elif any(hand.points):
        result = f"{players.does(1 if hand.points.first else 2, 'score')} {sum(hand.points)}"
    else:
        result = "nobody scores"
    luck = round(hand.luck.total)
    cards = f"favoured {players.name(1 if luck > 0 else 2)} by {abs(luck)}" if luck else "were even"
    name = _hand_name(hand.game, hand.hand, several_games)
    return [Line(f"{name}: {result}. The cards {cards}.", "  ")]


def _hand_name(game: int, hand: int, several_games: bool) -> str:
    return f"Game {game}, hand {hand}" if several_games else f"Hand {hand}"


def verdict_sentence(decision: Decision) -> str:
    assert decision.mistake
    better, loss, _ = decision.mistake
    played, instead = (move_phrase(move, decision) for move in (decision.played, better))
    return f"{'missed gin: ' * decision.missed_gin}{played} loses {_loss(loss)}; better: {instead}."


def move_phrase(move: Move, decision: Decision) -> str:
    if isinstance(move, Take):
        return f"take {decision.upcard}"
    if isinstance(move, Knock) and decision.alternative(move).is_gin:
        return f"gin {move.card}"
    return spell_move(move).replace("biggin", "big gin")


def _loss(loss: Loss) -> str:
    return f"{loss.points:.1f} ± {loss.margin:.1f} points"


def _indented(by: int, text: str, hanging: int = 0) -> list[Line]:
    return [Line(" " * by + text, " " * (by + (hanging or 2 * (by == 2))))]
