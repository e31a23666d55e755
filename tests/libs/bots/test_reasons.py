"""Every number and card in a reason, counted again by the rules' own solver."""

import random
import re
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from ginrummy_bots.hard import hard
from ginrummy_bots.learned.beliefs import DEADWOOD_STEPS, MELDS, believe
from ginrummy_bots.learned.net import load
from ginrummy_bots.learned.observations import observations_of
from ginrummy_bots.learned.policy import policy_for
from ginrummy_bots.review.facts import Facts
from ginrummy_bots.review.hints import hint_for
from ginrummy_bots.review.judging import ranked
from ginrummy_bots.review.reasons import against_taking, kind_of, reason_for
from ginrummy_bots.review.replaying import replay_by_hand
from ginrummy_rules import Discard, Knock, Pass, Played, Take, View, arrange, choices, preset
from ginrummy_rules.cards import NATURALS, held_of, pack
from ginrummy_rules.play.commands import Play
from ginrummy_rules.record import read_record
from ginrummy_rules.solver.arrange import least_deadwood
from ginrummy_rules.table import advance
from ginrummy_rules.view import hold
from tests.support.cards import card, cards
from tests.support.positions import dealt, every_position, shuffled
from tests.support.processes import ROOT

CARD = r"(?:[A2-9TJQK][cdhs]|Jk)"
PARTS = {
    "<c>": f"({CARD})",
    "<cs>": f"({CARD}(?:(?: | and ){CARD})*)",
    "<n>": r"(\d+)",
    "<outs>": r"(no outs|\d+ outs?(?: \([^)]+\))?)",
    "<roughly>": r"(under 1%|about \d+%)",
    "<often>": r"(almost never|almost always|about \d+% of the time)",
}
RESULTS = np.array([12, 20, 7, -26, 0, 9, -30, 4, 15, 3])  # A knock's points in ten worlds.


