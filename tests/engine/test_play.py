"""Making a game and playing it: moves, refusals, bots and threads."""

import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import kokowidgets as kw
from kokowidgets.engine.match import match_of
from kokowidgets.kokonana.bots import random_bot
from playing import each_game, each_setup, everything, played, positions


def first_move(view):
    return view.legal_moves[0]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("flip c2", ("flip", "c2", None)),
        ("jump sandbank", ("jump", "sandbank", None)),
        ("search 4", ("search", 4, None)),
        ("key purple", ("key", None, "purple")),
        ("place red b3", ("place", "b3", "red")),
        ("pass", ("pass", None, None)),
    ],
)
def test_a_move_is_its_notation_and_has_parts(text, parts):
    move = pickle.loads(pickle.dumps(kw.Move(text)))
    assert (move, hash(move), (move.kind, move.place, move.colour)) == (text, hash(text), parts)
    with pytest.raises(AttributeError):
        move.place = "a1"


def test_names_are_made_unique():
    game = kw.Kokonana(["Ada", "Ada", "Ada 2", random_bot])
    assert game.players == ("Ada", "Ada 3", "Ada 2", "random_bot")
    assert [game.view(name).seat for name in game.players] == [0, 1, 2, 3]


@each_game
def test_seed_and_deal_recreate_a_game(game_class):
    game = game_class()
    assert game.seed != game_class().seed
    assert game_class(seed=game.seed).state == game.state
    assert game_class(deal=game.deal, seed=1).state == game.state
    game.deal.clear()
    assert game.deal == game_class(seed=game.seed).deal != {}


@each_setup
def test_legal_moves_why_not_and_play_agree(make):
    rng = Random(1)
    for game in positions(make(1)):
        legal, every, referee = game.legal_moves, game.notation.moves, match_of(game).setup.referee
        assert isinstance(legal, tuple)
        assert bool(legal) != game.is_over
        # `objection` asks each rule anew, with none of the short cuts that `legal_moves` takes.
        assert list(legal) == [
            m for m in every if not (game.is_over or referee.objection(game.state, m))
        ]
        for move in rng.sample(every, 3):
            refusal, trial = game.why_not(str(move)), game.copy()
            assert (refusal is None) == (move in legal)
            try:
                trial.play(str(move))
            except kw.IllegalMove as error:
                assert (error.rule, str(error)) == (refusal.rule, str(refusal))
                assert error.rule in game.rules
            assert trial.step == game.step + (move in legal)
    assert game.is_over


@each_game
def test_short_cuts_stay_right_after_many_games(game_class):
    for seed in range(40):  # enough to overflow all that the referee remembers
        for game in positions(game_class(seed % 4 + 1, seed=seed)):
            if game.step % 23 == 0 and not game.is_over:
                objection, every = match_of(game).setup.referee.objection, game.notation.moves
                assert game.legal_moves == tuple(m for m in every if not objection(game.state, m))


@each_setup
def test_events_know_their_rule_step_and_move(make):
    game = played(make(2))
    steps = [event.step for event in game.events]
    assert steps == sorted(steps)
    assert set(steps) - {0} == set(range(1, game.step + 1))
    for event in game.events:
        assert event.rule in game.rules
        assert event.move == (game.history[event.step - 1] if event.step else None)
        assert event.seat in (None, *range(len(game.players)))
    every = game.events
    game.goto(3)
    assert game.events == tuple(event for event in every if event.step <= 3)


def test_a_refusal_says_which_move_why_and_what_is_possible():
    refusal = pickle.loads(pickle.dumps(kw.Kokonana(seed=7).why_not("jump b2")))
    assert isinstance(refusal, ValueError)
    for part in ("'jump b2'", "b2 is still face down", "(rule face-down)", "flip a1"):
        assert part in str(refusal)
    assert (refusal.rule, "verdeckt" in refusal.reason("de")) == ("face-down", True)


@pytest.mark.parametrize(
    ("moves", "rule", "message"),
    [
        (["flp a1"], None, "Did you mean 'flip a1'"),
        (["flip z9"], None, "no such move"),
        (["moves.txt"], None, "Path"),
        ([None], None, "a piece of text"),
        ([4], None, "a piece of text"),
        ([b"flip a1"], None, "a piece of text"),
        (["flip a1", "flip a1"], "flip", r"Move 2 of 2 \(none played\)"),
        (["flip a1\n\nflip e1"], "flip-zone", r"Line 3 \(none played\)"),
        ([kw.Move("jump a1")], "face-down", "face down"),
    ],
)
def test_play_is_all_or_nothing(moves, rule, message):
    game = kw.Kokonana(["Ada", random_bot], seed=1)
    before = everything(game)
    with pytest.raises(kw.IllegalMove, match=message) as raised:
        game.play(*moves)
    assert raised.value.rule == rule
    assert everything(game) == before


