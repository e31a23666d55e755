"""The environment's turns and rewards. An episode is one game."""

from operator import index
from random import Random
from typing import Any, ClassVar, Literal

from gymnasium import spaces
from pettingzoo import AECEnv

from ginrummy_bots.environment.encoding import MOVES, Observation, encoded, observation_space
from ginrummy_bots.learned.observations import Shown
from ginrummy_bots.loading import bot_named
from ginrummy_rules import Malformed, Rules
from ginrummy_rules.cards import spell
from ginrummy_rules.errors import quoted
from ginrummy_rules.offline import OfflineGame
from ginrummy_rules.presets import one_game_of
from ginrummy_rules.seats import Seat
from ginrummy_rules.view import Bot

_SEATS: dict[str, Seat] = {"player_0": 1, "player_1": 2}
_AGENTS = {seat: agent for agent, seat in _SEATS.items()}
_SIGNS = {None: 0, 1: 1, 2: -1}
_RENDER_MODES = ["ansi", "human"]


class GinRummyEnv(AECEnv):  # type: ignore[misc]
    """With an `opponent`, which is a bot or its name, `player_0` is the only agent."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "ginrummy_v0",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str = "house",
        *,
        opponent: Bot | str | None = None,
        reward: Literal["win", "points"] = "win",
        render_mode: str | None = None,
    ) -> None:
        if reward not in ("win", "points"):
            raise ValueError(f"The reward is win or points, not {quoted(reward)}.")
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"The render_mode is ansi or human, not {quoted(render_mode)}.")
        self.render_mode = render_mode
        self.possible_agents = list(_SEATS)[: 1 if opponent else 2]
        self.observation_spaces = {agent: observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(len(MOVES)) for agent in self.possible_agents}
        self._rules, self._reward, self._seeds = one_game_of(rules), reward, Random()
        self._opponent = bot_named(opponent) if isinstance(opponent, str) else opponent
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals as `OfflineGame` does, and decides the games of later resets too."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        self._seeds.seed(index(seed))
        self.game = OfflineGame(self._rules, seed)
        self._hand, self._shown = self.game.table.hand, Shown(self.game.table)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection, self._hands_paid = self.agents[0], 0
        self._go_on()

    def observe(self, agent: str) -> Observation:
        view = self.game.view(_SEATS[agent])
        # Following the hand costs less than reading all of it at each move.
        if view.table.hand is not self._hand:
            self._hand, self._shown = view.table.hand, Shown(view.table)
        self._shown.follow(view.table)
        return encoded(view, self._shown)

    def step(self, action: int | None) -> None:
        """An illegal action raises a `RulesError`, and changes nothing."""
        if not self.agents:
            raise RuntimeError("The episode is over; call reset().")
        if not self.game.turn:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= index(action) < len(MOVES):
            raise Malformed("BAD_MOVE", f"An action is from 0 to {len(MOVES) - 1}, not {action}.")
        self.game.play(MOVES[action])
        self._cumulative_rewards[self.agent_selection] = 0
        self._go_on()

    def render(self) -> str | None:
        """The table, with both hands open."""
        table = self.game.table
        lines = [
            f"Hand {table.hand.number}, {table.phase}. Stock {table.stock_count}. "
            f"Discards: {spell(table.pile)}",
            *(
                f"{'>' if seat == table.turn else ' '} {agent}, {table.score.points.of(seat)} "
                f"points: {spell(self.game.view(seat).cards)}"
                for agent, seat in _SEATS.items()
            ),
        ]
        if self.render_mode == "human":
            print(*lines, sep="\n")
        return "\n".join(lines) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def _go_on(self) -> None:
        """Plays for the opponent, and pays for whatever has ended."""
        game = self.game
        try:
            while self._opponent and game.turn == 2:
                game.play(self._opponent(game.view()))
        except Exception as error:
            self.agents = []  # Or the next step would play for the opponent.
            raise RuntimeError(f"The opponent failed, which ends the episode: {error}") from error
        won, turn = self._newly_won(), game.turn
        for agent in self.agents:
            self.rewards[agent] = reward = won if agent == "player_0" else -won
            self._cumulative_rewards[agent] += reward
        if turn:
            self.agent_selection = _AGENTS[turn]
        else:
            ended = self.terminations if game.winner else self.truncations
            ended.update(dict.fromkeys(self.agents, True))
        if self.render_mode == "human":
            self.render()

    def _newly_won(self) -> int:
        """By seat 1, since the last step."""
        if self._reward == "win":
            return _SIGNS[self.game.winner]
        hands = self.game.table.score.hands
        new, self._hands_paid = hands[self._hands_paid :], len(hands)
        return sum(hand.points.first - hand.points.second for hand in new)
