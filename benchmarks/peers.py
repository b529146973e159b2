"""Other people's engines, and a fair way to time ours beside them.

A contender is a function that plays random games for a while and returns how many moves it made.
Machines differ and drift, so contenders take turns and only ratios within a round are quoted.
"""

import os
import platform
import random
import time
from collections.abc import Callable
from statistics import median

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

Contender = Callable[[], int]
PEER = "OpenSpiel python_tic_tac_toe"


def open_spiel(name: str) -> Contender:
    import open_spiel.python.games  # noqa: F401 (registers the games written in Python)
    import pyspiel

    game, rng = pyspiel.load_game(name), random.Random(1)

    def play() -> int:
        """Cards that are dealt count as moves too."""
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
        return moves

    return play


def connect_four() -> Contender:
    from pettingzoo.classic.connect_four.connect_four import env as make_env

    env, rng = make_env(), random.Random(1)

    def play() -> int:
        env.reset()
        moves = 0
        for _ in env.agent_iter():
            seen, _, over, capped, _ = env.last()
            env.step(None if over or capped else rng.choice(seen["action_mask"].nonzero()[0]))
            moves += not (over or capped)
        return moves

    return play


def rate(contender: Contender, seconds: float = 0.3) -> float:
    """Moves a CPU second."""
    started, moves = time.process_time(), 0
    while (used := time.process_time() - started) < seconds:
        moves += contender()
    return moves / used


def take_turns(contenders: dict[str, Contender], rounds: int = 9) -> dict[str, list[float]]:
    rates: dict[str, list[float]] = {name: [] for name in contenders}
    for contender in contenders.values():
        rate(contender, 0.1)  # fills the caches
    for _ in range(rounds):
        for name, contender in contenders.items():
            rates[name].append(rate(contender))
    return rates


def ratio(ours: list[float], theirs: list[float]) -> float:
    return median(a / b for a, b in zip(ours, theirs, strict=True))


def show(what: str, figure: float, *, least: float = 0, most: float = float("inf")) -> bool:
    """Print a ratio beside its target, and say whether it is met."""
    met = least <= figure <= most
    targets = [f"at least {least:g}"] * (least > 0) + [f"at most {most:g}"] * (most < float("inf"))
    target = f"{' and '.join(targets)}: {'met' if met else 'MISSED'}" if targets else ""
    print(f"  {what:<58}{figure:6.2f}×  {target}".rstrip(), flush=True)
    return met


def describe_machine() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
