"""Reading a record's hand, by playing it through the rules."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from ginrummy_rules.cards import Card, Cards, pack
from ginrummy_rules.errors import IllegalMove, quoted
from ginrummy_rules.events import Created, Dealt, Defended, Event, Knocked
from ginrummy_rules.moves import Draw, Resign, Show, Take
from ginrummy_rules.notation.cards import parse_card
from ginrummy_rules.notation.moves import Written, parse_move
from ginrummy_rules.options import spell_value
from ginrummy_rules.pack import check_in_pack
from ginrummy_rules.play.commands import Command, Deal, EnterScore, Play, Timeout
from ginrummy_rules.play.dealing import multiplier
from ginrummy_rules.play.decide import decide
from ginrummy_rules.play.game import Game, evolve
from ginrummy_rules.play.legality import check_turn, defence_for
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.record import fields
from ginrummy_rules.record.fields import Fields, at, fault, field
from ginrummy_rules.scoring.score import HandScore
from ginrummy_rules.scoring.showdown import End
from ginrummy_rules.seats import Pair, Seat, other

_SEAT = re.compile(r"\s*([12])(?!\d)[\s.:)]*")


class GameBuilder:
    """A game being read: its events so far, and the state that they lead to."""

    def __init__(self, created: Created) -> None:
        self.events: list[Event] = [created]
        self.game = Game.opened(created)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            self.events.append(event)
            self.game = evolve(self.game, event)

    def do(self, command: Command) -> None:
        self.add(decide(self.game, command))


def read_hand(builder: GameBuilder, hand: Fields) -> None:
    before = builder.game
    if before.is_over:
        raise fault("The game has already ended; a new one starts with [[games]].")
    if waiting := before.table.turn:
        due = "show" if before.table.phase == "defence" else "move"
        raise fault(f"The hand before this one has not ended: seat {waiting} has yet to {due}.")
    moves = field(hand, "moves", fields.listed)
    points = field(hand, "points", fields.pair(fields.points))
    end: End | None = field(hand, "end", fields.one_of(get_args(End)))
    dealer = field(hand, "dealer", fields.seat)
    play = _HandPlay(builder)
    if "deal" in hand:
        dealer = dealer or before.table.setting.next_dealer or _dealer_facing(moves)
        play.deal(hand, dealer)
    elif not (moves or points or end):
        raise fault("A hand needs a deal, or its points, as in points = [60, 0].")
    kept_only_score = moves is None or "deal" not in hand
    doubled = _is_doubled(hand, before)
    if kept_only_score and (points or end):
        builder.add(decide(before, EnterScore(points or Pair(0, 0), end, dealer, doubled)))
    for number, written in enumerate(moves or [], 1):
        shown = f" ({quoted(written)})" if isinstance(written, str) else ""
        with at(f"move {number}{shown}"):
            play.move(fields.text(written))
    scored = builder.game.table.score.hands[len(before.table.score.hands) :]
    _check_stated(scored[0] if scored else None, points, end)


class _HandPlay:
    """Plays one hand's moves, learning the stock from the draws where it was not written."""

    def __init__(self, builder: GameBuilder) -> None:
        self._builder = builder
        self._dealt_at: int | None = None
        self._known = 0
        self._awaiting_show: Game | None = None

    def deal(self, hand: Fields, dealer: Seat) -> None:
        builder, rules = self._builder, self._builder.game.table.rules
        hands = field(hand, "deal", fields.pair(fields.cards))
        assert hands
        upcard = field(hand, "upcard", _upcard)
        stock = field(hand, "stock", fields.cards) or ()
        seen = (*hands.first, *hands.second, *([upcard] if upcard else []), *stock)
        check_in_pack(seen, rules)
        # The rules need a whole pack. These stand-ins never reach the events.
        unseen = tuple((Counter(pack(rules.jokers)) - Counter(seen)).elements())
        self._dealt_at = len(builder.events)
        builder.do(Deal(dealer, Layout(hands, upcard, stock + unseen)))
        self._know(stock)

    def move(self, text: str) -> None:
        seat, words = _seat_and_words(text)
        builder, game = self._builder, self._builder.game
        written = None if "".join(words.lower().split()) == "timeout" else parse_move(words)
        knocked, self._awaiting_show = self._awaiting_show, None
        if knocked and written and isinstance(written.move, Show):
            return self._show_best(knocked, seat, written.move)
        if game.is_over:
            raise IllegalMove("GAME_OVER", "The game has already ended, so no move can follow.")
        if written and isinstance(written.move, Resign):
            return builder.do(Play(seat, written.move))
        if game.table.turn is None:
            if self._dealt_at is None:
                raise fault("A hand with moves needs its deal.")
            raise fault("The hand has already ended, so no move can follow.")
        if game.table.turn != seat:
            raise IllegalMove("NOT_YOUR_TURN", f"It is seat {other(seat)}'s turn.")
        return self._play(seat, written) if written else builder.do(Timeout())

    def _play(self, seat: Seat, written: Written) -> None:
        builder, (move, card) = self._builder, written
        table = builder.game.table
        check_turn(builder.game.view(seat), move)
        if isinstance(move, Take) and card and card != table.pile[-1]:
            raise fault(f"The upcard is {table.pile[-1]}, not {card}.")
        if isinstance(move, Draw):
            self._put_on_top(card)
        events = decide(builder.game, Play(seat, move))
        if isinstance(events[0], Knocked) and table.rules.defence == "auto":
            self._awaiting_show = evolve(builder.game, events[0])
        builder.add(events)

    def _put_on_top(self, card: Card | None) -> None:
        game = self._builder.game
        stock = list(game.dealt_stock)
        top = len(stock) - game.table.stock_count
        if top < self._known:
            if card and card != stock[top]:
                raise fault(f"The top card of the stock is {stock[top]}, not {card}.")
            return
        if card is None:
            raise fault("Name the card drawn, as in draw Kc, since the stock does not give it.")
        if card not in stock[top:]:
            check_in_pack((*pack(game.table.rules.jokers), card), game.table.rules)
        place = stock.index(card, top)
        stock[top], stock[place] = card, stock[top]
        self._builder.game = game._replace(dealt_stock=tuple(stock))
        self._know(tuple(stock[: top + 1]))

    def _know(self, stock: Cards) -> None:
        assert self._dealt_at is not None
        events = self._builder.events
        dealt = events[self._dealt_at]
        assert isinstance(dealt, Dealt)
        events[self._dealt_at], self._known = replace(dealt, stock=stock), len(stock)

    def _show_best(self, knocked: Game, seat: Seat, show: Show) -> None:
        """Puts the defence that was written in place of the equal one that the rules played."""
        if knocked.table.turn != seat:
            raise IllegalMove("NOT_YOUR_TURN", f"Seat {other(seat)} defends, not the knocker.")
        events, defence = self._builder.events, defence_for(knocked.view(seat), show)
        place = next(i for i in range(len(events) - 1, 0, -1) if isinstance(events[i], Defended))
        best = events[place]
        assert isinstance(best, Defended)
        if defence.deadwood > best.defence.deadwood:
            raise fault(
                f"This leaves {defence.deadwood} deadwood, but the best defence leaves "
                f'{best.defence.deadwood}. To keep it, put defence = "manual" under [rules].'
            )
        events[place] = Defended(seat, defence)


