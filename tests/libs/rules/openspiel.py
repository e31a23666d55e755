"""Plays whole hands here and in OpenSpiel's gin_rummy at once, comparing legal moves and scores.

`python -m tests.libs.rules.openspiel HANDS` runs many.
"""

import random
import sys
from collections import Counter

import pyspiel
from pyspiel import gin_rummy as spiel

from ginrummy_rules import Discard, Draw, Knock, Pass, Take, choices, preset
from ginrummy_rules.cards import NATURALS
from ginrummy_rules.play.commands import Deal, Play
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.seats import Pair
from tests.support.positions import seated

ORACLE = spiel.GinRummyUtils(13, 4, 10)
NUMBER = {card: ORACLE.card_int(str(card)) for card in NATURALS}
ACTIONS = {Take(): spiel.DRAW_UPCARD_ACTION, Draw(): spiel.DRAW_STOCK_ACTION}
ACTIONS[Pass()] = spiel.PASS_ACTION
# OpenSpiel always plays the last-discard knock, and scores a tie as a push.
VARIANTS = [
    (
        pyspiel.load_game("gin_rummy", {"oklahoma": oklahoma != "off"}).new_initial_state(),
        preset(knock_limit=10, last_discard_knock=True, oklahoma=oklahoma, game_target=1000),
    )
    for oklahoma in ("off", "off", "ace_gin")
]


def compare_hands(hands):
    """What came up in these hands. Any disagreement fails an assertion."""
    seen = Counter()
    for seed in range(hands):
        try:
            BothTables(seed, seen).play()
        except AssertionError as error:
            error.add_note(f"in hand {seed}")
            raise
    return seen


