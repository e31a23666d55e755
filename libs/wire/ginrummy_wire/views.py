"""Views and choices. They are written as encoded fields; encoding.py says why."""

from collections.abc import Iterable
from functools import cache, lru_cache

from ginrummy.v1 import cards_pb2, moves_pb2, score_pb2, view_pb2
from ginrummy_rules import Card, Choice, Move, Rules, View
from ginrummy_rules.cards import CARD_BY_NUMBER, cards_of, held_of
from ginrummy_rules.events import Played
from ginrummy_rules.melds import Meld, Melds
from ginrummy_rules.play.game import Game
from ginrummy_rules.scoring.score import Column, Score
from ginrummy_rules.scoring.showdown import LayOff
from ginrummy_rules.seats import SEATS, Pair, Seat
from ginrummy_rules.solver.arrange import best_melds
from ginrummy_rules.table import GameInfo, Hand, Phase, Showdown, Table
from ginrummy_rules.view import Holding
from ginrummy_wire import events
from ginrummy_wire.cards import read_cards, write_card, write_cards, write_layoffs
from ginrummy_wire.encoding import nesting
from ginrummy_wire.enums import number, word
from ginrummy_wire.moves import write_move
from ginrummy_wire.rules import read_rules, write_rules
from ginrummy_wire.scores import read_ending, read_hand_score, write_ending, write_hand_score

_pile = nesting(view_pb2.View, "pile")
_holding = nesting(view_pb2.View, "holding")
_open_cards = nesting(view_pb2.View, "open_cards")
_open_holding = nesting(view_pb2.OpenCards, "holdings")
_open_stock = nesting(view_pb2.OpenCards, "stock")
_held_cards = nesting(view_pb2.Holding, "cards")
_held_draws = nesting(view_pb2.Holding, "draws")
_choice = nesting(view_pb2.Update, "choices")


def hand_fields(table: Table) -> bytes:
    """The part of a view that a play within the hand only adds its `history_field` to."""
    plays = b"".join(map(history_field, table.history))
    return _rules_field(table.rules) + _setting_fields(table.setting) + plays


@cache
def history_field(play: Played) -> bytes:
    return view_pb2.View(history=[events.write_played(play)]).SerializeToString()


def _setting_fields(info: GameInfo) -> bytes:
    hand = info.hand
    return view_pb2.View(
        hand=view_pb2.Hand(
            number=hand.number,
            dealer=hand.dealer or 0,
            first_upcard=write_card(hand.first_upcard),
            knock_limit=hand.knock_limit,
            multiplier=hand.multiplier,
        ),
        showdown=_write_showdown(info.showdown) if info.showdown else None,
        scores=map(write_hand_score, info.score.hands),
        columns=[score_pb2.Column(points=p, boxes=b) for p, b in info.score.columns],
        game_id=info.game_id,
        game_number=info.number,
        commitment=info.commitment,
        joined=info.joined,
        draw_for_deal=events.write_draws(info.draw_for_deal),
        next_dealer=info.next_dealer or 0,
        ending=write_ending(info.ending),
        revealed=events.write_revealed(info.revealed) if info.revealed else None,
    ).SerializeToString()


def turn_fields(table: Table) -> bytes:
    """The public part of a view that changes with each move."""
    _, phase, turn, stock_count, pile, _ = table
    return _turn_fields(phase, turn, stock_count) + _pile(bytes(pile))


def seat_fields(view: View) -> bytes:
    """The part of a view that belongs to its seat."""
    return _seat_field(view.seat) + _holding(_holding_message(view)) if view.seat else b""


def open_fields(game: Game) -> bytes:
    holdings = b"".join(_open_holding(_holding_message(game.view(seat))) for seat in SEATS)
    return _open_cards(holdings + _open_stock(bytes(game.stock)))


def choice_fields(choices: Iterable[Choice]) -> bytes:
    """An update's choices."""
    return b"".join(
        [
            _choice(_move_fields(move, deadwood) + _choice_melds_fields(melds, layoffs))
            for move, deadwood, melds, layoffs in choices
        ]
    )