KOKONANA_DEAL, KOMMT_REIN_DEAL = kw.Kokonana(seed=1).deal, kw.KommtRein(seed=1).deal


@pytest.mark.parametrize(
    ("game_class", "given", "message"),
    [
        (kw.Kokonana, {"players": 5}, "1 to 4 players, not 5"),
        (kw.Kokonana, {"players": []}, "1 to 4 players, not 0"),
        (kw.Kokonana, {"players": "Ada"}, "a count or a list"),
        (kw.Kokonana, {"players": True}, "a count or a list"),
        (kw.Kokonana, {"players": ["Ada", 3]}, "3 can't be a player"),
        (kw.Kokonana, {"players": ["Ada", " "]}, "can't be a player"),
        (kw.Kokonana, {"seed": "7"}, "whole number"),
        (kw.Kokonana, {"junoir": True}, "Did you mean 'junior'"),
        (kw.Kokonana, {"junior": "no"}, "False, True"),
        (kw.Kokonana, {"columns": 6}, "4, 5"),
        (kw.Kokonana, {"tiles_per_motif": 3}, "2, 4"),
        (kw.Kokonana, {"talismans_per_turn": 0}, "at least 1"),
        (kw.Kokonana, {"deal": KOMMT_REIN_DEAL}, "'shallow', 'deep', 'temple'"),
        (
            kw.Kokonana,
            {"deal": {**KOKONANA_DEAL, "deep": ["log"] * 20}},
            "20 × log where it needs 2",
        ),
        (kw.Kokonana, {"deal": {**KOKONANA_DEAL, "deep": ["logg"] * 20}}, "Did you mean 'log'"),
        (kw.Kokonana, {"deal": KOKONANA_DEAL, "junior": True}, "5 entries, not 8"),
        (kw.KommtRein, {"choose_chips": True}, "Did you mean 'choose_chip'"),
        (kw.KommtRein, {"spinner": []}, "at least one sector"),
        (kw.KommtRein, {"spinner": "w4/y3"}, "must be a list"),
        (kw.KommtRein, {"spinner": ["w6/y3"]}, "'w6/y3' in spinner is no sector"),
        (kw.KommtRein, {"spinner": ["w4"]}, "two calls"),
        (kw.KommtRein, {"deal": KOMMT_REIN_DEAL, "players": 3}, "16 spins, and this game needs 18"),
        (kw.KommtRein, {"deal": {**KOMMT_REIN_DEAL, "chips": "YGBR" * 24}}, "needs 25"),
        (kw.KommtRein, {"deal": {**KOMMT_REIN_DEAL, "chips": "YGBR" * 25 + "X"}}, "'X'"),
        (kw.KommtRein, {"deal": {**KOMMT_REIN_DEAL, "chips": "YGXBR" + "YGBR" * 24}}, "'X'"),
    ],
)
def test_a_game_that_cannot_be_made_says_why(game_class, given, message):
    misspelt = "Did you mean" in message and "deal" not in given
    with pytest.raises(TypeError if misspelt else ValueError, match=message):
        game_class(**given)


@each_game
def test_a_state_cannot_be_changed(game_class):
    game = played(game_class(seed=1), 9)
    assert hash(game.state) == hash(pickle.loads(pickle.dumps(game.state)))
    with pytest.raises(AttributeError):
        game.state.phase = "over"
    with pytest.raises((TypeError, ValueError), match="phaze"):
        game.state._replace(phaze="over")


def test_tiles_cannot_be_changed():
    game = kw.Kokonana()
    for tiles in (game.state.tiles, game.view(0).tiles):
        with pytest.raises(TypeError, match="can't be changed"):
            tiles["a1"] = "fish"


# Bots


def test_bots_play_before_and_after_a_move():
    game = kw.KommtRein([first_move, "Ada", first_move], seed=1)
    assert (game.step, game.current_seat) == (0, 0)
    game.play(f"place {game.state.hands[1][0]} c3")
    assert (game.current_player, game.step) == ("Ada", 6)


def test_a_bot_may_return_text_and_be_any_callable():
    class Forgetful(list):  # empty, and so false
        def __call__(self, view):
            return f" {view.legal_moves[0].upper()} "

    game = kw.KommtRein([Forgetful(), lambda view: str(view.legal_moves[0])], seed=1)
    game.run()
    assert (game.is_over, game.players) == (True, ("Forgetful", "bot"))


