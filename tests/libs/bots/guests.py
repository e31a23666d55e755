"""Bots such as people bring to the arena."""

import os
import random
import sys
import time
from contextlib import suppress
from itertools import repeat

from ginrummy_bots.easy import easy
from ginrummy_rules import Discard, Draw, Join, Knock, Resign, Take, legal_moves
from ginrummy_rules.offline import OfflineGame

_own_rng = random.Random(1)


def global_rng(view):
    return random.choice(legal_moves(view)) if random.random() < 0.2 else easy(view)


def own_rng(view):
    return _own_rng.choice(legal_moves(view)) if _own_rng.random() < 0.2 else easy(view)


def blunders(view):
    """Its first discard of each hand is the one that leaves the most deadwood."""
    is_first = view.drawn and (view.seat, "discard") not in [p[:2] for p in view.table.history]
    return legal_moves(view)[-1] if is_first else easy(view)


def chatty(view):
    print("thinking")
    return easy(view)


def _at_discard(move):
    return lambda view: move(view) if view.drawn else easy(view)


draws_twice = _at_discard(lambda view: Draw())
knocks_anyway = _at_discard(lambda view: Knock(view.cards[0]))
names_a_number = _at_discard(lambda view: Discard(int(view.cards[0])))
melds_words = _at_discard(lambda view: Knock(view.cards[0], (("4h", "5h", "6h"),)))
forgets = _at_discard(lambda view: None)
forgets_brackets = _at_discard(lambda view: Take)
joins = _at_discard(lambda view: Join())
resigns = _at_discard(lambda view: Resign())
divides = _at_discard(lambda view: 1 / 0)
searches_badly = _at_discard(lambda view: OfflineGame.from_view(view).play(None))
exits = _at_discard(lambda view: sys.exit("\x1b[2Jbye"))
crashes = _at_discard(lambda view: os._exit(7))


def hangs(view):
    print(f"hanging in {os.getpid()}.")
    time.sleep(600)


def spins(view):
    while True:
        with suppress(Exception):
            sum(range(1000))


def ignores_the_alarm(view):
    with suppress(BaseException):
        time.sleep(600)
    return easy(view)


def stuck(view):
    sum(repeat(1))  # One call into C, which never returns.


def tells_games(view):
    raise ValueError(f"{view.rules.match_games} games")
