"""The speed and memory of `kw.compare`, with random bots and time limits on. POSIX only.

uv run --group benchmarks python benchmarks/compare.py

Two cores are compared with one by the wall clock, so that figure needs an idle machine.
"""

import os
import resource
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

from peers import PEER, describe_machine, open_spiel, rate, show

import kokowidgets as kw

GAMES = {kw.Kokonana: 500, kw.KommtRein: 3000}  # about two seconds each


class Run(NamedTuple):
    moves: int
    cpu: float  # seconds, of this process and its workers
    wall: float


def run(game_class: type[kw.Game], games: int, workers: int) -> Run:
    bots = dict.fromkeys("ab", game_class.ladder()["random_bot"])
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    result = kw.compare(game_class, bots, games, seed=1, time_limit=1.0, workers=workers)
    cpu, wall = sum(os.times()[:4]) - cpu, time.perf_counter() - wall
    assert len(result.games) == games and not result.faults
    return Run(sum(game.move_count for game in result.games), cpu, wall)


def in_a_new_process(game_class: type[kw.Game], games: int) -> list[float]:
    """CPU seconds, and the peak memory of the caller and of its worker."""
    command = [sys.executable, __file__, game_class.__name__, str(games)]
    done = subprocess.run(command, capture_output=True, check=True)
    return [float(figure) for figure in done.stdout.split()]


def measure_growth(name: str, games: str) -> None:
    cpu = run(getattr(kw, name), int(games), workers=1).cpu
    who = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    print(cpu, *(resource.getrusage(each).ru_maxrss for each in who))


def main() -> int:
    describe_machine()
    met = []
    # First, while this process is small: a new process inherits its peak.
    for game_class in GAMES:
        print(f"{game_class.title}, 10,000 games against 1,000")
        small, large = (in_a_new_process(game_class, games) for games in (1000, 10_000))
        times, caller, worker = (b / a for a, b in zip(small, large, strict=True))
        met.append(show("CPU time", times, most=11))
        met.append(show("peak memory of the caller", caller, most=1.5))
        met.append(show("peak memory of the worker", worker, most=1.5))
    peer = open_spiel("python_tic_tac_toe")
    for game_class, games in GAMES.items():
        print(game_class.title)
        speeds, gains = [], []
        for _ in range(5):
            before = rate(peer)
            one = run(game_class, games, workers=1)
            speeds.append(one.moves / one.cpu / ((before + rate(peer)) / 2))
            gains.append(one.wall / run(game_class, games, workers=2).wall)
        met.append(show(f"one worker against {PEER}", median(speeds), least=1))
        met.append(show("two workers against one", median(gains), least=1.7))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(measure_growth(*sys.argv[1:]) if sys.argv[1:] else main())
