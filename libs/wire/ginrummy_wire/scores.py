"""Hand scores, endings and score sheets."""

from collections.abc import Iterable, Sequence

from ginrummy.v1 import score_pb2
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.score import HandScore
from ginrummy_rules.scoring.settlement import Bonus, GameSheet, Sheet
from ginrummy_rules.seats import Pair
from ginrummy_wire.enums import number, word


def read_hand_score(message: score_pb2.HandScore) -> HandScore:
    end = word(score_pb2.End, message.end)
    hand = HandScore(end, Pair(*message.points), tuple(message.columns))
    return hand.with_boxes_doubled(True) if message.boxes_doubled else hand


def write_hand_score(hand: HandScore) -> score_pb2.HandScore:
    end = number(score_pb2.End, hand.end)
    return score_pb2.HandScore(
        end=end, points=hand.points, columns=hand.columns, boxes_doubled=hand.boxes_doubled
    )


def read_ending(message: score_pb2.Ending) -> Ending | None:
    cause = word(score_pb2.Cause, message.cause)
    return Ending(cause, message.reached_by or message.forfeited_by or None) if cause else None


def write_ending(ending: Ending | None) -> score_pb2.Ending | None:
    if ending is None:
        return None
    cause = number(score_pb2.Cause, ending.cause)
    if ending.is_forfeit:
        return score_pb2.Ending(cause=cause, forfeited_by=ending.seat or 0)
    return score_pb2.Ending(cause=cause, reached_by=ending.seat or 0)


def read_sheet(message: score_pb2.Sheet) -> Sheet:
    games = tuple(
        GameSheet(
            tuple(map(read_hand_score, game.hands)),
            read_ending(game.ending),
            _read_bonuses(game.bonuses),
            _read_totals(game.totals),
            game.winner or None,
        )
        for game in message.games
    )
    return Sheet(
        word(score_pb2.MatchStatus, message.status),
        games,
        _read_bonuses(message.bonuses),
        _read_totals(message.totals),
        message.winner or None,
    )


def write_sheet(sheet: Sheet) -> score_pb2.Sheet:
    games = [
        score_pb2.GameSheet(
            hands=map(write_hand_score, game.hands),
            ending=write_ending(game.ending),
            bonuses=_write_bonuses(game.bonuses),
            totals=game.totals,
            winner=game.winner or 0,
        )
        for game in sheet.games
    ]
    return score_pb2.Sheet(
        status=number(score_pb2.MatchStatus, sheet.status),
        games=games,
        bonuses=_write_bonuses(sheet.bonuses),
        totals=sheet.totals,
        winner=sheet.winner or 0,
    )


def _read_totals(totals: Sequence[int]) -> Pair[int] | None:
    return Pair(*totals) if totals else None


def _read_bonuses(bonuses: Iterable[score_pb2.Bonus]) -> tuple[Bonus, ...]:
    return tuple(
        Bonus(word(score_pb2.BonusKind, each.kind), each.seat, each.points, each.column)
        for each in bonuses
    )


def _write_bonuses(bonuses: Iterable[Bonus]) -> list[score_pb2.Bonus]:
    return [
        score_pb2.Bonus(
            kind=number(score_pb2.BonusKind, kind), seat=seat, points=points, column=column
        )
        for kind, seat, points, column in bonuses
    ]
