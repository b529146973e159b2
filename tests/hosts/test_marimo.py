import sys

import pytest
from playwright.sync_api import expect

from harness import free_port, running
from harness.boards import BOARD, EXPLORER, click_moves

APP = """
import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import marimo as mo

    import kokowidgets as kw

    game = kw.Kokonana(seed=7)
    board = mo.ui.anywidget(kw.Board(game))
    board
    return board, game, kw, mo


@app.cell
def _(board, game, mo):
    mo.md(f"Step {board.step} after {', '.join(game.history)}.")


@app.cell
def _(kw):
    kw.Explorer(kw.KommtRein(seed=1))


@app.cell
def _(kw):
    kw.KommtRein(["Ada", kw.kommt_rein.bots.greedy], seed=2)
"""


@pytest.mark.slow
def test_a_move_reruns_the_cells_that_use_the_board(open_tab, tmp_path, needs_host):
    needs_host("marimo")
    (tmp_path / "app.py").write_text(APP)
    port = free_port()
    command = [sys.executable, "-m", "marimo", "run", "app.py", "--headless", "--port", port]
    private = {"MARIMO_SKIP_UPDATE_CHECK": "1", "XDG_CONFIG_HOME": str(tmp_path)}
    with running(command, port, tmp_path, environment=private) as server:
        tab = open_tab(server.url)
        moves = click_moves(tab.page.locator(BOARD).first, 3)
        expect(tab.page.get_by_text(f"Step 3 after {', '.join(moves)}.")).to_be_visible()
        click_moves(tab.page.locator(EXPLORER), 2)
        # A game shows itself here too, and its bot answers.
        against_bot = tab.page.locator(BOARD).nth(1)
        click_moves(against_bot, 4)
        assert int(against_bot.get_attribute("data-step")) > 4
        assert tab.errors == []
