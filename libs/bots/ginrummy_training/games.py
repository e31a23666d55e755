"""The games in progress during training: their rules, scores and opponents."""

from dataclasses import dataclass, replace

import numpy as np

from ginrummy_bots.learned.observations import FIRST_DRAW, OFFER, SHOWN_FIELDS
from ginrummy_bots.learned.simulator import Hands
from ginrummy_bots.learned.stakes import Stakes
from ginrummy_rules import Rules, preset
from ginrummy_rules.cards import held_of, pack
from ginrummy_rules.play.dealing import dealt
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.scoring.score import Score
from ginrummy_rules.scoring.showdown import End
from ginrummy_rules.seats import Pair
from ginrummy_rules.solver.arrange import least_deadwood
from ginrummy_training.opponents import Style, pick_style

_SHARES = {"eaai": 0.52, "house": 0.12, "standard": 0.06, "oklahoma": 0.07, "simple": 0.06}
_SHARES |= {"traditional": 0.07, "straight": 0.05, "jokers": 0.05}
_VARIED = 0.16  # The share of games with some options changed at random.
_OPTIONS: dict[str, list[object]] = {
    "hand_size": [7, 13],
    "jokers": [0, 1, 2],
    "knock_limit": list(range(11)),
    "last_discard_knock": [True],
    "layoffs": ["never", "except_gin", "always"],
    "tie": ["push", "undercut"],
    "gin_bonus": [1, 5, 10, 20, 30, 50, 100, 1000],
    "undercut_bonus": [1, 5, 10, 20, 30, 50, 100, 1000],
    "game_target": [1, 25, 50, 150, 250],
}


@dataclass
class Game:
    rules: Rules
    opponent: Style
    score: Score
    dealer: int

    @staticmethod
    def begun(rng: np.random.Generator) -> "Game":
        rules = preset(str(rng.choice(list(_SHARES), p=list(_SHARES.values()))))
        rules = replace(rules, game_target=min(rules.game_target, 250))
        if rng.random() < _VARIED:
            changes = {
                name: values[rng.integers(len(values))]
                for name, values in _OPTIONS.items()
                if rng.random() < (0.5 if name == "hand_size" else 0.25)
            }
            rules = rules.changed(changes)
        return Game(rules, pick_style(rng), Score.of(rules), int(rng.integers(2)))


def deal(games: list[Game], joker_value: int, rng: np.random.Generator) -> Hands:
    """The next hand of each game. The solver takes one joker's value for them all."""
    stakes, rows = [], []
    stocks = np.zeros((len(games), 40), np.int64)
    for row, game in enumerate(games):
        rules = replace(game.rules, joker_value=joker_value) if game.rules.jokers else game.rules
        cards, size = list(pack(rules.jokers)), rules.hand_size
        rng.shuffle(cards)
        upcard = cards.pop() if rules.first_draw == "offer" else None
        hands, stock = Pair(tuple(cards[:size]), tuple(cards[size : 2 * size])), cards[2 * size :]
        terms = dealt(Layout(hands, upcard, ()), 1, rules)
        one, two = (
            Stakes.of(rules, terms.knock_limit, terms.multiplier, game.score, seat)
            for seat in (1, 2)
        )
        stakes.append((one, two))
        stocks[row, : len(stock)] = stock
        opening = (1 << upcard, upcard, OFFER) if upcard else (0, 0, FIRST_DRAW)
        rows.append((*map(held_of, hands), *opening, len(stock), game.dealer))
    parts = np.array(rows, np.int64)
    pile, top, phase, left, dealer = parts.T[2:]
    shown_by_side = np.zeros((len(games), 2, SHOWN_FIELDS), np.int64)
    return Hands(
        stakes, parts[:, :2], shown_by_side, pile, top, stocks, left, phase, 1 - dealer, dealer
    )


def score(game: Game, hands: Hands, row: int) -> int | None:
    """Enters a finished hand, and returns the side that has won the game, if one has."""
    points, knocker = int(hands.points[row]), int(hands.knocker[row])
    if not points:
        return None
    end: End = "undercut"
    if knocker == (points < 0):
        end = "knock" if _knocked_with_deadwood(hands, row, knocker) else "gin"
    line = game.score.line_for(end, Pair(max(points, 0), max(-points, 0)), game.rules)
    game.score, game.dealer = game.score.adding(line), 1 - game.dealer
    winner = game.score.reached_target(game.rules)
    return winner - 1 if winner else None


def _knocked_with_deadwood(hands: Hands, row: int, knocker: int) -> bool:
    return least_deadwood(int(hands.held[row, knocker]), hands.stakes[row][0].rules) > 0