def _is_doubled(hand: Fields, game: Game) -> bool:
    stated, upcard = field(hand, "doubled", fields.yes_or_no), field(hand, "upcard", _upcard)
    if upcard is None:
        return bool(stated)
    doubled = multiplier(upcard, game.table.rules) > 1
    if stated not in (None, doubled):
        raise fault(f"With the upcard {upcard}, these rules give doubled = {spell_value(doubled)}.")
    return doubled


def _upcard(given: object) -> Card | None:
    return parse_card(written) if (written := fields.text(given).strip()) else None


def _seat_and_words(text: str) -> tuple[Seat, str]:
    found = _SEAT.match(text)
    if found is None:
        raise fault("A move starts with its seat, 1 or 2, as in 1 draw Kc.")
    return int(found[1]), text[found.end() :]


def _dealer_facing(moves: list[object] | None) -> Seat:
    """The dealer of a hand that names none: the player who does not move first."""
    if moves and (first := _SEAT.match(str(moves[0]))):
        return other(int(first[1]))
    raise fault("Say who dealt, with dealer = 1 or dealer = 2.")


def _check_stated(score: HandScore | None, points: Pair[int] | None, end: End | None) -> None:
    if score is None:
        if end or (points and any(points)):
            stated = f"its end is given as {end}" if end else "points are given for it"
            raise fault(f"The moves stop before the hand ends, but {stated}.")
    elif points and points != score.points:
        raise fault(
            f"The points are given as {list(points)}, but the moves score {list(score.points)}."
        )
    elif end and end != score.end:
        raise fault(f"The end is given as {end}, but the moves end in {score.end}.")
