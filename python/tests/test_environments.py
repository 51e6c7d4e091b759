"""The PettingZoo environment, and the vectorised one."""

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import fairboard

TABLES = [
    ("parquet", {}),
    ("parquet", {"swap": "on", "size": 4}),
    *(("parques", {"players": players, "tokens": 2}) for players in range(2, 9)),
    ("parques", {"teams": "on", "tokens": 1}),
    ("parques", {"max_turns": 5}),
]


# PettingZoo advises against observations that are dictionaries, except in its own games with masks.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("game", "options"), TABLES, ids=str)
def test_pettingzoos_own_tests_pass(game, options):
    api_test(fairboard.env(game, **options), num_cycles=100)
    seed_test(lambda: fairboard.env(game, **options), num_cycles=50)


def test_a_player_keeps_their_name_and_reward_through_a_swap():
    rules = {"size": 4, "stack": 1, "swap": "on", "leaps": "none", "half_turn": "play", "setup": ".b../..y./..../...."}
    game = fairboard.env("parquet", position=".b../..y./..../.... turn=blue swap=soon", **rules)
    game.reset(seed=1)
    actors = []
    for word in ("b4-c4", "swap", "c3-b2", "c4-d4"):
        actors.append(game.agent_selection)
        game.step({own: index for index, own in game.unwrapped.position.indices().items()}[word])
    assert actors == ["player_0", "player_1"] * 2 and game.rewards == {"player_0": -1, "player_1": 1}


def play(games, steps, seed=1):
    """Each step of some games played at random."""
    dice, now = np.random.default_rng(seed), games.reset(seed)
    for _ in range(steps):
        now = games.step((dice.random(now.action_mask.shape) * now.action_mask).argmax(axis=1))
        yield now


def test_vectorised_games_are_those_of_the_states():
    games, game = fairboard.VectorEnv("parquet", 8, size=4), fairboard.Game("parquet", size=4)
    dice, now, ended = np.random.default_rng(1), games.reset(1), 0
    states = [game.start(int(player)) for player in now.player]
    for _ in range(150):
        assert np.array_equal(now.observation, [state.observation() for state in states])
        assert np.array_equal(now.action_mask, [state.mask() for state in states])
        actions = (dice.random(now.action_mask.shape) * now.action_mask).argmax(axis=1)
        now, states = games.step(actions), [state.play(action) for state, action in zip(states, actions, strict=True)]
        assert now.rewards.tolist() == [state.rewards() for state in states]
        assert now.terminated.tolist() == [state.is_over for state in states]
        ended += now.terminated.sum()
        states = [game.start(int(player)) if it.is_over else it for it, player in zip(states, now.player, strict=True)]
    assert ended > 8


def test_a_seed_repeats_and_another_differs():
    def observed(seed):
        return np.stack([now.observation for now in play(fairboard.VectorEnv("parques", 4), 50, seed)])

    assert np.array_equal(observed(1), observed(1)) and not np.array_equal(observed(1), observed(2))


def test_a_reset_without_a_seed_follows_from_the_last_seed():
    def observed(seed):
        games = fairboard.VectorEnv("parques", 16)
        return [games.reset(seed).observation.tobytes()] + [games.reset().observation.tobytes() for _ in range(2)]

    assert observed(1) == observed(1) and len({*observed(1), *observed(2)}) == 6


@pytest.mark.parametrize(("opponent", "low", "high"), [("random", 0.4, 0.6), ("club", 0, 0.25)])
def test_opponents_play_by_themselves(opponent, low, high):
    steps = list(play(fairboard.VectorEnv("parques", 64, opponents=opponent, players=2, tokens=2), 500))
    results = np.concatenate([now.rewards[now.terminated, 0] for now in steps])
    assert not any(now.player.any() for now in steps) and len(results) > 300 and low < (results > 0).mean() < high


def test_games_are_cut_off_and_bad_actions_change_nothing():
    games = fairboard.VectorEnv("parquet", 3, max_turns=2)
    assert [now.truncated.all() for now in play(games, 4)] == [False, False, False, True]
    legal = games.reset(1).action_mask.argmax(axis=1)
    for actions, words in [([*legal[:2], -1], "game 2"), (legal[:2], "2 actions")]:
        with pytest.raises(ValueError, match=words):
            games.step(actions)
    after = games.step(legal)
    games.reset(1)
    assert np.array_equal(after.observation, games.step(legal).observation)
