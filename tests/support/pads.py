"""Matches that are only their scores."""

from ginrummy_rules import preset
from ginrummy_rules.play.commands import EnterScore
from ginrummy_rules.record import Record
from ginrummy_rules.record.pad import Pad
from ginrummy_rules.seats import Pair


def pad_of(*hands, rules=None):
    """Each hand is seat 1's points, or seat 2's if it is below 0."""
    pad = Pad(rules or preset())
    for points in hands:
        pad.add(EnterScore(Pair(max(points, 0), max(-points, 0)), "knock"))
    return pad


def at_table(first, second, hands=(40, -15, 70), started=None):
    pad = pad_of(*hands)
    return Record(Pair(first, second), pad.rules, pad.games, started=started)
