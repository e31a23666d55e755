"""Events. Whoever writes one must have projected it for its viewer first."""

from collections.abc import Iterable
from functools import cache
from typing import assert_never

from ginrummy.v1 import events_pb2
from ginrummy_rules import Card
from ginrummy_rules.cards import CARD_BY_NUMBER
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
from ginrummy_rules.scoring.showdown import Defence
from ginrummy_rules.seats import SEATS, Pair
from ginrummy_wire.cards import (
    read_arrangement,
    read_cards,
    read_layoffs,
    write_arrangement,
    write_card,
    write_cards,
    write_layoffs,
)
from ginrummy_wire.enums import number, words_of
from ginrummy_wire.rules import read_rules, write_rules
from ginrummy_wire.scores import read_ending, read_hand_score, write_ending, write_hand_score

_ACTIONS = words_of(events_pb2.Action.DESCRIPTOR)


def write_event(event: Event) -> events_pb2.Event:
    match event:
        case Played():
            return events_pb2.Event(played=write_played(event))
        case Created():
            created = events_pb2.Created(
                game_id=event.game_id,
                number=event.number,
                rules=write_rules(event.rules),
                commitment=event.commitment,
                secret=event.secret,
            )
            return events_pb2.Event(created=created)
        case Joined(seat, contribution):
            return events_pb2.Event(joined=events_pb2.Joined(seat=seat, contribution=contribution))
        case DrewForDeal(draws, dealer):
            drew = events_pb2.DrewForDeal(draws=write_draws(draws), dealer=dealer)
            return events_pb2.Event(drew_for_deal=drew)
        case Dealt():
            return events_pb2.Event(dealt=_write_dealt(event))
        case Knocked():
            return events_pb2.Event(knocked=write_knocked(event))
        case Defended():
            return events_pb2.Event(defended=write_defended(event))
        case HandEnded(score, dealer):
            ended = events_pb2.HandEnded(score=write_hand_score(score), next_dealer=dealer or 0)
            return events_pb2.Event(hand_ended=ended)
        case GameEnded(ending):
            return events_pb2.Event(game_ended=write_ending(ending))
        case Revealed():
            return events_pb2.Event(revealed=write_revealed(event))
        case _:
            assert_never(event)


def read_events(messages: Iterable[events_pb2.Event]) -> tuple[Event, ...]:
    """The events, less any of a kind that a newer server added."""
    return tuple(event for message in messages if (event := _read_event(message)))


def _read_event(message: events_pb2.Event) -> Event | None:
    match message.WhichOneof("kind"):
        case "played":
            return next(iter(read_plays([message.played])), None)
        case "created":
            created = message.created
            rules = read_rules(created.rules)
            return Created(
                created.game_id, created.number, rules, created.commitment, created.secret
            )
        case "joined":
            return Joined(message.joined.seat, message.joined.contribution)
        case "drew_for_deal":
            drew = message.drew_for_deal
            return DrewForDeal(read_draws(drew.draws), drew.dealer)
        case "dealt":
            return _read_dealt(message.dealt)
        case "knocked":
            return read_knocked(message.knocked)
        case "defended":
            return read_defended(message.defended)
        case "hand_ended":
            ended = message.hand_ended
            return HandEnded(read_hand_score(ended.score), ended.next_dealer or None)
        case "game_ended":
            ending = read_ending(message.game_ended)
            return GameEnded(ending) if ending else None
        case "revealed":
            return read_revealed(message.revealed)
        case _:
            return None


@cache
def write_played(play: Played) -> events_pb2.Played:
    action = number(events_pb2.Action, play.action)
    return events_pb2.Played(seat=play.seat, action=action, card=write_card(play.card))


def read_plays(messages: Iterable[events_pb2.Played]) -> tuple[Played, ...]:
    """The plays, less any whose action a newer server added."""
    return tuple(
        Played(each.seat, _ACTIONS[each.action], CARD_BY_NUMBER.get(each.card))
        for each in messages
        if each.action in _ACTIONS
    )


def write_draws(draws: Iterable[Pair[Card]]) -> list[events_pb2.DealDraw]:
    return [events_pb2.DealDraw(cards=write_cards(draw)) for draw in draws]


def read_draws(draws: Iterable[events_pb2.DealDraw]) -> tuple[Pair[Card], ...]:
    return tuple(Pair(*read_cards(draw.cards)) for draw in draws)


def _write_dealt(event: Dealt) -> events_pb2.Dealt:
    return events_pb2.Dealt(
        dealer=event.dealer,
        hands=[
            events_pb2.SeatCards(seat=seat, cards=write_cards(cards))
            for seat, cards in zip(SEATS, event.hands, strict=True)
            if cards
        ],
        upcard=write_card(event.upcard),
        stock=write_cards(event.stock),
        stock_count=event.stock_count,
        knock_limit=event.knock_limit,
        multiplier=event.multiplier,
    )


def _read_dealt(message: events_pb2.Dealt) -> Dealt:
    hands = {hand.seat: read_cards(hand.cards) for hand in message.hands}
    return Dealt(
        dealer=message.dealer,
        hands=Pair(hands.get(1, ()), hands.get(2, ())),
        upcard=CARD_BY_NUMBER.get(message.upcard),
        stock=read_cards(message.stock),
        stock_count=message.stock_count,
        knock_limit=message.knock_limit,
        multiplier=message.multiplier,
    )


def write_knocked(event: Knocked) -> events_pb2.Knocked:
    return events_pb2.Knocked(
        seat=event.seat, discard=write_card(event.discard), shown=write_arrangement(*event.shown)
    )


def read_knocked(message: events_pb2.Knocked) -> Knocked:
    discard = CARD_BY_NUMBER.get(message.discard)
    return Knocked(message.seat, discard, read_arrangement(message.shown))


def write_defended(event: Defended) -> events_pb2.Defended:
    melds, layoffs, loose, deadwood = event.defence
    shown = write_arrangement(melds, loose, deadwood)
    return events_pb2.Defended(seat=event.seat, shown=shown, layoffs=write_layoffs(layoffs))


def read_defended(message: events_pb2.Defended) -> Defended:
    melds, loose, deadwood = read_arrangement(message.shown)
    return Defended(message.seat, Defence(melds, read_layoffs(message.layoffs), loose, deadwood))


def write_revealed(event: Revealed) -> events_pb2.Revealed:
    return events_pb2.Revealed(secret=event.secret, contributions=event.contributions)


def read_revealed(message: events_pb2.Revealed) -> Revealed:
    return Revealed(message.secret, Pair(*message.contributions))
