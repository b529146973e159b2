"""Environments for learning agents."""

import numpy as np
import pytest

import kokowidgets as kw
from harness.page import Page
from open_games import TicTacToe

gymnasium = pytest.importorskip("gymnasium")
RANDOM = kw.bots.random_bot


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("game_class", "opponents"),
    [(kw.KommtRein, []), (kw.Kokonana, [RANDOM]), (TicTacToe, [RANDOM])],
)
def test_it_passes_gymnasiums_check(game_class, opponents):
    from gymnasium.utils.env_checker import check_env

    check_env(kw.gym_env(game_class, opponents))


def test_an_episode_ends_with_the_learners_reward():
    env, rewards = kw.gym_env(TicTacToe, [RANDOM], seat=1), set()
    for seed in range(30):
        seen, _ = env.reset(seed=seed)
        assert sorted(seen) == [-1] + [0] * 8
        over = False
        while not over:
            seen, reward, over, _, _ = env.step(np.flatnonzero(env.action_masks())[0])
        assert reward == env.game.scores[1] - env.game.scores[0]
        rewards.add(reward)
    assert rewards >= {1, -1}


def test_an_illegal_action_ends_the_episode_and_is_not_played():
    env = kw.gym_env(TicTacToe, [RANDOM])
    env.reset(seed=1)
    env.step(4)
    _, reward, over, _, info = env.step(4)
    assert (reward, over, env.game.step) == (-1, True, 2)
    assert "only once" in info["refusal"]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_both_declare_true_bounds_and_a_board_follows_over_reset():
    gym, zoo = kw.gym_env(kw.KommtRein, [RANDOM]), kw.pettingzoo_env(kw.KommtRein)
    for box in gym.observation_space, zoo.observation_space("player_0")["observation"]:
        assert (box.low.min(), box.high.max()) == (0, 1)
    for env in gym, zoo:
        env.reset(seed=1)
        page = Page(kw.Board(env.unwrapped.game))
        env.reset(seed=2)
        env.step(env.unwrapped.moves.index(env.unwrapped.game.legal_moves[0]))
        assert page.frame["step"] == env.unwrapped.game.step > 0


def test_what_is_wrong_is_named():
    class Narrow(TicTacToe):
        encode_range = (0, 1)

    with pytest.raises(ValueError, match="gave -1, which is outside its encode_range"):
        kw.gym_env(Narrow, [RANDOM], seat=1).reset()
    with pytest.raises(ValueError, match="number of opponents is 1, not 0"):
        kw.gym_env(TicTacToe)
    with pytest.raises(ValueError, match="An opponent is a bot"):
        kw.gym_env(TicTacToe, ["Ben"])
