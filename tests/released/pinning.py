"""What a release is held to. To pin one, check it out and run:

    PYTHONPATH=tests python tests/released/pinning.py FOLDER

The samples of earlier releases are never written again.
"""

import hashlib
import json
import pickle
import sys
from pathlib import Path

import kokowidgets as kw
from playing import SETUPS, positions, with_branches
from released.high_card import HighCard

SEEDS = (0, 1, 7, 2026, -3, 10**30)
TABLES = {
    f"{game_class.__name__}-{players}": (game_class, players, options)
    for game_class, players, options in [*SETUPS[:8], (HighCard, 3, {"cards": 9})]
}
PUBLIC_FIELDS = (
    *("phase", "tiles", "temple", "stones", "runners", "keys", "talismans", "turned", "seen"),
    *("plans", "hands", "call"),
)


def deals():
    return {
        f"{name} seed {seed}": game_class(players, seed=seed, **options).deal
        for name, (game_class, players, options) in TABLES.items()
        for seed in SEEDS
    }


def plain(value):
    if isinstance(value, kw.kommt_rein.Plan):
        return [value.rows, value.score, value.corner_points]
    if isinstance(value, frozenset):
        return sorted(value)
    raise TypeError(value)


def position(game):
    """What the manual promises of one position, as JSON."""
    fields = game.view(0).fields
    described = {
        "players": game.players,
        "step": game.step,
        "history": game.history,
        "branches": game.branches,
        "seat": game.current_seat,
        "turns": game.turns,
        "scores": game.scores,
        "winners": game.winners,
        "legal": game.legal_moves,
        "view": {name: fields[name] for name in PUBLIC_FIELDS if name in fields},
    }
    return json.loads(json.dumps(described, default=plain))


def verdicts(name):
    """For each step of one game, a digest of the position and of the rule against each move."""
    game_class, players, options = TABLES[name]
    digests = []
    for game in positions(game_class(players, seed=11, **options)):
        refusals = [getattr(game.why_not(move), "rule", None) for move in game.notation.moves]
        text = json.dumps([position(game), refusals])
        digests.append(hashlib.sha256(text.encode()).hexdigest()[:6])
    return " ".join(digests)


def saved_games():
    games = {
        name: with_branches(game_class(players, seed=4, **options))
        for name, (game_class, players, options) in TABLES.items()
    }
    games["Kokonana-arranged"] = with_branches(kw.Kokonana.example("win"))
    games["KommtRein-arranged"] = with_branches(kw.KommtRein.example("spin"))
    return games


def games_with_bots():
    river, stable = kw.kokonana.bots, kw.kommt_rein.bots
    return {
        "Kokonana-bots": kw.Kokonana(
            ["Ada", river.memory(6), river.expert, river.random_bot], seed=2
        ),
        "KommtRein-bots": kw.KommtRein(
            ["Ada", stable.greedy, stable.rollouts(1), stable.expert], seed=2
        ),
    }


def play_on(game, moves=6):
    for _ in range(moves):
        game.play(game.legal_moves[-1])
    return game


def other_values():
    game = play_on(kw.Kokonana(seed=7), 3)
    return {
        "plan": kw.kommt_rein.Plan(["YYYGG", "YYYRB", "RRRGB", "GBYRB", "YRGY."]),
        "move": kw.Move("place red b3"),
        "refusal": game.why_not("jump b2"),
        "view": game.view(1),
        "river state": game.state,
        "stable state": play_on(kw.KommtRein(seed=7), 3).state,
    }


def pin(folder):
    expected = {"deals": deals(), "verdicts": {name: verdicts(name) for name in TABLES}}
    games = saved_games() | {name: play_on(game) for name, game in games_with_bots().items()}
    for name, game in games.items():
        game.save(folder / f"{name}.json")
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(game))
    (folder / "values.pickle").write_bytes(pickle.dumps(other_values()))
    expected["positions"] = {name: position(game) for name, game in games.items()}
    expected["played on"] = {name: position(play_on(games[name])) for name in games_with_bots()}
    for part, entries in expected.items():
        lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in entries.items()]
        path = folder / f"expected-{part.replace(' ', '-')}.json"
        path.write_text("{" + ",\n ".join(lines) + "}\n", "utf-8")


if __name__ == "__main__":
    pin(Path(sys.argv[1]))
