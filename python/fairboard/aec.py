"""One game as a PettingZoo environment, in which the dice roll by themselves."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from fairboard.games import Game, State


def env(game: str, /, *, render_mode: str | None = None, max_turns: int | None = None, **options: object) -> AECEnv:
    """`player_0` begins in the first seat, and so on. Each reset draws who moves first."""
    return OrderEnforcingWrapper(Environment(Game(game, **options), render_mode, max_turns))


class Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, game: Game, render_mode: str | None, max_turns: int | None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is `ansi`, `human` or None, not {render_mode!r}")
        if max_turns is not None and max_turns < 1:
            raise ValueError(f"max_turns is at least 1, not {max_turns}")
        self.__dict__["metadata"] = self.metadata | {"name": f"{game.name}_v{game.encoding_version}"}
        self.game, self.render_mode = game, render_mode
        self.max_turns = game._rules.max_turns() if max_turns is None else max_turns
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.seats))]
        self.action_spaces = {agent: spaces.Discrete(game.num_actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, game.observation_shape, np.uint8),
                action_mask=spaces.Box(0, 1, (game.num_actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._dice = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._dice = np.random.default_rng(seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self.position: State = self.game.start(int(self._dice.integers(len(self.agents))))
        self._turns = 0
        self._roll_on()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("only an agent whose game has ended may step with None")
        self._play(self.position.word(action))
        self._roll_on()
        if self.render_mode == "human":
            self.render()

    def _play(self, word: str) -> None:
        position, ends_turn = self.position._position.play(word)
        self.position = State(self.game, position)
        self._turns += ends_turn

    def _roll_on(self) -> None:
        while rolls := self.position.chances():
            self._play(list(rolls)[self._dice.choice(len(rolls), p=list(rolls.values()))])
        is_over, player = self.position.is_over, self.position.player
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, not is_over and self._turns >= self.max_turns)
        self.rewards = dict(zip(self.agents, self.position.rewards(), strict=True))
        self._accumulate_rewards()
        if player is not None:
            self.agent_selection = self.possible_agents[player]

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.position.players().index(self.possible_agents.index(agent))
        mask = self.position.mask() if seat == self.position.seat else np.zeros(self.game.num_actions, np.int8)
        return {"observation": self.position.observation(seat), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position.picture())
        return self.position.picture() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