def _holding_message(view: View) -> bytes:
    held, draws = view.holding
    deadwood, melds = best_melds(held, view.rules)
    return (
        _held_cards(bytes(cards_of(held)))
        + b"".join(map(_holding_meld_field, melds))
        + _deadwood_fields(deadwood, view.drawn)
        + _held_draws(bytes(draws))
    )


@lru_cache(256)
def _rules_field(rules: Rules) -> bytes:
    return view_pb2.View(rules=write_rules(rules)).SerializeToString()


@cache
def _seat_field(seat: Seat) -> bytes:
    return view_pb2.View(seat=seat).SerializeToString()


@cache
def _turn_fields(phase: Phase, turn: Seat | None, stock_count: int) -> bytes:
    message = view_pb2.View(
        phase=number(view_pb2.Phase, phase), turn=turn or 0, stock_count=stock_count
    )
    return message.SerializeToString()


@cache
def _deadwood_fields(deadwood: int, drawn: Card | None) -> bytes:
    return view_pb2.Holding(deadwood=deadwood, drawn=write_card(drawn)).SerializeToString()


@cache
def _move_fields(move: Move, deadwood: int | None) -> bytes:
    return moves_pb2.Choice(move=write_move(move), deadwood=deadwood).SerializeToString()


@lru_cache(4096)
def _holding_meld_field(meld: Meld) -> bytes:
    return view_pb2.Holding(melds=[cards_pb2.Meld(cards=write_cards(meld))]).SerializeToString()


@lru_cache(16384)
def _choice_melds_fields(melds: Melds, layoffs: tuple[LayOff, ...]) -> bytes:
    laid = moves_pb2.Choice(layoffs=write_layoffs(layoffs)).SerializeToString() if layoffs else b""
    return b"".join(map(_choice_meld_field, melds)) + laid


@lru_cache(4096)
def _choice_meld_field(meld: Meld) -> bytes:
    return moves_pb2.Choice(melds=[cards_pb2.Meld(cards=write_cards(meld))]).SerializeToString()


def _write_showdown(showdown: Showdown) -> view_pb2.Showdown:
    hand_number, multiplier, knock, defence, score = showdown
    return view_pb2.Showdown(
        hand_number=hand_number,
        multiplier=multiplier,
        knock=events.write_knocked(knock) if knock else None,
        defence=events.write_defended(defence) if defence else None,
        score=write_hand_score(score) if score else None,
    )


def read_view(message: view_pb2.View) -> View:
    table = Table(
        _read_info(message),
        word(view_pb2.Phase, message.phase),
        message.turn or None,
        message.stock_count,
        read_cards(message.pile),
        tuple(map(events.read_played, message.history)),
    )
    holding = message.holding
    own = Holding(held_of(read_cards(holding.cards)), read_cards(holding.draws))
    return View(table, message.seat or None, own)


def _read_info(message: view_pb2.View) -> GameInfo:
    hand = message.hand
    columns = tuple(Column(Pair(*each.points), Pair(*each.boxes)) for each in message.columns)
    return GameInfo(
        game_id=message.game_id,
        number=message.game_number,
        rules=read_rules(message.rules),
        commitment=message.commitment,
        score=Score(tuple(map(read_hand_score, message.scores)), columns),
        joined=Pair(*message.joined),
        draw_for_deal=events.read_draws(message.draw_for_deal),
        hand=Hand(
            hand.number,
            hand.dealer or None,
            CARD_BY_NUMBER.get(hand.first_upcard),
            hand.knock_limit,
            hand.multiplier,
        ),
        next_dealer=message.next_dealer or None,
        showdown=_read_showdown(message.showdown) if message.HasField("showdown") else None,
        ending=read_ending(message.ending),
        revealed=events.read_revealed(message.revealed) if message.HasField("revealed") else None,
    )


def _read_showdown(message: view_pb2.Showdown) -> Showdown:
    return Showdown(
        message.hand_number,
        message.multiplier,
        events.read_knocked(message.knock) if message.HasField("knock") else None,
        events.read_defended(message.defence) if message.HasField("defence") else None,
        read_hand_score(message.score) if message.HasField("score") else None,
    )
