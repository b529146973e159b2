import pytest
from playwright.sync_api import expect

from harness import Notebook, jupyter_server
from harness.boards import BOARD, EXPLORER, click_moves

pytestmark = [pytest.mark.slow, pytest.mark.every_version]


def test_clicks_and_scripts_share_a_game_in_notebook_7(browser, needs_host):
    needs_host("notebook")
    cells = ["import kokowidgets as kw\ngame = kw.Kokonana(seed=7)\ngame"]
    with (
        jupyter_server("notebook") as server,
        Notebook(browser, server, cells, name="a.ipynb", address="/notebooks/a.ipynb") as notebook,
    ):
        notebook.errors.clear()  # Notebook 7.7 raises one of its own while it starts
        notebook.run_all()
        board = notebook.page.locator(BOARD)
        moves = click_moves(board, 3)
        assert notebook.evaluate("game.history") == moves
        notebook.add_cell("game.play(game.legal_moves[0])\nkw.Explorer(game)")
        expect(board).to_have_attribute("data-step", "4")
        expect(notebook.page.locator(EXPLORER)).to_have_attribute("data-step", "4")
        assert (notebook.errors, notebook.outside_requests) == ([], [])
