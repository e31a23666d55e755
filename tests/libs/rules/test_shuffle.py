"""The shuffle is the one that docs/fair-deals.md specifies, and it is uniform."""

import hashlib
import hmac
import random
import re
import tomllib
from collections import Counter
from itertools import count

import pytest

from ginrummy_rules import Join, preset
from ginrummy_rules.cards import NATURALS, spell
from ginrummy_rules.play.commands import Play
from ginrummy_rules.play.shuffle import Seed, commitment_to, draw_for_deal, layout_of, shuffled
from ginrummy_rules.seats import Pair
from tests.support.positions import Playing, random_rules
from tests.support.processes import ROOT

PAGE = (ROOT / "docs/fair-deals.md").read_text(encoding="utf-8")
PUBLISHED = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.S)[1])


class FromThePage:
    """The page, step by step, using nothing of the product's."""

    RANKS = "A23456789TJQK"

    def __init__(self, game_id, secret, contributions):
        self.game_id, self.secret, self.contributions = game_id, secret, contributions
        self.dropped = 0

    def block(self, purpose, number, i):
        def u32(n):
            return n.to_bytes(4, "big")

        def field(b):
            return u32(len(b)) + b

        label = field(b"ginrummy/1") + field(self.contributions[0]) + field(self.contributions[1])
        label += field(self.game_id.encode()) + field(purpose.encode()) + u32(number)
        return hmac.new(self.secret, label + u32(i), hashlib.sha256).digest()

    def shuffle(self, purpose, number, jokers=0):
        cards = [rank + suit for suit in "cdhs" for rank in self.RANKS] + ["Jk"] * jokers
        blocks = (self.block(purpose, number, i) for i in count())
        words = (int.from_bytes(b[at : at + 4], "big") for b in blocks for at in range(0, 32, 4))
        for last in reversed(range(1, len(cards))):
            n, word = last + 1, next(words)
            while word >= 2**32 - (2**32 % n):
                word, self.dropped = next(words), self.dropped + 1
            cards[last], cards[word % n] = cards[word % n], cards[last]
        return cards

    def draws_and_dealer(self):
        draws = []
        for number in count(1):
            draws.append(self.shuffle("draw", number)[:2])
            first, second = (self.RANKS.index(card[0]) for card in draws[-1])
            if first != second:
                return [" ".join(draw) for draw in draws], 1 if first > second else 2
        raise AssertionError


def in_pack_order(hands, upcard, stock):
    return spell((*hands.first, *hands.second, *([upcard] if upcard else []), *stock)).split()


def test_the_published_vectors_come_from_the_page_and_from_the_engine():
    secret, dropped = bytes.fromhex(PUBLISHED["secret"]), []
    assert hashlib.sha256(secret).hexdigest() == PUBLISHED["commitment"]
    assert commitment_to(secret).hex() == PUBLISHED["commitment"]
    for vector in PUBLISHED["vectors"]:
        seed = Seed(vector["game_id"], secret, Pair(*map(bytes.fromhex, vector["contributions"])))
        page, hand, jokers = FromThePage(*seed), vector["hand"], vector["jokers"]
        assert page.block("hand", hand, 0).hex() == vector["first_block"]
        assert page.shuffle("hand", hand, jokers) == vector["pack"].split()
        assert page.draws_and_dealer()[0] == vector["draw_for_deal"]
        layout = layout_of(seed, hand, preset(jokers=jokers))
        assert in_pack_order(*layout) == vector["pack"].split()
        assert list(map(spell, draw_for_deal(seed))) == vector["draw_for_deal"]
        dropped.append(page.dropped)
    assert dropped == [0, 0, 0, 1]


def test_a_game_deals_what_the_page_says_under_any_rules():
    chance = random.Random(1)
    for number in range(1, 201):
        rules, secret = random_rules(chance), chance.randbytes(32)
        given = [chance.randbytes(chance.choice([0, 32])) for _ in range(2)]
        joins = [Play(seat, Join(given[seat - 1])) for seat in chance.sample([1, 2], 2)]
        *_, drew, deal = Playing(rules, secret, number).do(*joins).events
        page = FromThePage(f"match-{number}", secret, given)
        assert (list(map(spell, drew.draws)), deal.dealer) == page.draws_and_dealer()
        hands, stock, starter = deal.hands, deal.stock, 3 - deal.dealer
        if rules.first_draw == "eleven":
            *kept, extra = hands.of(starter)
            hands, stock = hands.put(starter, kept), (extra, *stock)
        assert list(map(len, hands)) == [rules.hand_size] * 2
        assert bool(deal.upcard) == (rules.first_draw == "offer")
        dealt = in_pack_order(hands, deal.upcard, stock)
        assert dealt == page.shuffle("hand", 1, rules.jokers)


def is_uniform(shuffle, each=200):
    """Chi-squared over all 52 x 52 counts, and each count alone, within five deviations."""
    counts = Counter(cell for number in range(52 * each) for cell in enumerate(shuffle(number)))
    gaps = [counts[place, card] - each for place in range(52) for card in NATURALS]
    # The counts of one shuffle are tied together, which this factor allows for.
    statistic, freedom = sum(gap**2 for gap in gaps) / each * 51 / 52, 51 * 51
    overall = abs(statistic - freedom) < 5 * (2 * freedom) ** 0.5
    return overall and max(map(abs, gaps)) < 5 * each**0.5


def test_every_card_is_equally_likely_in_every_position():
    def shuffle(number):
        # Ten hands to a game, so that both the secret and the hand's number vary.
        secret = hashlib.sha256(b"%d" % (number // 10)).digest()
        return shuffled(NATURALS, Seed("game", secret), "hand", number % 10 + 1)

    assert is_uniform(shuffle)


@pytest.mark.parametrize("choices", [lambda last: last, lambda _: 52], ids=["too few", "too many"])
def test_the_check_of_uniformity_catches_the_classic_mistakes(choices):
    chance = random.Random(1)

    def shuffle(_):
        cards = list(NATURALS)
        for last in range(51, 0, -1):
            pick = int(chance.random() * choices(last))
            cards[last], cards[pick] = cards[pick], cards[last]
        return cards

    assert not is_uniform(shuffle)