class Count:
    """The slow, plain way to each fact. A claim's pattern is its method's docstring."""

    def __init__(self, view, moves):
        self.view, self.moves, self.held = view, moves, list(view.cards)  # The better move last.
        seen = Counter([*view.cards, *view.table.pile, *view.table.taken_by(3 - view.seat)])
        self.unseen = sorted((Counter(pack(view.rules.jokers)) - seen).elements())

    @property
    def beliefs(self):
        return believe(load().belief, observations_of([self.view]))

    def deadwood(self, held):
        return arrange(held, self.view.rules).deadwood

    def without(self, thrown, held=None):
        left = list(held or self.held)
        left.remove(card(str(thrown)))
        return left

    def outs(self, held):
        return [c for c in self.unseen if self.deadwood([*held, c]) <= self.deadwood(held)]

    def gin_outs(self, held):
        def is_gin(full):
            return any(not self.deadwood(self.without(c, full)) for c in full)

        return [c for c in self.unseen if is_gin([*held, c])]

    def thrown(self, name, kind=Discard):
        """What a discard leaves, which must be one of the moves being compared."""
        assert kind(card(name)) in self.moves
        return self.without(name)

    def danger(self, name):
        return float(self.beliefs.cards[0, card(name) - 1, MELDS])

    def claim_exchange(self, taken, thrown):
        """Taking <c> and discarding <c>"""
        assert card(taken) == self.view.table.pile[-1] != card(thrown)
        full = [*self.held, card(taken)]
        self.after = self.without(thrown, full)
        self.left = self.deadwood(self.after)
        if self.moves[-1] == Take():
            take = Played(self.view.seat, "take", card(taken))
            table, holding = (
                advance(self.view.table, take),
                hold(self.view.holding, take.seat, take),
            )
            assert getattr(hard(View(table, take.seat, holding)), "card", card(thrown)) == card(
                thrown
            )
        else:
            others = [c for c in self.held if c != card(taken)]
            assert self.left == min(self.deadwood(self.without(c, full)) for c in others)

    def claim_gin_by_taking(self):
        """^# is gin"""
        assert self.left == 0

    def claim_meld_made(self, meld):
        """makes <cs> and"""
        assert self.view.table.pile[-1] in cards(meld)
        assert not Counter(cards(meld)) - Counter(self.after)
        assert self.deadwood(cards(meld)) == 0

    def claim_saving(self, saved, knock):
        """saves (no|\\d+) deadwood(, which allows a knock)?"""
        assert int(saved.replace("no", "0")) == max(0, self.deadwood(self.held) - self.left)
        assert bool(knock) == (self.left <= self.view.table.hand.knock_limit)

    def claim_last_knock(self, deadwood):
        """(?:allows|forces) a knock with <n> deadwood"""
        assert int(deadwood) == self.left

    def claim_outs_gained(self, then, now):
        """It leaves <outs>, where the hand now has <n>"""
        assert_outs(then, self.outs(self.after))
        assert int(now) == len(self.outs(self.held))

    def claim_draw(self, outs, for_gin):
        """a draw has <outs>( for gin)?"""
        assert_outs(outs, (self.gin_outs if for_gin else self.outs)(self.held))

    def claim_gin(self, name, bonus):
        """Discarding <c> is gin, which cannot be undercut and scores <n>"""
        assert self.deadwood(self.thrown(name, Knock)) == 0
        assert int(bonus) == self.view.rules.gin_bonus

    def claim_big_gin(self, bonus):
        """Every card melds,.* a bonus of <n>"""
        assert (self.deadwood(self.held), int(bonus)) == (0, self.view.rules.big_gin_bonus)

    def claim_bonuses(self, gin, big):
        """Gin pays <n> here, and big gin only <n>"""
        assert (int(gin), int(big)) == (self.view.rules.gin_bonus, self.view.rules.big_gin_bonus)

    def claim_both(self, one, left, outs, other, could_leave, more, admits):
        """Discarding <c> leaves <n> deadwood and <outs>, where <c> leaves <n> and <outs>(. So)?"""
        fewer, others = (len(self.outs(self.thrown(name))) for name in (one, other))
        assert bool(admits) != (int(could_leave) < int(left) or others > fewer)
        for name, deadwood, said in ((one, left, outs), (other, could_leave, more)):
            assert int(deadwood) == self.deadwood(self.thrown(name))
            assert_outs(said, self.outs(self.thrown(name)))

    def claim_deadwood(self, one, meld, left, other, could_leave):
        """Discarding <c> (?:breaks <cs> and )?leaves <n> deadwood, where <c> leaves <n>"""
        assert int(left) == self.deadwood(self.thrown(one))
        assert int(could_leave) == self.deadwood(self.thrown(other))
        assert not meld or (card(one) in cards(meld) and self.deadwood(cards(meld)) == 0)

    def claim_gin_outs(self, one, outs, other, more):
        """Discarding <c> leaves <outs> for gin, where <c> leaves <outs>"""
        assert_outs(outs, self.gin_outs(self.thrown(one)))
        assert_outs(more, self.gin_outs(self.thrown(other)))

    def claim_outs_lost(self, one, lost, left, other, could_leave):
        """Discarding <c> gives up <outs>, leaving <n> outs? where <c> leaves <n>"""
        outs, more = self.outs(self.thrown(one)), self.outs(self.thrown(other))
        assert_outs(lost, [each for each in more if each not in outs])
        assert (int(left), int(could_leave)) == (len(outs), len(more))

    def claim_outs_traded(self, one, lost, other, spared):
        """Discarding <c> gives up <outs>, where <c> gives up only <outs>"""
        outs, more = self.outs(self.thrown(one)), self.outs(self.thrown(other))
        assert_outs(lost, [each for each in more if each not in outs])
        assert_outs(spared, [each for each in outs if each not in more])
        assert len(outs) < len(more)

    def claim_danger(self, taken, one, danger, safer, other):
        """(?:took <cs>, and )?would meld <c> about <n>% of the time, against <n>% for <c>"""
        assert {Discard(card(one)), Discard(card(other))} <= set(self.moves)
        assert (int(danger), int(safer)) == tuple(round(100 * self.danger(c)) for c in (one, other))
        took = cards((taken or "").replace("and", ""))
        assert set(took) <= set(self.view.table.taken_by(3 - self.view.seat))

    def claim_neighbours(self, one, live, other, fewer):
        """<c> has <n> unseen cards? to build a meld with, and <c> has <n>"""
        for own, said in ((card(one), live), (card(other), fewer)):
            near = {
                c
                for c, third in permutations(set(NATURALS) - {own}, 2)
                if c in self.unseen
                and not least_deadwood(held_of((own, c, third)), self.view.rules)
            }
            assert int(said) == len(near)

    def claim_least(self, name, deadwood, outs, danger):
        """Discarding <c> leaves the least deadwood, <n>, and <outs>. .* meld it is <roughly>"""
        assert int(deadwood) == self.deadwood(self.thrown(name)) == choices(self.view)[0].deadwood
        assert_outs(outs, self.outs(self.thrown(name)))
        assert_roughly(danger, self.danger(name))

    def claim_which_knock(self, one, left, other, more):
        """A knock that discards <c> leaves <n> deadwood, and <c> <n>"""
        assert int(left) == self.deadwood(self.thrown(one, Knock))
        assert int(more) == self.deadwood(self.thrown(other, Knock))

    def claim_other_knock(self, name):
        """discarding <c> shows"""
        self.thrown(name, Knock)

    def claim_knock(self, deadwood):
        """A knock with <n> deadwood"""
        knock = next(move for move in reversed(self.moves) if isinstance(move, Knock))
        self.left = self.deadwood(self.without(knock.card))
        assert int(deadwood) == self.left

    def claim_undercut(self, often):
        """is undercut <often>"""
        assert_often(often, 0.2)

    def claim_wins(self, often, points):
        """wins <often> here, for about <n> points"""
        assert_often(often, 0.7)
        assert int(points) == 10

    def claim_as_little(self, chance):
        """has as little deadwood, before lay-offs, is <roughly>"""
        spread = np.maximum.accumulate(self.beliefs.deadwood[0])
        assert_roughly(chance, np.interp(self.left, DEADWOOD_STEPS, spread))

    def claim_playing_on(self, name, outs, rest):
        """a discard of <c> (?:leaves <outs>(, and none)? for gin|keeps only)"""
        kept = self.thrown(name)
        assert_outs("no outs" if rest else outs or "no outs", self.gin_outs(kept))
        if rest or not outs:
            assert_outs(outs or "no outs", self.outs(kept))

    def claim_defence(self, laid_off, deadwood):
        """lays off (.+) and leaves <n> deadwood"""
        best = choices(self.view)[0]
        assert cards(laid_off.replace("nothing", "")) == tuple(c for c, _ in best.layoffs)
        assert int(deadwood) == best.deadwood


