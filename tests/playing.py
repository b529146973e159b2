"""Seeded games for the engine's and the rules' tests."""

from random import Random

import pytest

import kokowidgets as kw
from tiny_game import Dig

SETUPS = [
    (kw.Kokonana, 1, {}),
    (kw.Kokonana, 2, {}),
    (kw.Kokonana, 3, {"columns": 5, "talismans_per_turn": 2}),
    (kw.Kokonana, 4, {"junior": True, "tiles_per_motif": 4}),
    (kw.KommtRein, 1, {}),
    (kw.KommtRein, 2, {}),
    (kw.KommtRein, 3, {"choose_chip": True}),
    (kw.KommtRein, 4, {"spinner": ["w1/y1", "*/w1", "y2/y3"]}),
    (Dig, 2, {}),
]
each_setup = pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda seed, c=c, n=n, o=o: c(n, seed=seed, **o), id=f"{c.__name__}-{n}")
        for c, n, o in SETUPS
    ],
)
each_game = pytest.mark.parametrize("game_class", [kw.Kokonana, kw.KommtRein])


def lively_move(game, rng):
    """A random move that tries every kind, and finds pairs often enough to end a game soon.

    It draws with `random()` alone, so that a seed plays the same on every Python.
    """
    moves, state = game.legal_moves, game.state
    if getattr(state, "turned", None) and rng.random() < 0.6:
        twins = [move for move in moves if state.tiles[move.place] == state.tiles[state.turned]]
        moves = twins or moves  # under house rules, the twin may be gone
    kinds = sorted({move.kind for move in moves})
    kind = kinds[int(rng.random() * len(kinds))]
    moves = [move for move in moves if move.kind == kind]
    return moves[int(rng.random() * len(moves))]


def positions(game, most=2000):
    """Play on, and yield the game at each step, the last one included."""
    rng = Random(game.seed + game.step)
    yield game
    for _ in range(most):
        if game.is_over:
            return
        game.play(lively_move(game, rng))
        yield game


def played(game, most=2000):
    return list(positions(game, most))[-1]


def with_branches(game):
    """Several forks, forks within forks, and a step that is not the last."""
    rng = Random(game.seed)
    for _ in range(8):
        for _ in range(5):
            if not game.is_over:
                game.play(lively_move(game, rng))
        game.goto(int(rng.random() * game.step))
    return game


def tree(game):
    """Every line of a game: the moves and states below each step, in the order tried."""

    def below(game):
        found = []
        for move in game.branches:
            twin = game.copy()
            twin.play(move)
            found.append((move, twin.state, twin.history, below(twin)))
        return found

    start = game.copy()
    start.goto(0)
    return below(start)


def everything(game):
    """What must stay the same after a refusal, or after saving and loading."""
    whole = (type(game), game.players, game.seed, game.deal, dict(game.options))
    return (*whole, game.history, game.step, game.state, game.events, tree(game))


def rule_against(game, move):
    refusal = game.why_not(move)
    assert refusal is not None, f"{move} is legal"
    return refusal.rule


def offered(game, kind):
    """The places or colours of the legal moves of one kind."""
    return {move.place or move.colour for move in game.legal_moves if move.kind == kind}


def play_misses(game, moves):
    """A Kokonana game as long as one likes."""
    tiles = game.state.tiles
    other = next(place for place in tiles if tiles[place] != tiles["a1"])
    game.play(["flip a1", f"flip {other}"] * (moves // 2))
    return game
