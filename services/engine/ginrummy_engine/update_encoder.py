"""Whole updates, encoded from cached parts.

An encoded message is its encoded fields, one after another. Most of an update is the same as in
the one before, so each part is encoded once and the bytes are joined. Building each update from
the generated classes is several times slower. A property test checks that the two agree.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from google.protobuf.descriptor import Descriptor
from google.protobuf.message import Message

from ginrummy.v1.moves_pb2 import Choice
from ginrummy.v1.view_pb2 import Holding, Phase, Update, View
from ginrummy_engine.clocks import ClockState
from ginrummy_engine.positions import Position
from ginrummy_engine.updates import Viewer, write_clocks
from ginrummy_rules import Card, Move, Rules, choices, table, view
from ginrummy_rules.cards import cards_of
from ginrummy_rules.events import Event, Played
from ginrummy_rules.melds import Melds
from ginrummy_rules.play.projection import project
from ginrummy_rules.scoring.score import HandScore, Score
from ginrummy_rules.scoring.showdown import LayOff
from ginrummy_rules.seats import Seat
from ginrummy_rules.solver.arrange import best_melds
from ginrummy_service.uptime import Outage
from ginrummy_wire.cards import write_card, write_layoffs, write_melds
from ginrummy_wire.enums import number
from ginrummy_wire.events import write_event, write_played
from ginrummy_wire.moves import write_move
from ginrummy_wire.scores import write_hand_score
from ginrummy_wire.times import write_time
from ginrummy_wire.views import write_info, write_open_cards

_GAMES = 8192  # Parts that belong to one game are cached for this many games in play.


def encode_update(
    position: Position, viewer: Viewer, now: int, outages: Sequence[Outage], superseded: bool
) -> bytes:
    """A whole update. Its clocks are as of `now` or, if it is superseded, of its own time."""
    game, events, clock_state = position.game, position.accepted.events, position.clock_state
    seen = game.view(None if viewer == "open" else viewer)
    if superseded:
        now, outages = position.accepted.time_ms, ()
    head = _head(position.tip.version, position.accepted.time_ms, game.is_over, superseded)
    parts = [head, _clocks(clock_state, now, clock_state.deadline(outages))]
    if viewer == "open":
        open_cards = View(open_cards=write_open_cards(game)).SerializeToString()
        parts += [field(Update, "view", _view(seen) + open_cards), *map(_event, events)]
    else:
        parts.append(field(Update, "view", _view(seen)))
        parts += [_event(project(event, viewer)) for event in events]
    for move, deadwood, melds, layoffs in choices(seen):
        parts.append(field(Update, "choices", _move(move, deadwood) + _laid_out(melds, layoffs)))
    return b"".join(parts)


@lru_cache(64)  # The second seat is sent its update straight after the first.
def _head(version: int, time_ms: int, last: bool, superseded: bool) -> bytes:
    message = Update(version=version, time=write_time(time_ms), last=last, superseded=superseded)
    return message.SerializeToString()


@lru_cache(64)
def _clocks(state: ClockState, now: int, deadline: int | None) -> bytes:
    return field(Update, "clocks", write_clocks(state, now, deadline).SerializeToString())


def _view(seen: view.View) -> bytes:
    info, phase, turn, stock_count, pile, history = seen.table
    parts = [
        _info(info._replace(score=Score((), info.score.columns))),
        _scores(info.score.hands),
        _turn(seen.seat, phase, turn, stock_count),
        field(View, "pile", bytes(pile)),
        *map(_played, history),
    ]
    if seen.seat:
        parts.append(_holding(seen.holding, seen.drawn, info.rules))
    return b"".join(parts)


@lru_cache(_GAMES)
def _info(info: table.GameInfo) -> bytes:
    return write_info(info).SerializeToString()


_last_scores: tuple[Sequence[HandScore], bytes] = (), b""


def _scores(hands: Sequence[HandScore]) -> bytes:
    """A long game has hundreds of lines, too many to hash for each update of a replay."""
    global _last_scores
    if hands is not _last_scores[0]:
        _last_scores = hands, b"".join(map(_score, hands))
    return _last_scores[1]


@lru_cache(4096)
def _score(hand: HandScore) -> bytes:
    return View(scores=[write_hand_score(hand)]).SerializeToString()


@cache
def _turn(seat: Seat | None, phase: table.Phase, turn: Seat | None, stock_count: int) -> bytes:
    message = View(
        seat=seat or 0, phase=number(Phase, phase), turn=turn or 0, stock_count=stock_count
    )
    return message.SerializeToString()


@cache
def _played(play: Played) -> bytes:
    return View(history=[write_played(play)]).SerializeToString()


@lru_cache(2 * _GAMES)
def _holding(holding: view.Holding, drawn: Card | None, rules: Rules) -> bytes:
    deadwood, melds = best_melds(holding.held, rules)
    cards = field(Holding, "cards", bytes(cards_of(holding.held)))
    draws = field(Holding, "draws", bytes(holding.draws))
    return field(View, "holding", cards + draws + _arranged(melds, deadwood, drawn))


@lru_cache(16_384)
def _arranged(melds: Melds, deadwood: int, drawn: Card | None) -> bytes:
    message = Holding(melds=write_melds(melds), deadwood=deadwood, drawn=write_card(drawn))
    return message.SerializeToString()


@lru_cache(2048)  # There are only a few hundred plays, and every viewer sees one showdown.
def _event(event: Event) -> bytes:
    return Update(events=[write_event(event)]).SerializeToString()


@cache
def _move(move: Move, deadwood: int | None) -> bytes:
    return Choice(move=write_move(move), deadwood=deadwood).SerializeToString()


@lru_cache(16_384)
def _laid_out(melds: Melds, layoffs: tuple[LayOff, ...]) -> bytes:
    return Choice(melds=write_melds(melds), layoffs=write_layoffs(layoffs)).SerializeToString()


def field(message: type[Message], name: str, payload: bytes) -> bytes:
    """The named field, holding an encoded message or a list of numbers below 128, such as cards."""
    return _field_header(message.DESCRIPTOR, name, len(payload)) + payload


@lru_cache(16_384)
def _field_header(message: Descriptor, name: str, length: int) -> bytes:
    field_number, length_delimited = message.fields_by_name[name].number, 2
    return _varint(field_number << 3 | length_delimited) + _varint(length)


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
