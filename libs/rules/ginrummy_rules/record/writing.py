"""Writing a record, always in the same way, so that equal matches give equal bytes."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TypeVar

from ginrummy_rules.cards import spell
from ginrummy_rules.events import (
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
from ginrummy_rules.notation.moves import spell_move
from ginrummy_rules.options import Rules, spell_value, stated_options
from ginrummy_rules.play.game import by_hand, play_from_event
from ginrummy_rules.record.match import FORMAT, Record
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.seats import SEATS, other

E = TypeVar("E", bound=Event)


def write_record(record: Record) -> str:
    """The record's text. A server's game still in progress is left out: its cards are secret."""
    return "".join(f"{line}\n" for line in record_lines(record))


def record_lines(record: Record) -> Iterator[str]:
    yield from heading_lines(record)
    yield from body_lines(record)


def heading_lines(record: Record) -> list[str]:
    """Who played, and when."""
    return _keys(
        format=FORMAT,
        id=record.id,
        players=record.players,
        bots=record.bots if any(record.bots) else None,
        started=record.started,
        ended=record.ended,
    )


def body_lines(record: Record) -> Iterator[str]:
    yield from ("", "[rules]", *_keys(**stated_options(record.rules)))
    for events in record.games:
        created = _first(Created, events)
        assert created
        if _first(GameEnded, events) or not created.commitment:
            yield from _game(created, events)


def _game(created: Created, events: Sequence[Event]) -> Iterator[str]:
    drew, revealed = _first(DrewForDeal, events), _first(Revealed, events)
    joined = tuple(event.seat for event in events if isinstance(event, Joined))
    hands, ended = by_hand(events), _first(GameEnded, events)
    ending = ended.ending if ended and ended.ending.cause not in ("target", "hand_limit") else None
    # Resigning and running out of time are moves, where there is a hand in play to hold them.
    in_play = hands and not _first(HandEnded, hands[-1])
    as_move = ending if ending and in_play and ending.cause in ("resigned", "timeout") else None
    as_keys = None if as_move else ending
    yield from ("", "[[games]]")
    yield from _keys(
        id=created.game_id or None,
        commitment=created.commitment or None,
        secret=revealed and revealed.secret,
        contributions=revealed and revealed.contributions,
        seats_joined=joined if joined != SEATS else None,
        draw_for_deal=drew and [spell(draw) for draw in drew.draws],
        cut_short=as_keys and as_keys.cause,
        forfeited_by=as_keys and as_keys.seat,
    )
    for hand in hands:
        yield from ("", "[[games.hands]]")
        yield from _hand(hand, created.rules, as_move if hand is hands[-1] else None)


def _hand(events: Sequence[Event], rules: Rules, ending: Ending | None) -> Iterator[str]:
    dealt, ended = _first(Dealt, events), _first(HandEnded, events)
    if dealt:
        yield from _keys(
            dealer=dealt.dealer,
            deal=[spell(cards) for cards in dealt.hands],
            upcard=dealt.upcard and str(dealt.upcard),
            stock=spell(dealt.stock) or None,
        )
    elif ended and ended.next_dealer and not ended.score.winner:
        yield from _keys(dealer=ended.next_dealer)
    elif ended and ended.next_dealer and rules.next_dealer == "alternate":
        yield from _keys(dealer=other(ended.next_dealer))
    if turns := _turns(events, ending):
        yield from ("moves = [", *(f"  {', '.join(map(_value, turn))}," for turn in turns), "]")
    if ended:
        yield from _keys(
            end=None if turns else ended.score.end,
            points=ended.score.points,
            doubled=None if dealt else ended.score.boxes_doubled or None,
        )


def _turns(events: Sequence[Event], ending: Ending | None) -> list[list[str]]:
    """The moves, a turn to a line."""
    turns: list[list[str]] = []
    for event in events:
        if isinstance(event, Played | Knocked | Defended):
            seat, move = play_from_event(event)
            drawn = event.card if isinstance(event, Played) and event.action != "discard" else None
            words = f"{seat} {spell_move(move)}{f' {drawn}' if drawn else ''}"
            if turns and turns[-1][0][0] == words[0]:
                turns[-1].append(words)
            else:
                turns.append([words])
    if ending:
        turns.append([f"{ending.seat} {'resign' if ending.cause == 'resigned' else 'timeout'}"])
    return turns


def _first(kind: type[E], events: Sequence[Event]) -> E | None:
    return next((event for event in events if isinstance(event, kind)), None)


def _keys(**values: object) -> list[str]:
    return [f"{key} = {_value(value)}" for key, value in values.items() if value is not None]


def _value(value: object) -> str:
    match value:
        case str():
            return f'"{"".join(map(_character, value))}"'
        case bytes():
            return f'"{value.hex()}"'
        case datetime():
            return value.isoformat().replace("+00:00", "Z")
        case list() | tuple():
            return f"[{', '.join(map(_value, value))}]"
        case _:
            return spell_value(value)


def _character(character: str) -> str:
    if character in '"\\':
        return f"\\{character}"
    if character.isprintable():
        return character
    code = ord(character)
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
