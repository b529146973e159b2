"""Undo, redo and branches, and the other forms of a game."""

import copy
import pickle
from random import Random
from xml.etree import ElementTree

import pytest

import kokowidgets as kw
from playing import (
    each_game,
    each_setup,
    everything,
    play_misses,
    played,
    positions,
    tree,
    with_branches,
)
from tiny_game import Dig

NAMES = ["<img src=x onerror=alert(1)>", 'O\'Neil "Jr"', "{player} \\ ]]>&", "')\nraise 0 #\0"]


def rebuilt(game):
    names = {"Dig": Dig}
    exec(game.to_python(), names)
    return names["game"]


@each_setup
def test_undo_redo_and_goto_restore(make):
    game = make(3)
    seen = [(g.state, g.legal_moves, g.turns, g.scores, g.winners) for g in positions(game)]
    moves = game.history

    def is_at(step):
        now = (game.state, game.legal_moves, game.turns, game.scores, game.winners)
        return (game.step, now, game.history) == (step, seen[step], moves)

    for step in [*reversed(range(len(moves))), 0]:
        game.undo()
        assert is_at(step)
    for step in [*range(1, len(seen)), len(moves)]:
        game.redo()
        assert is_at(step)
    game.goto(2)
    assert is_at(2)


@pytest.mark.parametrize("step", [-1, 3, 1.0, "1", None, True])
def test_a_step_out_of_range_is_refused(step):
    game = played(kw.KommtRein(seed=1), 2)
    with pytest.raises(ValueError, match="from 0 to 2"):
        game.goto(step)
    assert game.step == 2


@each_setup
def test_branches_behave_like_a_tree_of_dicts(make):
    game, rng = make(4), Random(4)
    tried, latest = {}, {}  # by the moves so far: the next moves in order, and the last one taken
    path = ()
    for _ in range(300):
        if game.is_over or rng.random() < 0.3:
            game.goto(rng.randrange(len(game.history) + 1))
            path = game.history[: game.step]
        else:
            move = rng.choice(game.legal_moves[:3])
            game.play(move)
            tried.setdefault(path, {})[move] = latest[path] = move
            path += (move,)
        line = path
        while line in latest:
            line += (latest[line],)
        assert (game.step, game.history) == (len(path), line)
        assert game.branches == tuple(tried.get(path, ()))


def test_undoing_never_changes_what_chance_brings():
    game = kw.KommtRein(4, seed=1)
    rounds = []
    for choice in (0, -1):
        game.goto(0)
        while game.turns < 3:
            game.play(game.legal_moves[choice])
        rounds.append((game.state.call, game.state.hands))
    assert rounds[0] == rounds[1]


@each_setup
@pytest.mark.parametrize(
    "duplicate", [kw.Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_equal_and_independent(make, duplicate):
    game = with_branches(make(5))
    before, twin = everything(game), duplicate(game)
    assert everything(twin) == before
    twin.goto(0)
    with_branches(played(twin, 3))
    assert tree(twin) != tree(game)
    assert everything(game) == before


def test_long_games_copy_pickle_and_save(tmp_path):
    game = play_misses(kw.Kokonana(seed=1), 20_000)
    game.goto(15_000)
    game.play("flip d5")
    game.save(tmp_path / "long.json")
    loaded = kw.load(tmp_path / "long.json")
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game), loaded):
        assert (twin.step, twin.state, twin.turns) == (15_001, game.state, 7_501)
        twin.undo()
        twin.play("flip a1")
        assert len(twin.history) == 20_000


@each_setup
def test_to_python_rebuilds_the_current_line(make):
    for game in (make(6), played(make(6)), with_branches(make(6))):
        twin = rebuilt(game)
        assert (twin.history, twin.step, twin.state) == (game.history, game.step, game.state)
        assert (twin.players, twin.seed, twin.options) == (game.players, game.seed, game.options)


@each_game
def test_to_python_rebuilds_deals_and_arranged_positions(game_class):
    dealt = game_class([kw.kokonana.bots.random_bot, "Ada"], deal=game_class(seed=1).deal, seed=2)
    dealt.run()
    for game in (dealt, *map(game_class.example, game_class.rules)):
        twin = rebuilt(game)
        assert (twin.history, twin.state, twin.events) == (game.history, game.state, game.events)


@each_game
def test_names_stay_text(game_class, tmp_path):
    for game in (game_class(NAMES, seed=1), played(game_class.arrange(players=NAMES, seed=1))):
        game.save(tmp_path / "names.json")
        assert rebuilt(game).players == kw.load(tmp_path / "names.json").players == tuple(NAMES)
        picture = ElementTree.fromstring(game.to_svg())
        assert not [e for e in picture.iter() if e.tag.endswith("img") or "onerror" in e.attrib]
        assert all(name in "".join(picture.itertext()) for name in NAMES[:3])
    assert NAMES[2] in " ".join(event.text for event in game.events)


def test_a_name_is_never_translated():
    game = kw.Kokonana(["fish", "Ben"], seed=1)
    game.play("flip a1")
    assert any(event.say("de").startswith("fish deckt") for event in game.events)
