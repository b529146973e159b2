import random

import pytest

import kokowidgets as kw

pettingzoo_test = pytest.importorskip("pettingzoo.test")
GAMES = [kw.Kokonana, kw.KommtRein]


def play_out(env, seed):
    rng, rewards = random.Random(seed), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        seen, rewards[agent], over, capped, _ = env.last()
        assert 0 <= seen["observation"].min() <= seen["observation"].max() <= 1
        allowed = seen["action_mask"].nonzero()[0]
        assert tuple(env.moves[action] for action in allowed) == env.game.view(agent).legal_moves
        env.step(None if over or capped else rng.choice(allowed))
    return rewards


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("game_class", GAMES)
def test_pettingzoos_own_tests(game_class, players):
    pettingzoo_test.api_test(kw.pettingzoo_env(game_class, players), num_cycles=300)
    pettingzoo_test.seed_test(lambda: kw.pettingzoo_env(game_class, players), num_cycles=100)


@pytest.mark.parametrize("game_class", GAMES)
def test_the_winners_are_rewarded(game_class):
    env = kw.pettingzoo_env(game_class, 3)
    rewards = play_out(env, 1)
    assert env.game.deal == game_class(3, seed=1).deal
    assert {agent for agent, reward in rewards.items() if reward > 0} == set(env.game.winners)
    assert sum(rewards.values()) == pytest.approx(0)


def test_a_long_game_is_truncated():
    env = kw.pettingzoo_env(kw.Kokonana, max_moves=20, junior=True, columns=5)
    assert play_out(env, 1) == {"player_0": 0, "player_1": 0}
    assert env.game.step == 20


@pytest.mark.parametrize("game_class", GAMES)
def test_observations_hold_nothing_unseen(game_class):
    env = kw.pettingzoo_env(game_class)
    play_out(env, 2)
    game = env.game
    for step in range(0, len(game.history) - 5, len(game.history) // 8):
        game.goto(step)
        twin = game.view(0).sample(random.Random(step))
        assert twin.deal != game.deal
        assert list(env.observe("player_0")["observation"]) == pytest.approx(
            twin.encode(twin.view(0))
        )


@pytest.mark.parametrize(("action", "error"), [(0, kw.IllegalMove), (-1, ValueError)])
def test_a_wrong_action_changes_nothing(action, error):
    env = kw.pettingzoo_env(kw.Kokonana)
    env.reset(seed=1)
    with pytest.raises(error):
        env.step(action)
    assert (env.game.step, env.agent_selection) == (0, "player_0")
