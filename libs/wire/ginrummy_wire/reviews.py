"""Reviews and hints."""

from ginrummy.v1 import coach_pb2, review_pb2
from ginrummy_rules.cards import CARD_BY_NUMBER
from ginrummy_rules.findings import (
    Alternative,
    Chance,
    Decision,
    HandReview,
    Hint,
    Loss,
    Luck,
    Mistake,
    Review,
    Summary,
)
from ginrummy_rules.seats import SEATS, Pair
from ginrummy_wire.cards import read_card, read_cards, write_card, write_cards
from ginrummy_wire.moves import read_move, write_move


def write_hand_review(hand: HandReview) -> review_pb2.HandReview:
    return review_pb2.HandReview(
        game=hand.game,
        hand=hand.hand,
        points=hand.points,
        luck=review_pb2.Luck(**hand.luck._asdict()) if hand.luck else None,
        decisions=map(_write_decision, hand.decisions),
        chances=[
            review_pb2.WinChance(event=each.event, chance=each.chance) for each in hand.chances
        ],
    )


def _write_decision(decision: Decision) -> review_pb2.Decision:
    return review_pb2.Decision(
        event=decision.event,
        turn=decision.turn,
        seat=decision.seat,
        cards=write_cards(decision.cards),
        upcard=write_card(decision.upcard),
        played=write_move(decision.played),
        alternatives=[
            review_pb2.Alternative(move=write_move(move), behind=behind, deadwood=deadwood)
            for move, behind, deadwood in decision.alternatives
        ],
        mistake=write_mistake(decision.mistake) if decision.mistake else None,
    )


def write_mistake(mistake: Mistake) -> review_pb2.Mistake:
    loss = review_pb2.Loss(**mistake.loss._asdict())
    return review_pb2.Mistake(better=write_move(mistake.better), loss=loss, reason=mistake.reason)


def write_summary(summary: Summary) -> review_pb2.SeatSummary:
    return review_pb2.SeatSummary(
        hands=summary.hands,
        decisions=summary.decisions,
        mistakes=summary.mistakes,
        lost_a_hand=review_pb2.Loss(**summary.lost_a_hand._asdict()),
        result=summary.result,
        luck=review_pb2.Luck(**summary.luck._asdict()),
        play=summary.play,
    )


def read_review(message: review_pb2.Review) -> Review:
    return Review(SEATS, tuple(map(_read_hand_review, message.hands)), tuple(message.caveats))


def _read_hand_review(message: review_pb2.HandReview) -> HandReview:
    game, hand = message.game, message.hand
    return HandReview(
        game,
        hand,
        Pair(*message.points) if message.points else None,
        Luck(message.luck.deal, message.luck.draws) if message.HasField("luck") else None,
        tuple(_read_decision(game, hand, each) for each in message.decisions),
        tuple(Chance(game, hand, each.event, each.chance) for each in message.chances),
    )


def _read_decision(game: int, hand: int, message: review_pb2.Decision) -> Decision:
    return Decision(
        game,
        hand,
        message.event,
        message.turn,
        message.seat,
        read_cards(message.cards),
        CARD_BY_NUMBER.get(message.upcard),
        read_move(message.played),
        tuple(Alternative(read_move(a.move), a.behind, a.deadwood) for a in message.alternatives),
        read_mistake(message.mistake) if message.HasField("mistake") else None,
    )


def read_mistake(message: review_pb2.Mistake) -> Mistake:
    loss = Loss(message.loss.points, message.loss.margin)
    return Mistake(read_move(message.better), loss, message.reason)


def write_hint(hint: Hint) -> coach_pb2.GetHintResponse:
    holds = [coach_pb2.CardChance(card=write_card(c), chance=p) for c, p in hint.holds.items()]
    return coach_pb2.GetHintResponse(
        move=write_move(hint.move),
        reason=hint.reason,
        holds=holds,
        opponent_text=hint.opponent_text,
    )


def read_hint(message: coach_pb2.GetHintResponse) -> Hint:
    holds = {read_card(each.card): each.chance for each in message.holds}
    return Hint(
        move=read_move(message.move),
        reason=message.reason,
        holds=holds,
        opponent_text=message.opponent_text,
    )