CLAIMS = {name: claim for name, claim in vars(Count).items() if name.startswith("claim_")}


def assert_outs(said, outs):
    count, _, named = said.replace("no", "0").partition(" ")
    assert int(count) == len(outs)
    assert "(" not in named or list(cards(named.partition("(")[2][:-1])) == outs


def assert_roughly(said, chance):
    assert chance < 0.01 if said == "under 1%" else int(said[6:-1]) == round(100 * chance)


def assert_often(said, chance):
    share = {"almost never": 0, "almost always": 100}.get(said)
    assert abs((int(said[6:].partition("%")[0]) if share is None else share) - 100 * chance) <= 2.51


def checked(sentence, view, moves):
    """The claims that a sentence makes. No number or card may be left outside them."""
    count, rest, made = Count(view, moves), sentence, set()
    for name, claim in CLAIMS.items():
        pattern = re.sub(r"<\w+>", lambda part: PARTS[part[0]], claim.__doc__)
        if found := re.search(pattern, rest):
            try:
                claim(count, *found.groups())
            except AssertionError as error:
                raise AssertionError(f"{sentence} With {view.cards}, {name} fails.") from error
            rest = rest.replace(found[0], "#")
            made.add(name)
    assert not re.search(rf"\d|\b{CARD}\b", rest), f"{sentence} Nothing checks: {rest}"
    return made


