"""A bot. Measure it: ginrummy arena examples/bot.py:decide easy
Put it on a server:   python examples/bot.py [NAME [HOST:PORT]]"""

import sys

from ginrummy_client import Terms, run_bot
from ginrummy_rules import Move, Take, View, arrange, legal_moves


def decide(view: View) -> Move:
    moves = legal_moves(view)  # Knocks come first, then discards, best first.
    if Take() not in moves:
        return moves[0]
    top = view.table.pile[-1]
    melds_it = top not in arrange([*view.cards, top], view.rules).loose
    return Take() if melds_it else next(move for move in moves if move != Take())


if __name__ == "__main__":
    run_bot(decide, *sys.argv[1:3] or ["melder"], queue=Terms())
