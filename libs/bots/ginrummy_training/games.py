"""The games in progress during training: their rules, scores and opponents."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ginrummy_bots.learned.observations import FIRST_DRAW, OFFER, SHOWN_FIELDS
from ginrummy_bots.learned.outcomes import OUTCOMES
from ginrummy_bots.learned.simulator import Hands
from ginrummy_bots.learned.solver import Melding
from ginrummy_bots.learned.stakes import Stakes
from ginrummy_rules import Rules, preset
from ginrummy_rules.cards import held_of, pack
from ginrummy_rules.play.dealing import dealt
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.scoring.score import Column, Score
from ginrummy_rules.seats import Pair
from ginrummy_training.opponents import Style, pick_style

_SHARES = {"eaai": 0.52, "house": 0.12, "standard": 0.06, "oklahoma": 0.07, "simple": 0.06}
_SHARES |= {"traditional": 0.07, "straight": 0.05, "jokers": 0.05}
_VARIED = 0.16  # The share of games with some options changed at random.
_PART_PLAYED = 0.3  # The share that start from a random score, so that more are near the target.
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
        start = rng.integers(rules.game_target, size=2) * (rng.random() < _PART_PLAYED)
        score = Score((), (Column(Pair(*start.tolist())),))
        return Game(rules, pick_style(rng), score, int(rng.integers(2)))


def pick_melding(unusual: bool, rng: np.random.Generator) -> Melding:
    joker_value = int(rng.choice([15, 15, 15, 15, 0, 5, 25, 50]))
    if not unusual:
        return Melding(joker_value)
    ace_value = int(rng.choice([1, 1, 5, 10, 11, 15]))
    meldings = [
        Melding.of(preset("corner")),
        Melding(joker_value, 1 if rng.random() < 0.75 else ace_value, mixed_suit_runs=True),
        Melding(joker_value, ace_value, str(rng.choice(["low", "high", "high", "corner"]))),
    ]
    return meldings[rng.integers(len(meldings))]


@lru_cache(4096)
def _with_melding(rules: Rules, melding: Melding) -> Rules:
    return replace(rules, jokers=rules.jokers * (melding.ace_runs == "low"), **melding._asdict())


def deal(games: list[Game], melding: Melding, rng: np.random.Generator) -> Hands:
    """The next hand of each game. The solver takes one melding for them all."""
    stakes, rows = [], []
    stocks = np.zeros((len(games), 40), np.int64)
    for row, game in enumerate(games):
        rules = _with_melding(game.rules, melding)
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
    return Hands.begun(
        stakes,
        held=parts[:, :2],
        shown_by_side=shown_by_side,
        pile=pile,
        top=top,
        cards=stocks,
        stock=left,
        phase=phase,
        turn=1 - dealer,
        dealer=dealer,
    )


def score(game: Game, hands: Hands, row: int) -> int | None:
    """Enters a finished hand, and returns the side that has won the game, if one has."""
    if not (points := int(hands.points[row])):
        return None
    end = OUTCOMES[hands.outcome[row]].end
    line = game.score.line_for(end, Pair(max(points, 0), max(-points, 0)), game.rules)
    game.score, game.dealer = game.score.adding(line), 1 - game.dealer
    winner = game.score.reached_target(game.rules)
    return winner - 1 if winner else None
