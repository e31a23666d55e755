"""Events as they are stored. stored.proto is the format."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, assert_never, get_args

from google.protobuf.message import DecodeError

from ginrummy_engine import stored_pb2 as stored
from ginrummy_engine.clocks import Clock, ClockChange
from ginrummy_rules import Arrangement, Card, Malformed, Rules
from ginrummy_rules.cards import CARD_BY_NUMBER, Cards
from ginrummy_rules.events import (
    Action,
    Created,
    Dealt,
    Defended,
    DrewForDeal,
    Event,
    GameEnded,
    HandEnded,
    Joined,
    Knocked,
    Played,
    Revealed,
)
from ginrummy_rules.options import spelled_options
from ginrummy_rules.scoring.ending import Cause, Ending
from ginrummy_rules.scoring.score import HandScore
from ginrummy_rules.scoring.showdown import Defence, End, LayOff
from ginrummy_rules.seats import Pair

FORMAT = 2  # Only a change to the clocks needs it, which format 1 would pass over.

_FIELDS: dict[Action, str] = {
    "pass": "passed",
    "draw": "drew",
    "take": "took",
    "discard": "discarded",
}
_ACTIONS = {field: action for action, field in _FIELDS.items()}


class Unreadable(Exception):
    """An entry that this version cannot make sense of."""


class HouseSeat(NamedTuple):
    seat: int = 0  # 0 if no house bot plays.
    level: str = ""
    opponent: str = ""  # The bot in the other seat, if two house bots play each other.


class AcceptedCommand(NamedTuple):
    """What one entry of a game's stream holds."""

    time_ms: int
    actor: int  # A seat, or 0.
    events: Sequence[Event]
    reserve_spent_ms: int = 0
    clock: Clock | None = None  # In a game's first entry only.
    house: HouseSeat | None = None  # The same, but not in games that version 1.0.0 made.
    clock_change: ClockChange | None = None


def encode(accepted: AcceptedCommand) -> bytes:
    time_ms, actor, events, spent, clock, house, change = accepted
    entry = stored.Entry(
        format=FORMAT if change else 1,
        time_ms=time_ms,
        actor=actor,
        events=map(_write_event, events),
        reserve_spent_ms=spent,
        clock=stored.Clock(**clock._asdict()) if clock else None,
        house=stored.HouseSeat(**house._asdict()) if house else None,
        clock_change=stored.ClockChange(**change._asdict()) if change else None,
    )
    return entry.SerializeToString(deterministic=True)


def decode(body: bytes) -> AcceptedCommand:
    try:
        entry = stored.Entry.FromString(body)
        if entry.format > FORMAT:
            raise Unreadable("was written by a newer version")
        clock = house = change = None
        if entry.HasField("clock_change"):
            change = ClockChange(*(getattr(entry.clock_change, key) for key in ClockChange._fields))
        if entry.HasField("clock"):
            clock = Clock(*(getattr(entry.clock, key) for key in Clock._fields))
            if entry.HasField("house"):
                house = HouseSeat(entry.house.seat, entry.house.level, entry.house.opponent)
        events = tuple(map(_read_event, entry.events))
    except (DecodeError, KeyError, TypeError, ValueError):
        raise Unreadable("is not an entry that this version knows") from None
    spent = entry.reserve_spent_ms
    return AcceptedCommand(entry.time_ms, entry.actor, events, spent, clock, house, change)


