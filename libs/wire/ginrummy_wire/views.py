"""Views."""

from ginrummy.v1 import score_pb2, view_pb2
from ginrummy_rules import View
from ginrummy_rules.cards import CARD_BY_NUMBER, cards_of, held_of
from ginrummy_rules.play.game import Game
from ginrummy_rules.scoring.score import Column, Score
from ginrummy_rules.seats import SEATS, Pair
from ginrummy_rules.solver.arrange import best_melds
from ginrummy_rules.table import GameInfo, Hand, Showdown, Table
from ginrummy_rules.view import Holding
from ginrummy_wire import events
from ginrummy_wire.cards import read_cards, write_card, write_cards, write_melds
from ginrummy_wire.enums import number, word
from ginrummy_wire.rules import read_rules, write_rules
from ginrummy_wire.scores import read_ending, read_hand_score, write_ending, write_hand_score


def write_view(view: View) -> view_pb2.View:
    info, phase, turn, stock_count, pile, history = view.table
    message = view_pb2.View(
        seat=view.seat or 0,
        phase=number(view_pb2.Phase, phase),
        turn=turn or 0,
        holding=_write_holding(view) if view.seat else None,
        stock_count=stock_count,
        pile=write_cards(pile),
        history=map(events.write_played, history),
    )
    message.MergeFrom(write_info(info))
    return message


def write_open_cards(game: Game) -> view_pb2.OpenCards:
    holdings = [_write_holding(game.view(seat)) for seat in SEATS]
    return view_pb2.OpenCards(holdings=holdings, stock=write_cards(game.stock))


def _write_holding(view: View) -> view_pb2.Holding:
    held, draws = view.holding
    deadwood, melds = best_melds(held, view.rules)
    return view_pb2.Holding(
        cards=write_cards(cards_of(held)),
        melds=write_melds(melds),
        deadwood=deadwood,
        drawn=write_card(view.drawn),
        draws=write_cards(draws),
    )


def write_info(info: GameInfo) -> view_pb2.View:
    """The part of a view that stays the same from one play to the next."""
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
        rules=write_rules(info.rules),
        commitment=info.commitment,
        joined=info.joined,
        draw_for_deal=events.write_draws(info.draw_for_deal),
        next_dealer=info.next_dealer or 0,
        ending=write_ending(info.ending),
        revealed=events.write_revealed(info.revealed) if info.revealed else None,
    )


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
        events.read_plays(message.history),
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
