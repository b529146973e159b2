"""A board among other widgets, other outputs and the notebook's own keys."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.boards import BOARD, EXPLORER, click_moves

pytestmark = pytest.mark.slow

START = "import ipywidgets as w, kokowidgets as kw\ngame = kw.Kokonana(seed=7)\n"


def size(locator):
    return locator.evaluate("node => [node.offsetWidth, node.offsetHeight]")


def test_a_board_sits_in_boxes_and_outputs(open_notebook):
    notebook = open_notebook(
        START + "w.HBox([kw.Board(game), w.Button(description='Beside')])",
        "w.HBox([kw.Board(game), kw.Board(game)])",
        "board = kw.Board(game, layout={'width': '700px', 'height': '380px'})\nw.VBox([board])",
        "out = w.Output()\nout.append_display_data(kw.Board(game))\nout",
        "handle = display('soon', display_id=True)",
        "handle.update(kw.Board(game))",
        viewport=(1366, 3600),
    )
    page, boards = notebook.page, notebook.page.locator(BOARD)
    expect(boards).to_have_count(6)
    assert size(boards.nth(0))[0] > 700
    assert size(page.get_by_role("button", name="Beside"))[0] > 140
    assert size(boards.nth(1))[0] == pytest.approx(size(boards.nth(2))[0], abs=2)
    assert 400 < size(boards.nth(1))[0] < 683
    for height in (380, 300):
        notebook.execute(f"board.layout.height = '{height}px'")
        fits = f"node => node.offsetWidth === 700 && Math.abs({height - 2} - node.offsetHeight) < 3"
        page.wait_for_function(fits, arg=boards.nth(3).element_handle())
    assert [len(notebook.outputs(cell)) for cell in (3, 4, 5)] == [1, 1, 0]
    for cell in (3, 4):
        click_moves(notebook.cell(cell).locator(BOARD), 1)
    assert notebook.evaluate("game.step") == 2


def test_a_cell_that_shows_and_plays_paints_each_step_and_the_notebook_keeps_its_keys(
    open_notebook, tmp_path
):
    notebook = open_notebook(
        START + f"import pathlib, time\nflags = pathlib.Path({str(tmp_path)!r})",
        "display(game)\nfor place in ('a1', 'b1', 'c1'):\n    game.play('flip ' + place)\n"
        "    while flags and not (flags / place).exists(): time.sleep(0.05)\nflags = None",
        "'last'",
        run=False,
    )
    page, board = notebook.page, notebook.page.locator(BOARD)
    notebook.run_cell(0)
    notebook.run_cell(1, wait=False)
    for step, place in enumerate(["a1", "b1", "c1"], 1):
        expect(board).to_have_attribute("data-step", str(step))
        (tmp_path / place).touch()
    notebook.wait_for_kernel()

    board.locator('[data-action="undo"]').click()
    expect(board).to_have_attribute("data-step", "2")
    with page.expect_response(
        lambda response: response.request.method == "PUT" and ".ipynb" in response.url
    ):
        page.keyboard.press("Control+s")
    assert json.loads(notebook.path.read_text("utf-8"))["cells"][1]["outputs"]
    page.keyboard.press("Shift+Enter")
    expect(board).to_have_attribute("data-step", "5")
    expect(notebook.cell(2)).to_have_class(re.compile("jp-mod-active"))

    # iOS reports each half of a double tap as a first click.
    tile = board.locator("[data-move]").first
    tile.evaluate(
        """async tile => {
            const root = tile.closest("[data-step]");
            const tap = () => new MouseEvent("click", {bubbles: true, detail: 1});
            const [first, second] = [tap(), tap()];
            const finger = {bubbles: true, pointerType: "touch"};
            tile.dispatchEvent(new PointerEvent("pointerdown", finger));
            tile.dispatchEvent(first);
            while (root.dataset.step === "5") await new Promise(resolve => setTimeout(resolve, 10));
            tile.dispatchEvent(second);
        }"""
    )
    board.locator('[data-action="language"]').click()
    expect(board).to_have_attribute("lang", "de")
    assert notebook.evaluate("game.step") == 6


def test_a_widget_that_loads_slowly_still_hears_python(open_notebook):
    notebook = open_notebook(
        START + "from kokowidgets.widgets import assets\nscript = assets.script()\n"
        "assets.script = lambda: 'await new Promise(go => setTimeout(go, 3000));' + script\n"
        "kw.Explorer(game)",
        "game.play('flip a1')",
    )
    explorer = notebook.page.locator(EXPLORER)
    expect(explorer).to_have_attribute("data-step", "1")
    click_moves(explorer, 2)
    expect(explorer).to_have_attribute("data-connection", "live")
