"""Gin rummy: pure rules, with no clock, I/O or global randomness.

The names below and those of `ginrummy_rules.record` and `ginrummy_rules.offline` are the public
surface, which docs/python.md leads to. The other modules are private to this distribution.
"""

from ginrummy_rules.cards import JOKER, Card
from ginrummy_rules.errors import IllegalMove, Malformed, RulesError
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
from ginrummy_rules.melds import Arrangement
from ginrummy_rules.moves import BigGin, Discard, Draw, Join, Knock, Move, Pass, Resign, Show, Take
from ginrummy_rules.notation.cards import parse_card, parse_cards
from ginrummy_rules.options import Rules
from ginrummy_rules.play.legality import Choice, choices, legal_moves
from ginrummy_rules.presets import preset
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.score import Column, HandScore, Score
from ginrummy_rules.scoring.settlement import Bonus, GameSheet, Sheet
from ginrummy_rules.scoring.showdown import Defence, LayOff
from ginrummy_rules.seats import Pair
from ginrummy_rules.solver.arrange import arrange
from ginrummy_rules.table import Hand, Table
from ginrummy_rules.view import View

__all__ = [
    "JOKER",
    "Arrangement",
    "BigGin",
    "Bonus",
    "Card",
    "Choice",
    "Column",
    "Created",
    "Dealt",
    "Defence",
    "Defended",
    "Discard",
    "Draw",
    "DrewForDeal",
    "Ending",
    "Event",
    "GameEnded",
    "GameSheet",
    "Hand",
    "HandEnded",
    "HandScore",
    "IllegalMove",
    "Join",
    "Joined",
    "Knock",
    "Knocked",
    "LayOff",
    "Malformed",
    "Move",
    "Pair",
    "Pass",
    "Played",
    "Resign",
    "Revealed",
    "Rules",
    "RulesError",
    "Score",
    "Sheet",
    "Show",
    "Table",
    "Take",
    "View",
    "arrange",
    "choices",
    "legal_moves",
    "parse_card",
    "parse_cards",
    "preset",
]