@each_game
def test_undo_copy_and_pickle_do_not_disturb_a_bot(game_class):
    game = game_class([random_bot, random_bot], seed=4)
    game.run()
    moves = game.history
    for step in (1, 20):
        fresh = game_class([random_bot, random_bot], seed=4)
        with pytest.warns(UserWarning, match=f"stopped after {step} moves"):
            fresh.run(step)
        assert fresh.step == step
        fresh.undo()
        for twin in (fresh.copy(), pickle.loads(pickle.dumps(fresh)), fresh):
            twin.run()
            assert twin.history == moves


def test_with_a_deal_the_seed_drives_only_the_bots():
    games = [kw.KommtRein([random_bot], deal=KOMMT_REIN_DEAL, seed=seed) for seed in (1, 2)]
    assert games[0].state == games[1].state
    for game in games:
        game.run()
    assert games[0].history != games[1].history


@pytest.mark.parametrize(
    ("bot", "error", "message"),
    [
        (lambda view: None, kw.IllegalMove, "`return` missing"),
        (lambda view: "place red a1", kw.IllegalMove, "The bot bot chose"),
        (lambda view: 1 / 0, ZeroDivisionError, "division"),
        (lambda view: view.plan, AttributeError, "Did you mean 'plans'"),
    ],
)
def test_a_bots_fault_takes_back_a_play_and_stops_a_run(bot, error, message):
    game = kw.KommtRein(["Ada", bot], seed=1)
    with pytest.raises(error, match=message):
        game.play(game.legal_moves[0])
    assert game.history == ()
    game = kw.KommtRein([first_move, bot], seed=1)
    with pytest.raises(error, match=message):
        game.run()
    assert (game.step, game.current_seat) == (1, 1)


def test_a_bot_that_changes_the_game_is_stopped():
    def meddler(view):
        game.restart(2, seed=2)
        return view.legal_moves[0]

    game = kw.KommtRein([first_move, meddler], seed=1)
    with pytest.raises(RuntimeError, match="only return a move"):
        game.run()
    assert everything(game) == everything(kw.KommtRein(seed=2))


# One object, for a long time


def test_restart_keeps_what_is_not_given_and_leaves_old_views_alone():
    game = kw.Kokonana(["Ada", random_bot], seed=1, junior=True)
    game.play("flip a1")
    view = game.view("Ada")
    before = everything(game)
    with pytest.raises(ValueError, match="4, 5"):
        game.restart(columns=7)
    assert everything(game) == before
    game.restart(seed=2, columns=5)
    fresh = kw.Kokonana(["Ada", random_bot], seed=2, junior=True, columns=5)
    assert everything(game) == everything(fresh)
    game.play("flip a1, flip a2")
    assert game.current_player == "Ada"
    game.restart(["Cy"])
    assert (view.players[0], view.step, "a5" in view.tiles) == ("Ada", 1, True)


def test_threads_never_leave_half_a_play():
    game, errors = kw.Kokonana(seed=1), []
    tiles = game.state.tiles
    misses = {place: next(p for p in tiles if tiles[p] != tiles[place]) for place in ("c1", "d2")}
    accepted = dict.fromkeys(misses, 0)

    def keep_playing(place):
        try:
            for _ in range(300):
                game.play(f"flip {place}", f"flip {misses[place]}")
                accepted[place] += 1
                with suppress(kw.IllegalMove):
                    game.play("flip b1", "flip b1")
                assert game.copy().step % 2 == 0
        except Exception as error:
            errors.append(error)

    threads = [threading.Thread(target=keep_playing, args=[place]) for place in misses]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert (errors, game.step, sum(accepted.values())) == ([], 1200, 600)
    pairs = zip(game.history[::2], game.history[1::2], strict=True)
    assert all(misses[first.place] == second.place for first, second in pairs)


def test_playing_needs_the_standard_library_alone(tmp_path):
    program = """
import os, sys
before = set(sys.modules)
import kokowidgets as kw
os.chdir(sys.argv[1])
for game_class in kw.Kokonana, kw.KommtRein:
    game = game_class([kw.kokonana.bots.random_bot] * 2, seed=1)
    game.run()
    game.save("game.json")
    game.to_svg(), game.to_python(), repr(game.events), game.why_not("x")
new = {name.split(".")[0] for name in set(sys.modules) - before}
print(sorted(new - {*sys.stdlib_module_names, '_missing_stdlib_info'}))  # 3.15 doesn't list it
"""
    command, root = [sys.executable, "-c", program, tmp_path], Path(kw.__file__).parents[1]
    printed = subprocess.check_output(command, cwd=root, text=True)
    assert printed.strip() == "['kokowidgets']"


def test_players_without_a_list_are_refused_with_the_way_out():
    with pytest.raises(TypeError, match="Put the players into one list"):
        kw.Kokonana("Ada", "Ben")


def test_a_game_for_one_says_so():
    class Alone(kw.Kokonana):
        player_counts = (1,)

    with pytest.raises(ValueError, match="is for 1 player, not 2"):
        Alone()
