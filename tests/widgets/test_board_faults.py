"""A game's own code goes wrong, and its board goes on."""

import pytest

import kokowidgets as kw
from harness.page import Page
from kokowidgets.widgets import faults
from tiny_game import Dig

WIDGETS = pytest.mark.parametrize("widget", [kw.Board, kw.Explorer])


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(faults, "RULE_SECONDS", 0.5)


def raises():
    return {}["missing"]


def loops():
    while True: pass  # fmt: skip  # noqa: E701


MISHAPS = pytest.mark.parametrize(
    ("mishap", "words"),
    [(raises, ["KeyError", 'return {}["missing"]']), (loops, ["never ends", "while True"])],
)


def drawn_badly_at(step, mishap):
    class Broken(Dig):
        def draw(self, view, scene):
            if view.step == step:
                mishap()
            super().draw(view, scene)

    return Broken(seed=1)


@WIDGETS
@MISHAPS
def test_a_position_that_cannot_be_drawn_can_be_left(widget, mishap, words):
    page = Page(widget(drawn_badly_at(1, mishap)))
    page.click(move="dig 1")
    assert "Step 1 can't be shown" in page.text("header")
    assert all(word in page.text("trouble") for word in words)
    assert page.offered == []
    page.act(page.find(aria_label="Undo")[0][1]["data-action"])
    assert (page.frame["step"], page.text("trouble")) == (0, "")
    assert "dig 1" in page.offered


@MISHAPS
def test_so_is_the_first_position_and_its_picture(mishap, words):
    board = kw.Board(game := drawn_badly_at(0, mishap))
    assert words[0] in board._repr_mimebundle_()[0]["text/html"]
    page = Page(board)
    assert all(word in page.text("trouble") for word in words)
    game.play("dig 1")
    assert "dig 2" in page.offered


def test_a_failing_observer_is_quoted():
    board = kw.Board(kw.Kokonana(seed=7))
    board.observe(lambda _: raises(), "step")
    page = Page(board)
    page.click(move="flip a1")
    assert 'return {}["missing"]' in page.text("trouble")
