"""Moves a second at random play: the PettingZoo environment, and RLCard's gin rummy.

Each move includes its observation and its legal moves, and each side plays one hand an episode.
"""

import random
from collections.abc import Callable
from statistics import median
from time import process_time

import rlcard

from benchmarks.figures import ratio
from ginrummy_bots.environment import GinRummyEnv
from ginrummy_rules import preset
from ginrummy_rules.offline import OfflineGame

ROUNDS, HANDS = 9, 100
RULES = preset("eaai")

Episode = Callable[[random.Random], int]  # Plays a hand, and returns its moves.


def ours() -> Episode:
    env = GinRummyEnv(RULES)

    def hand(chance: random.Random) -> int:
        env.reset(chance.getrandbits(32))
        for moves, _ in enumerate(env.agent_iter()):
            if env.game.table.score.hands:
                return moves
            observation, *_ = env.last()
            env.step(chance.choice(observation["action_mask"].nonzero()[0]))
        raise AssertionError

    return hand


def theirs() -> Episode:
    env = rlcard.make("gin-rummy", config={"seed": 1})

    def hand(chance: random.Random) -> int:
        (state, _), moves = env.reset(), 0
        while not env.is_over():
            (state, _), moves = env.step(chance.choice(list(state["legal_actions"]))), moves + 1
        return moves

    return hand


def offline(chance: random.Random) -> int:
    game, moves = OfflineGame(RULES, chance.getrandbits(32)), 0
    while not game.table.score.hands:
        game.play(chance.choice(game.legal_moves()))
        moves += 1
    return moves


def copies(chance: random.Random) -> int:
    game = OfflineGame(RULES, chance.getrandbits(32))
    return len([game.copy() for _ in range(5000)])


def main() -> None:
    players = {"GinRummyEnv": ours(), "RLCard": theirs(), "OfflineGame": offline, "copy": copies}
    times: dict[str, list[float]] = {name: [] for name in players}
    for seed in range(ROUNDS):
        for name, play in players.items():
            chance, began = random.Random(seed), process_time()
            moves = sum(play(chance) for _ in range(HANDS))
            times[name].append(1e6 * (process_time() - began) / moves)
    for name, each in times.items():
        print(f"{name}: {median(each):.1f} µs")
    print(f"Moves a second, against RLCard: {ratio(times['RLCard'], times['GinRummyEnv'])}")


if __name__ == "__main__":
    main()
