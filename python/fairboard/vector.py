"""Thousands of games stepped at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fairboard.games import Game


class Steps(NamedTuple):
    """Where all the games stand, with a row for each. A game that has just ended has been replaced by a new one."""

    observation: NDArray[np.uint8]
    action_mask: NDArray[np.int8]
    player: NDArray[np.uint8]
    """Who decides next, and whose observation it is."""
    rewards: NDArray[np.float32]
    """A column for each player, which is 0 but for a game that has just ended."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class VectorEnv:
    """Games that each wait for a decision. The dice roll by themselves, and the interpreter's lock is let go.

    With `opponents`, which are built-in agents repeated to fill the table, the caller is player 0 alone and takes each
    seat in turn. Without them the caller is every player, numbered by the seat in which they began.
    """

    def __init__(
        self,
        game: str,
        /,
        num_envs: int,
        *,
        opponents: str | Sequence[str] = (),
        max_turns: int | None = None,
        **options: object,
    ) -> None:
        self.game, self.num_envs = Game(game, **options), num_envs
        names = [opponents] if isinstance(opponents, str) else list(opponents)
        self._tables = self.game._rules.tables(num_envs, names, max_turns)
        self._seeds = np.random.default_rng()

    def reset(self, seed: int | None = None) -> Steps:
        """Begins every game anew. Without a seed, the games follow from the last seed that was given, if any was."""
        if seed is None:
            seed = int(self._seeds.integers(2**64, dtype=np.uint64))
        else:
            self._seeds = np.random.default_rng(seed)
        return self._shaped(self._tables.reset(seed))

    def step(self, actions: ArrayLike) -> Steps:
        """Plays an action in each game, by its index. If any is not in its mask, none is played."""
        indices = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        return self._shaped(self._tables.step(indices.reshape(-1)))

    def _shaped(self, arrays: tuple[Any, ...]) -> Steps:
        observation, mask, player, rewards, *ended = arrays
        count, shape = self.num_envs, self.game.observation_shape
        return Steps(
            observation.reshape(count, *shape), mask.reshape(count, -1), player, rewards.reshape(count, -1), *ended
        )
