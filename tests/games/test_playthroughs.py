"""Recorded games pin what each seed deals, and what the rules make of it.

A seed must deal the same in every release. If a rule is changed on purpose, record them again with
`PYTHONPATH=tests python tests/games/test_playthroughs.py`, and read the difference.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from playing import SETUPS, positions

FOLDER = Path(__file__).with_name("playthroughs")
GAMES = {
    f"{game_class.__name__}-{players}": (game_class, players, options, seed)
    for seed, (game_class, players, options) in enumerate(SETUPS[:8], 5)
}


def playthrough(name):
    game_class, players, options, seed = GAMES[name]
    game = game_class(players, seed=seed, **options)
    lines = [f"{name}, seed {seed}, {options}"]
    lines += [f"{part}: {json.dumps(pieces)}" for part, pieces in game.deal.items()]
    before = ""
    for _ in positions(game):
        if game.step:
            lines.append(f"{before} -> {game.history[-1]}")
        kinds = Counter(move.kind for move in game.legal_moves)
        before = f"seat {game.current_seat}: {', '.join(f'{n} {k}' for k, n in kinds.items())}"
    return "\n".join([*lines, f"{game.turns} turns, scores {game.scores}", ""])


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_plays_as_recorded(name):
    assert playthrough(name) == (FOLDER / f"{name}.txt").read_text("utf-8")


if __name__ == "__main__":
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), "utf-8")
