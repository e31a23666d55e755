"""The slowest showdown that a search can construct, with jokers, mixed suits and 13 cards.

    python benchmarks/showdown.py               times the worst positions found so far
    python benchmarks/showdown.py --search 120  looks for worse ones, for that many CPU seconds

A showdown's cost is all that the engine computes for it: listing the knocker's legal moves, with
the melds for every knock, and then the dearest knock with its melds, best defence and score.
"""

import argparse
import cProfile
import random
import time
from collections import Counter
from collections.abc import Callable
from statistics import median

from ginrummy_rules import BigGin, Draw, Join, Knock, choices, preset
from ginrummy_rules.cards import Cards, pack, spell
from ginrummy_rules.notation.cards import parse_cards
from ginrummy_rules.play.commands import Command, Deal, Play
from ginrummy_rules.play.decide import create, decide
from ginrummy_rules.play.game import Game, evolve
from ginrummy_rules.play.shuffle import Layout
from ginrummy_rules.seats import Pair

RULES = preset(
    "standard", hand_size=13, jokers=2, mixed_suit_runs=True, layoffs="always", first_draw="stock"
)
# The knocker's 14 cards, and the defender's 13.
WORST = [
    ("4c 4d 5c 5d 6c 6d 7c 7d 8c 8d 9c 9d Jk Jk", "2c 2d 3c 3d 3h 4h 5h 6h 7h Tc Td Jc Jd"),
    ("6d 7d 7h 7s 8c 8d 8h 9d 9s Ts Jh Qh Jk Jk", "3d 6c 6h 6s 7c 8s 9c 9h Td Jd Kd Kh Ks"),
    ("Ad 2s 3c 3h 4c 4d 5c 5s 6d 6h 7s 8s Jk Jk", "Ac Ah As 2c 2h 3d 3s 4h 5h 6c 7d 9h Jd"),
    ("As 2s 3d 3h 4c 4d 5c 5s 6d 7c 8c 9c Jk Jk", "5d 6h 6s 7d 7s 8h 9h Td Th Jd Jh Js Qc"),
    ("5s 6c 6d 7c 7d 7s 8c 8s 9h 9s Tc Jh Jk Jk", "4h 5c 5h 6s 7h 8h 9c 9d Th Ts Qc Qd Kh"),
]


def position(cards: Cards) -> Game:
    """Seat 1 holds the first 14 of these cards, having just drawn; seat 2 holds the next 13."""
    layout = Layout(Pair(cards[:13], cards[14:27]), None, (cards[13], *cards[27:]))
    game = Game.opened(create("benchmark", RULES))
    commands: list[Command] = [Play(1, Join()), Play(2, Join()), Deal(2, layout), Play(1, Draw())]
    for command in commands:
        for event in decide(game, command):
            game = evolve(game, event)
    return game


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def cost(game: Game) -> tuple[float, float]:
    """CPU milliseconds to list the moves, and to play the dearest knock among them."""
    listing = milliseconds(choices, game.view(1))
    knocks = [move for move, *_ in choices(game.view(1)) if isinstance(move, Knock | BigGin)]
    return listing, max((milliseconds(decide, game, Play(1, move)) for move in knocks), default=0)


def calls(cards: Cards) -> int:
    """The function calls that a showdown makes: unlike its time, the same on every run."""
    game = position(cards)
    with cProfile.Profile() as profile:
        move = choices(game.view(1))[0].move
        decide(game, Play(1, move))
    return sum(entry.callcount for entry in profile.getstats())


def search(seconds: float, seed: int) -> list[Cards]:
    """Hill climbing by swapping two cards, from the known worst and from fresh, dense hands."""
    chance, found = random.Random(seed), []
    starts = [with_rest(*position) for position in WORST]
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        cards = starts.pop() if starts else dense(chance)
        worst, stale = calls(cards), 0
        while stale < 100 and time.process_time() < deadline:
            swapped, held, other = list(cards), chance.randrange(27), chance.randrange(len(cards))
            swapped[held], swapped[other] = swapped[other], swapped[held]
            stale += 1
            if (made := calls(tuple(swapped))) > worst:
                cards, worst, stale = tuple(swapped), made, 0
        found.append((worst, cards))
    return [cards for _, cards in sorted(found, reverse=True)[:5]]


def dense(chance: random.Random) -> Cards:
    """A pack with neighbouring ranks and the jokers on top, since those can meld in most ways."""
    middle, spread = chance.uniform(3, 11), chance.choice([2, 5, 10, 30])
    cards = sorted(
        pack(2), key=lambda card: card.rank and abs(card.rank - middle) + spread * chance.random()
    )
    mixed = chance.choice([0, 0, 1, 2])  # How many jokers the knocker may not get.
    return (*cards[mixed:2], *chance.sample(cards[:mixed] + cards[2:27], 25 + mixed), *cards[27:])


def with_rest(knocker: str, defender: str) -> Cards:
    held = parse_cards(f"{knocker} {defender}")
    return (*held, *(Counter(pack(2)) - Counter(held)).elements())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--search", type=float, default=0, metavar="SECONDS")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    packs = [with_rest(*position) for position in WORST] + search(options.search, options.seed)
    print("CPU ms, median of 15\n  list  knock  total  knocker | defender")
    slowest = 0.0
    for cards in packs:
        listing, knock = map(median, zip(*(cost(position(cards)) for _ in range(15)), strict=True))
        slowest = max(slowest, listing + knock)
        knocker, defender = (
            spell(sorted(part, key=lambda card: (card.rank or 14, card)))
            for part in (cards[:14], cards[14:27])
        )
        print(f"{listing:6.1f} {knock:6.1f} {listing + knock:6.1f}  {knocker} | {defender}")
    print(f"Slowest: {slowest:.1f} ms.")


if __name__ == "__main__":
    main()
