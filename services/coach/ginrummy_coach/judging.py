"""The bots' verdicts, as the messages that the coach stores and sends. It runs in a worker."""

from collections.abc import Sequence
from functools import lru_cache

from ginrummy.v1 import review_pb2
from ginrummy_bots.learned.policy import policy_for
from ginrummy_bots.review.caveats import caveats_for
from ginrummy_bots.review.facts import Facts
from ginrummy_bots.review.judging import Judgement, judge
from ginrummy_bots.review.match import ReplayedHand, hands_of, review_hand
from ginrummy_bots.review.reasons import kind_of
from ginrummy_coach import stored_pb2 as stored
from ginrummy_coach.exercises.position import legal
from ginrummy_coach.ids import mistake_id
from ginrummy_rules import Move, View, legal_moves
from ginrummy_rules.findings import Review
from ginrummy_rules.record import Record, read_record
from ginrummy_rules.seats import SEATS, Seat
from ginrummy_wire.enums import number
from ginrummy_wire.reviews import read_review, write_hand_review, write_mistake, write_summary
from ginrummy_wire.views import write_view

_WORTH_STOPPING = 2.0  # Points. A tutor that stopped every small slip would soon be turned off.


def worth_stopping(view: View, move: Move) -> review_pb2.Mistake | None:
    move = legal(view, move)
    if len(legal_moves(view)) < 2:
        return None
    verdict = judge(view, move)
    if verdict.mistake is None:
        return None
    mistake = _described(view, move, verdict)
    missed_gin = mistake.kind == review_pb2.MISTAKE_KIND_MISSED_GIN
    return mistake if missed_gin or mistake.loss.points >= _WORTH_STOPPING else None


def reviewed_hand(text: str, game: int, number: int) -> review_pb2.HandReview:
    record, hands = _replayed(text)
    hand = hands[game, number]
    found = review_hand(hand, record)
    message, choices = write_hand_review(found), {each.at: each.choice for each in hand.replay}
    for decision, written in zip(found.decisions, message.decisions, strict=True):
        if decision.mistake and (choice := choices[decision.event]):
            verdict = Judgement(decision.alternatives, decision.mistake)
            written.mistake.CopyFrom(_described(*choice, verdict))
            written.mistake.exercise_id = mistake_id(record.id or "", game, decision.event)
    return message


def concluded(text: str, hands: Sequence[bytes]) -> stored.Review:
    record, _ = _replayed(text)
    message = review_pb2.Review(hands=map(review_pb2.HandReview.FromString, hands))
    review = read_review(message)
    message.summaries.extend(write_summary(review.summary(seat)) for seat in SEATS)
    message.caveats.extend(caveats_for(record.rules, sum(h.luck is None for h in review.hands)))
    seats = [_played(review, message, seat) for seat in SEATS]
    return stored.Review(review=message.SerializeToString(), seats=seats)


def _played(review: Review, message: review_pb2.Review, seat: Seat) -> stored.Played:
    summary = review.summary(seat)
    own = [each for hand in message.hands for each in hand.decisions if each.seat == seat]
    mistakes = [each.mistake for each in own if each.HasField("mistake")]
    return stored.Played(
        hands=summary.hands,
        decisions=summary.decisions,
        behind=sum(d.alternative(d.played).behind for d in review.decisions if d.seat == seat),
        mistakes=[
            stored.Mistake(exercise_id=each.exercise_id, kind=each.kind, loss=each.loss.points)
            for each in mistakes
        ],
    )


def _described(view: View, move: Move, verdict: Judgement) -> review_pb2.Mistake:
    alternatives, mistake = verdict
    assert mistake
    played = next(each for each in alternatives if each.move == move)
    kind = kind_of(Facts(policy_for(view.rules), view), played, alternatives[0])
    message = write_mistake(mistake)
    message.kind = number(review_pb2.MistakeKind, kind)
    message.view.CopyFrom(write_view(view))
    return message


@lru_cache(16)
def _replayed(text: str) -> tuple[Record, dict[tuple[int, int], ReplayedHand]]:
    """Kept, since each of a match's hands comes as a task of its own."""
    record = read_record(text.encode())
    return record, {(each.game, each.number): each for each in hands_of(record)}