def ordinary_positions(seed):
    playing = shuffled(preset("standard"), random.Random(seed))
    while not playing.table.score.hands:
        yield playing
        playing.do(Play(playing.table.turn, hard(playing.game.view(playing.table.turn))))


@pytest.fixture(scope="module")
def views():
    """Ordinary hands, and hands of close cards under any options, some to the stock's end."""
    hands = [*map(ordinary_positions, range(6)), *map(every_position, range(60))]
    found = [playing.game.view(playing.table.turn) for hand in hands for playing in hand]
    chance = random.Random(1)
    rare = ("defence", "last_discard", "last_knock")
    return [view for view in found if view.phase in rare or chance.random() < 0.15]


def test_every_number_in_a_reason_is_true_of_the_move_that_it_names(views):
    chance, made, kinds = random.Random(2), set(), set()
    for view in views:
        if len(choices(view)) > 1:
            policy = policy_for(view.rules)
            best, *others = ranked(policy, view)
            for played in {others[0], chance.choice(others)}:
                facts = Facts(policy, view)
                sentence = reason_for(facts, played, best, RESULTS)
                made |= checked(sentence, view, [played.move, best.move])
                kinds.add(kind_of(facts, played, best))
    assert len(made) >= 20, CLAIMS.keys() - made
    assert len(kinds) == 9


def test_every_number_in_a_hint_is_true_and_the_move_is_hards(views):
    made = set()
    for view in views:
        hint = hint_for(view)
        assert hint.move == hard(view)
        made |= checked(hint.reason, view, [choices(view)[0].move, hint.move])
    assert {"claim_least", "claim_as_little", "claim_defence", "claim_saving"} <= made


def test_a_reason_against_a_take_counts_the_discard_that_saves_most():
    events = read_record(ROOT / "tests/data/mistakes.gin.toml").games[0]
    takes = [each.choice for each in replay_by_hand(events)[3] if each.choice]
    view = next(
        view for view, move in takes if (move, view.table.pile[-1:]) == (Take(), cards("Js"))
    )
    reason = against_taking(Facts(policy_for(preset()), view))
    assert reason.startswith("Taking Js and discarding 7c saves 7 deadwood, which allows a knock")


def test_the_check_notices_a_number_that_is_wrong_or_unchecked():
    playing = dealt("4h 5h 6h 9s 9c Jc 2d 4s Ac Kd", "2c 3d 8c Td Qh Ks 5s 7d Jh Ah", upcard="9d")
    view, true = playing.game.view(1), "Taking 9d and discarding Jc saves 28 deadwood."
    assert checked(true, view, [Pass()]) == {"claim_exchange", "claim_saving"}
    for false in (true.replace("28", "27"), true.replace("Jc", "2d"), f"{true} It wins 5."):
        with pytest.raises(AssertionError):
            checked(false, view, [Pass()])


def test_the_picture_of_the_opponent_is_a_hand_that_leans_to_what_they_took():
    playing = dealt("4h 5h 6h 9s 9c Jc 2d 4s Ac Kd", "2c 3d 8c Td Qh Qs 5s 7d Jh Ah", upcard="Qd")
    view = playing.play("1 pass", "2 take", "2 discard 8c").game.view(1)
    hint = hint_for(view)
    assert hint.holds[card("Qd")] == 1
    assert not {*view.cards, card("8c")} & hint.holds.keys()
    assert sum(hint.holds.values()) == pytest.approx(10, abs=0.3)
    assert min(hint.holds[c] for c in cards("Qh Qs Qc")) > 2 * hint.holds[card("8d")]
    assert re.fullmatch(r"The opponent holds Qd.* and has about \d+ deadwood\.", hint.opponent_text)