class BothTables:
    def __init__(self, seed, seen):
        self.chance, self.seen = random.Random(seed), seen
        undealt, rules = VARIANTS[seed % len(VARIANTS)]
        # Some players hold out for gin or for the last discard, so that every end comes up.
        self.eagerness = self.chance.choice([1, 1, 0.3, 0])
        order = tuple(self.chance.sample(NATURALS, 52))
        layout = Layout(Pair(order[:10], order[10:20]), order[20], order[21:])
        self.ours, self.theirs = seated(rules).do(Deal(2, layout)), undealt.clone()
        self.apply(*(NUMBER[card] for card in order[:21]))

    def apply(self, *actions):
        for action in actions:
            assert action in self.theirs.legal_actions()
            self.theirs.apply_action(action)

    def play(self):
        assert self.theirs.knock_card() == self.ours.table.hand.knock_limit
        while seat := self.ours.table.turn:
            assert self.theirs.current_player() == seat - 1
            self.seen["positions"] += 1
            if self.ours.table.phase == "last_discard":
                self.last_discard(seat)
            elif self.ours.table.phase == "discard":
                self.end_turn(seat)
            else:
                self.start_turn(seat)
        end, (first, second) = self.ours.last_hand
        assert self.theirs.is_terminal()
        assert self.theirs.returns() == [first - second, second - first]
        self.seen[end] += 1

    def start_turn(self, seat):
        moves = self.ours.legal()
        assert sorted(ACTIONS[move] for move in moves) == self.theirs.legal_actions()
        move = next(move for move in moves if move != Take())
        if Take() in moves:
            hand = self.theirs.hands()[seat - 1]
            gain = ORACLE.min_deadwood(hand) - ORACLE.min_deadwood([*hand, self.theirs.upcard()])
            move = Take() if gain > 7 or self.chance.random() < 0.05 else move
        self.apply(ACTIONS[move], *([NUMBER[self.ours.game.stock[0]]] if move == Draw() else []))
        self.ours.do(Play(seat, move))

    def end_turn(self, seat):
        listed = choices(self.ours.game.view(seat))
        taken = NUMBER.get(self.ours.table.just_taken)
        leaves = self.leaves(self.theirs.hands()[seat - 1], taken)
        discards = [choice for choice in listed if isinstance(choice.move, Discard)]
        assert {NUMBER[move.card]: deadwood for move, deadwood, _, _ in discards} == leaves
        # OpenSpiel lets the card just taken go straight back.
        assert set(self.theirs.legal_actions()) - {taken, spiel.KNOCK_ACTION} == set(leaves)
        knocks = self.agreed_knocks(listed, leaves, taken)
        if knocks and self.chance.random() < self.eagerness:
            return self.knock(seat, self.chance.choice(knocks))
        move = (discards[0] if self.chance.random() < 0.9 else self.chance.choice(discards)).move
        self.apply(NUMBER[move.card])
        return self.ours.do(Play(seat, move))

    def last_discard(self, seat):
        top = self.theirs.upcard()
        leaves = self.leaves([*self.theirs.hands()[seat - 1], top], top)
        can_knock = min(leaves.values()) <= self.theirs.knock_card()
        assert self.ours.legal() == ([Take(), Pass()] if can_knock else [Pass()])
        if can_knock and spiel.KNOCK_ACTION in self.theirs.legal_actions():
            self.ours.do(Play(seat, Take()))
            knocks = self.agreed_knocks(choices(self.ours.game.view(seat)), leaves, top)
            self.seen["last-discard knocks"] += 1
            return self.knock(seat, self.chance.choice(knocks))
        self.seen["knocks that OpenSpiel's eleven-card solver missed"] += can_knock
        self.apply(spiel.PASS_ACTION)
        return self.ours.do(Play(seat, Pass()))

    def leaves(self, hand, taken):
        """Each discard's deadwood, by OpenSpiel's solver for ten cards, which is exact."""
        return {
            card: ORACLE.min_deadwood([kept for kept in hand if kept != card])
            for card in hand
            if card != taken
        }

    def agreed_knocks(self, listed, leaves, taken):
        knocks = [choice.move for choice in listed if isinstance(choice.move, Knock)]
        within = {card for card, left in leaves.items() if left <= self.theirs.knock_card()}
        assert {NUMBER[knock.card] for knock in knocks} == within
        if spiel.KNOCK_ACTION not in self.theirs.legal_actions():
            self.seen["knocks that OpenSpiel's eleven-card solver missed"] += bool(knocks)
            return []
        assert set(self.theirs.child(spiel.KNOCK_ACTION).legal_actions()) - {taken} == within
        return knocks

    def knock(self, seat, move):
        showdown = self.ours.do(Play(seat, move)).table.setting.showdown
        knock, defence = showdown.knock.shown, showdown.defence.defence
        self.apply(spiel.KNOCK_ACTION, NUMBER[move.card], *laying(knock.melds), spiel.PASS_ACTION)
        assert defence.deadwood == least_by_their_moves(self.theirs, set())
        if not self.theirs.finished_layoffs():
            self.apply(*(NUMBER[card] for card, _ in defence.layoffs), spiel.PASS_ACTION)
        self.apply(*laying(defence.melds), spiel.PASS_ACTION)
        self.seen["cards laid off"] += len(defence.layoffs)


def laying(melds):
    """The actions that lay melds down. OpenSpiel's hold at most five cards."""
    for meld in melds:
        numbers = [NUMBER[card] for card in meld]
        while numbers:
            size = 3 if len(numbers) > 5 else len(numbers)
            yield spiel.MELD_ACTION_BASE + ORACLE.meld_to_int(numbers[:size])
            del numbers[:size]


def least_by_their_moves(state, tried):
    """The defender's least deadwood over every series of lay-offs that OpenSpiel allows."""
    hand = state.hands()[state.current_player()]
    tried.add(frozenset(hand))
    least = ORACLE.min_deadwood(hand)
    for card in [] if state.finished_layoffs() else state.legal_actions():
        if card != spiel.PASS_ACTION and frozenset(hand) - {card} not in tried:
            least = min(least, least_by_their_moves(state.child(card), tried))
    return least


if __name__ == "__main__":
    hands = int(sys.argv[1])
    counts = compare_hands(hands)
    print(f"{hands:,} hands agree.")
    for what, count in counts.most_common():
        print(f"{count:>10,}  {what}")