def _write_event(event: Event) -> stored.Event:
    match event:
        case Played():
            return _write_play(event)
        case Created():
            created = stored.Created(
                game_id=event.game_id,
                number=event.number,
                rules=spelled_options(event.rules),
                commitment=event.commitment,
                secret=event.secret,
            )
            return stored.Event(created=created)
        case Joined(seat, contribution):
            return stored.Event(joined=stored.Joined(seat=seat, contribution=contribution))
        case DrewForDeal(draws, dealer):
            drew = stored.DrewForDeal(draws=map(bytes, draws), dealer=dealer)
            return stored.Event(drew_for_deal=drew)
        case Dealt():
            dealt = stored.Dealt(
                dealer=event.dealer,
                hands=map(bytes, event.hands),
                upcard=_write_card(event.upcard),
                stock=bytes(event.stock),
                knock_limit=event.knock_limit,
                multiplier=event.multiplier,
            )
            return stored.Event(dealt=dealt)
        case Knocked(seat, discard, shown):
            knocked = stored.Knocked(
                seat=seat,
                discard=_write_card(discard),
                melds=map(bytes, shown.melds),
                loose=bytes(shown.loose),
                deadwood=shown.deadwood,
            )
            return stored.Event(knocked=knocked)
        case Defended(seat, defence):
            defended = stored.Defended(
                seat=seat,
                melds=map(bytes, defence.melds),
                laid_off=bytes(card for card, _ in defence.layoffs),
                onto=[onto for _, onto in defence.layoffs],
                loose=bytes(defence.loose),
                deadwood=defence.deadwood,
            )
            return stored.Event(defended=defended)
        case HandEnded(score, dealer):
            ended = stored.HandEnded(
                end=score.end or "",
                points=score.points,
                columns=score.columns,
                next_dealer=dealer or 0,
                boxes_doubled=score.boxes_doubled,
            )
            return stored.Event(hand_ended=ended)
        case GameEnded(ending):
            over = stored.GameEnded(cause=ending.cause, seat=ending.seat or 0)
            return stored.Event(game_ended=over)
        case Revealed(secret, contributions):
            revealed = stored.Revealed(secret=secret, contributions=contributions)
            return stored.Event(revealed=revealed)
        case _:
            assert_never(event)


def _read_event(message: stored.Event) -> Event:
    kind = message.WhichOneof("kind")
    if kind is None:
        raise Unreadable("holds an event that this version does not know")
    event = getattr(message, kind)
    if kind in _ACTIONS:
        return _read_play(kind, event)
    match event:
        case stored.Created():
            rules = _read_rules(frozenset(event.rules.items()))
            return Created(event.game_id, event.number, rules, event.commitment, event.secret)
        case stored.Joined():
            return Joined(event.seat, event.contribution)
        case stored.DrewForDeal():
            return DrewForDeal(tuple(Pair(*draw) for draw in _groups(event.draws)), event.dealer)
        case stored.Dealt():
            return Dealt(
                dealer=event.dealer,
                hands=Pair(*_groups(event.hands)),
                upcard=_card(event.upcard),
                stock=_cards(event.stock),
                stock_count=len(event.stock),
                knock_limit=event.knock_limit,
                multiplier=event.multiplier,
            )
        case stored.Knocked():
            shown = Arrangement(_groups(event.melds), _cards(event.loose), event.deadwood)
            return Knocked(event.seat, _card(event.discard), shown)
        case stored.Defended():
            layoffs = tuple(map(LayOff, _cards(event.laid_off), event.onto))
            defence = Defence(_groups(event.melds), layoffs, _cards(event.loose), event.deadwood)
            return Defended(event.seat, defence)
        case stored.HandEnded():
            score = HandScore(_known(End, event.end), Pair(*event.points), tuple(event.columns))
            return HandEnded(
                score.with_boxes_doubled(event.boxes_doubled), event.next_dealer or None
            )
        case stored.GameEnded():
            return GameEnded(Ending(_known(Cause, event.cause), event.seat or None))
        case _:
            return Revealed(event.secret, Pair(*event.contributions))


def _known(words: object, word: str) -> Any:
    if word not in get_args(words):
        raise Unreadable("holds an ending that this version does not know")
    return word


@lru_cache(256)
def _read_rules(options: frozenset[tuple[str, str]]) -> Rules:
    try:
        return Rules().changed(dict(options))
    except Malformed:
        raise Unreadable("holds a rule option that needs a newer ginrummy") from None


@cache
def _write_play(play: Played) -> stored.Event:
    fields: dict[str, Any] = {_FIELDS[play.action]: (play.card or 0) * 4 + play.seat}
    return stored.Event(**fields)


def _read_play(field: str, packed: int) -> Played:
    number, seat = divmod(packed, 4)
    return Played(seat, _ACTIONS[field], CARD_BY_NUMBER[number] if number else None)


def _write_card(card: Card | None) -> bytes:
    return bytes([card]) if card else b""


def _card(encoded: bytes) -> Card | None:
    return CARD_BY_NUMBER[encoded[0]] if encoded else None


def _cards(encoded: bytes) -> Cards:
    return tuple(map(CARD_BY_NUMBER.__getitem__, encoded))


def _groups(encoded: Iterable[bytes]) -> tuple[Cards, ...]:
    return tuple(map(_cards, encoded))
