"""Games for tests: set up from named cards, or played out from a seed."""

import random

import pytest

from ginrummy_rules import (
    BigGin,
    Discard,
    Draw,
    IllegalMove,
    Join,
    Knock,
    Pass,
    Rules,
    Show,
    Take,
    choices,
    legal_moves,
    preset,
)
from ginrummy_rules.cards import pack
from ginrummy_rules.notation.moves import parse_move
from ginrummy_rules.options import OPTIONS
from ginrummy_rules.play.commands import Deal, Play
from ginrummy_rules.play.decide import create, decide
from ginrummy_rules.play.game import Game, evolve, result_of
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.record import Record
from ginrummy_rules.scoring.settlement import settle
from ginrummy_rules.seats import Pair
from tests.support.cards import card, cards, close_pack, rest_of_pack

EVERY_MOVE = [Pass(), Draw(), Take(), BigGin(), Show()] + [
    kind(card) for kind in (Discard, Knock) for card in pack(1)
]


class Playing:
    """A game, and the events that made it."""

    def __init__(self, rules, secret=b"", number=1):
        self.events = [create(f"match-{number}", rules, secret, number)]
        self.game = Game.opened(self.events[0])

    @property
    def table(self):
        return self.game.table

    @property
    def last_hand(self):
        """How the latest hand ended, and its points."""
        end, points, _ = self.table.score.hands[-1]
        return end, list(points)

    def legal(self):
        return legal_moves(self.game.view(self.table.turn))

    def do(self, *commands):
        for command in commands:
            for event in decide(self.game, command):
                self.events.append(event)
                self.game = evolve(self.game, event)
        return self

    def play(self, *moves):
        """Moves as a record writes them: `1 discard Kd`."""
        return self.do(*(Play(int(move[0]), parse_move(move[1:]).move) for move in moves))

    def draw_and_throw(self):
        seat = self.table.turn
        self.do(Play(seat, Draw()))
        return self.play(f"{seat} discard {self.game.view(seat).drawn}")


def refusal(playing, move):
    with pytest.raises(IllegalMove) as refused:
        playing.play(move)
    return refused.value


def seated(rules):
    """A game at a real table, waiting for its first deal."""
    return Playing(rules).do(Play(1, Join()), Play(2, Join()))


def dealt(first, second, upcard=None, stock="", bottom="", base="house", dealer=2, **options):
    """A hand of these cards. The stock is `stock`, then the rest of the pack, then `bottom`."""
    rules = preset(base, **options)
    hands, upcard = Pair(cards(first), cards(second)), upcard and card(upcard)
    named = (*hands.first, *hands.second, upcard, *cards(stock), *cards(bottom))
    stock = cards(stock) + rest_of_pack(named, rules) + cards(bottom)
    return seated(rules).do(Deal(dealer, Layout(hands, upcard, stock)))


def after_draw(first, second, **options):
    """Seat 1 holds `first`, having just drawn its last card from the stock."""
    *kept, drawn = first.split()
    return dealt(" ".join(kept), second, stock=drawn, first_draw="stock", **options).play("1 draw")


def close_deal(chance, rules):
    """A hand of neighbouring cards, which soon gives knocks, gins and lay-offs."""
    order, size = close_pack(chance, rules), rules.hand_size
    upcard = order[2 * size] if rules.first_draw == "offer" else None
    stock = order[2 * size + bool(upcard) :]
    hands, dealer = Pair(order[:size], order[size : 2 * size]), chance.choice([1, 2])
    if rules.first_draw == "eleven":
        hands, stock = hands.put(3 - dealer, hands.of(3 - dealer) + stock[:1]), stock[1:]
    return seated(rules).do(Deal(dealer, Layout(hands, upcard, stock)))


def shuffled(rules, chance, number=1):
    """A game that deals itself, as on a server."""
    joins = [Play(seat, Join(chance.randbytes(chance.choice([0, 32])))) for seat in (1, 2)]
    return Playing(rules, chance.randbytes(32), number).do(*chance.sample(joins, 2))


def random_rules(chance, **fixed):
    """Any valid combination of options, with targets low enough for short games."""
    options = {name: chance.choice(option.allowed) for name, option in OPTIONS.items()}
    options |= {
        "joker_value": chance.choice([0, 1, 15, 50]),
        "big_gin_bonus": chance.choice([0, 31]),
        "gin_bonus": chance.randint(1, 30),
        "undercut_bonus": chance.randint(1, 30),
        "game_target": chance.randint(1, 60),
        "shutout_at": chance.choice([0, 20, 100]),
        "match_target": chance.choice([0, 1500]),
        "match_games": chance.choice([0, 2]),
        "ace_runs": chance.choice(["low", "low", "low", "high", "corner"]),
        "ace_value": chance.choice([1, 1, 11, 15]),
    } | fixed
    if options["ace_runs"] != "low":
        options |= {"jokers": 0, "mixed_suit_runs": False}
    if options["match_target"]:
        options["match_games"] = 0
    if options["first_draw"] != "offer":
        options |= {"oklahoma": "off", "spades_double": False}
    return Rules(**options)


def casual_move(game, chance, care=0.85):
    """Mostly the move that leaves least deadwood, and sometimes any legal one."""
    view = game.view(game.table.turn)
    options = choices(view)
    move = (options[0] if chance.random() < care else chance.choice(options)).move
    return Play(view.seat, move)


def every_position(seed):
    """Every position of one hand. For every third seed, nobody knocks until the stock is out."""
    chance = random.Random(seed)
    playing = close_deal(chance, random_rules(chance))
    dawdling = seed % 3 == 0
    while playing.table.turn:
        yield playing
        command = casual_move(playing.game, chance)
        if dawdling and playing.table.phase == "discard":
            discards = [move for move in playing.legal() if isinstance(move, Discard)]
            command = command._replace(move=discards[0])
        playing.do(command)


def played_match(rules, seed, bot=None):
    """The record of a whole match, played by a bot or else casually."""
    chance, games = random.Random(seed), []
    while settle(rules, [result_of(each.table) for each in games]).status == "unfinished":
        playing = shuffled(rules, chance, len(games) + 1)
        while seat := playing.table.turn:
            game = playing.game
            playing.do(Play(seat, bot(game.view(seat))) if bot else casual_move(game, chance))
        games.append(playing)
    return record_of(*games)


def record_of(*games):
    events = tuple(tuple(playing.events) for playing in games)
    return Record(Pair("north", "south"), games[0].table.rules, events, "match")
