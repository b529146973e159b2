"""What a bot thinks and prints is kept with the move that it made."""

import sys
from fractions import Fraction

import pytest

import kokowidgets as kw
from kokowidgets.engine.match import match_of
from kokowidgets.engine.thoughts import KEPT


def aloud(view):
    print("at step", view.step)
    for number, move in enumerate(view.legal_moves):
        view.think({move: number})
    view.think("the last one")
    return view.legal_moves[-1]


def thoughts_of(bot):
    game = kw.Kokonana([bot, "Ada"], seed=1)
    game.run()
    return match_of(game).history.line[1].thoughts


def thinker(values):
    return lambda view: view.think(values) or view.legal_moves[0]


def test_each_step_keeps_its_own_and_prints_still_reach_the_cell(capsys):
    stdout, game = sys.stdout, kw.Kokonana(["Ada", aloud], seed=1)
    game.play("flip a1", "flip a2")
    line = match_of(game).history.line
    assert [node.thoughts for node in line[:3]] == [None] * 3
    assert [node.thoughts.printed for node in line[3:5]] == ["at step 2\n", "at step 3\n"]
    assert line[3].thoughts.values == {move: n for n, move in enumerate(line[2].legal)}
    assert line[3].thoughts.notes == "the last one\n"
    assert capsys.readouterr().out.startswith("at step 2\nat step 3\n")
    assert sys.stdout is stdout


def test_thinking_changes_nothing():
    loud = kw.KommtRein([aloud, aloud], seed=2)
    quiet = kw.KommtRein([lambda view: view.legal_moves[-1]] * 2, seed=2)
    loud.run()
    quiet.run()
    assert (loud.history, loud.state) == (quiet.history, quiet.state)


def test_a_move_made_again_has_the_new_thoughts():
    texts = ["first"]
    game = kw.Kokonana([lambda view: thinker(texts[-1])(view), "Ada"], seed=1)
    game.run()
    game.goto(0)
    texts.append("second")
    game.run()
    assert match_of(game).history.line[1].thoughts.notes == "second\n"


def test_moves_and_places_are_read_as_people_write_them():
    values = {"Flip A1": Fraction(1, 3), "b2": "safe", 4: 0.5}
    kept = thoughts_of(thinker(values)).values
    assert kept == {"flip a1": Fraction(1, 3), "b2": "safe", "4": 0.5}


@pytest.mark.parametrize(
    ("values", "told"),
    [
        (3, "a dict of move: number"),
        ({"flp a1": 1}, "Did you mean 'flip a1'"),
        ({"flip a1": None}, "a number or a text for 'flip a1'"),
    ],
)
def test_other_things_are_refused(values, told):
    stdout = sys.stdout
    with pytest.raises((TypeError, ValueError), match=told):
        thoughts_of(thinker(values))
    assert sys.stdout is stdout


def test_only_so_much_is_kept(capsys):
    thoughts = thoughts_of(lambda view: print("x" * 9000) or thinker("y" * 9000)(view))
    assert (len(thoughts.printed), len(thoughts.notes), thoughts.is_cut) == (KEPT, KEPT, True)
    assert "x" * 9000 in capsys.readouterr().out


def test_several_values_are_refused_with_the_way_out():
    with pytest.raises(TypeError, match=r"not 2 values. Write view.think\(\{move: points\}\)"):
        kw.Kokonana(seed=1).view(0).think("flip a1", 5)
