"""`highlight` as a dict paints numbers and texts on the board."""

from fractions import Fraction

import pytest

import kokowidgets as kw
from harness.page import Page


def written(page):
    shapes = page.frame["shapes"].items()
    return {k.removeprefix("heat text "): s["text"] for k, s in shapes if "heat text" in k}


def test_numbers_are_written_and_the_highest_is_the_darkest():
    values = {"a1": Fraction(1, 19), "B2": 0.12345, 4: 7, "sandbank": "goal", "c1": -1234.56}
    board = kw.Board(kw.Kokonana(seed=7), highlight=values)
    page = Page(board)
    assert written(page) == {
        "a1": "1/19",
        "b2": "0.123",
        "temple 4": "7",
        "sandbank": "goal",
        "c1": "-1235",
    }
    board.highlight, board.language = {"a1": 0.5, "a2": 1.5, "a3": 2.5}, "de"
    assert written(page) == {"a1": "0,5", "a2": "1,5", "a3": "2,5"}
    greens = [int(page.frame["shapes"][f"heat a{n}"]["fill"][3:5], 16) for n in (1, 2, 3)]
    assert greens[0] > greens[1] > greens[2]
    page.play("flip a1")
    assert (board.step, page.marked(), len(written(page))) == (1, set(), 3)
    board.highlight = ["a1"]
    assert (page.marked(), written(page)) == ({"a1"}, {})


def test_heat_goes_on_the_viewers_plan():
    board = kw.Board(kw.KommtRein(["Ada", "Ben"], seed=1), highlight={"b2": 1})
    page = Page(board)
    assert set(written(page)) == {"b2 0", "b2 1"}
    board.viewer = "Ben"
    assert set(written(page)) == {"b2 1"}


@pytest.mark.parametrize("value", [None, True, float("nan"), float("inf"), {"fish": 1}, "x" * 9])
def test_a_value_that_cannot_be_painted_is_refused_with_its_place(value):
    board = kw.Board(kw.Kokonana(seed=7))
    with pytest.raises(ValueError, match=r"on 'a1'\. Give each place one finite number"):
        board.highlight = {"a1": value}


@pytest.mark.parametrize(
    ("given", "told"),
    [({"flip a1": 2}, "is a move. Its place is 'a1'"), (None, r"or a dict .* \[\] wipes it off")],
)
def test_a_near_miss_is_told_the_way_out(given, told):
    with pytest.raises(ValueError, match=told):
        kw.Board(kw.Kokonana(seed=7)).highlight = given
