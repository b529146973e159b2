"""What classes do to a board."""

import pytest
from playwright.sync_api import expect

from harness.boards import BOARD, click_moves

pytestmark = pytest.mark.slow
GAME = "import kokowidgets as kw\ngame = kw.Kokonana(seed=7)\ngame"


@pytest.mark.parametrize("mishap", ["restart", "shut_down_kernel", "crash"])
def test_a_board_says_when_its_kernel_is_gone(open_notebook, mishap):
    notebook = open_notebook(GAME)
    board = notebook.page.locator(BOARD)
    click_moves(board, 1)
    if mishap == "crash":
        notebook.add_cell("import os; os._exit(1)", wait=False)
        notebook.page.locator(".jp-Dialog").get_by_role("button").first.click()
    else:
        getattr(notebook, mishap)()
    board.locator("[data-move]").first.click()
    expect(board).to_have_attribute("data-connection", "lost", timeout=15_000)
    expect(board.get_by_role("alert")).to_contain_text("Run the notebook's cells again")


def test_a_busy_kernel_is_waited_for(open_notebook, tmp_path):
    notebook = open_notebook(GAME)
    board, flag = notebook.page.locator(BOARD), tmp_path / "go on"
    click_moves(board, 1)
    # Newer kernels answer widgets while a cell runs, unless the cell is playing on this game.
    notebook.add_cell(
        "import os, time\nwith game._match.lock:\n    print('busy', flush=True)\n"
        f"    while not os.path.exists({str(flag)!r}): time.sleep(0.1)",
        wait=False,
    )
    expect(notebook.cell(1).locator(".jp-OutputArea")).to_contain_text("busy")
    board.locator('[data-move="flip b1"]').click()
    expect(board.get_by_role("alert")).to_contain_text("Python is busy")
    notebook.page.wait_for_timeout(11_000)  # longer than a dead kernel is given
    assert board.get_attribute("data-connection") == "waiting"
    flag.touch()
    expect(board).to_have_attribute("data-step", "2")
    expect(board).to_have_attribute("data-connection", "live")


def test_a_reloaded_page_comes_back_at_the_right_step(open_notebook):
    notebook = open_notebook(GAME)
    board = notebook.page.locator(BOARD)
    click_moves(board, 3)
    notebook.reload()
    expect(board).to_have_attribute("data-step", "3")
    click_moves(board, 1)
    assert notebook.evaluate("game.step") == 4


def test_a_long_loop_ends_on_the_right_step_and_its_prints_arrive(open_notebook):
    notebook = open_notebook(GAME)
    board = notebook.page.locator(BOARD)
    board.wait_for()
    cell = notebook.add_cell(
        "for turn in range(5000):\n    game.play('flip a1')\n    game.play('flip b1')\n"
        "    if turn % 1000 == 0: print('turn', turn)"
    )
    expect(board).to_have_attribute("data-step", "10000")
    assert "".join(output["text"] for output in notebook.outputs(cell)).count("turn") == 5


@pytest.mark.parametrize("times", [25, pytest.param(200, marks=pytest.mark.exhaustive)])
def test_a_cell_that_is_run_many_times_leaves_nothing_behind(open_notebook, times):
    notebook = open_notebook(
        "import kokowidgets as kw\nbot = kw.kommt_rein.bots.random_bot\n"
        "game = kw.KommtRein(['Ada', bot], seed=1)",
        "kw.Board(game, pace=0)",
        reduced_motion="reduce",
    )
    for _ in range(times):
        notebook.run_cell(1)
    board = notebook.page.locator(BOARD)
    click_moves(board, 1)
    expect(board).to_have_attribute("data-step", "2")
    assert notebook.evaluate("game.step") == 2
    assert notebook.evaluate("len(game._match.subscribers)") <= 4


def test_bots_stop_when_their_board_is_gone(open_notebook):
    notebook = open_notebook(
        "import kokowidgets as kw\nbot = kw.kokonana.bots.random_bot\n"
        "game = kw.Kokonana([bot, bot], seed=1)\nkw.Board(game, pace=0.05)"
    )
    expect(notebook.page.locator(BOARD)).not_to_have_attribute("data-step", "0")
    notebook.command("notebook:clear-all-cell-outputs")
    while notebook.evaluate("len(game._match.subscribers)"):
        notebook.page.wait_for_timeout(100)
    step = notebook.evaluate("game.step")
    notebook.page.wait_for_timeout(1_000)
    assert notebook.evaluate("game.step") == step


def test_twenty_games_on_one_page_keep_apart(open_notebook):
    notebook = open_notebook(
        "import kokowidgets as kw\n"
        "games = [(kw.Kokonana, kw.KommtRein)[n % 2](seed=n) for n in range(20)]\ndisplay(*games)"
    )
    boards = notebook.page.locator(BOARD)
    expect(boards).to_have_count(20)
    click_moves(boards.nth(3), 2)
    click_moves(boards.nth(16), 1)
    steps = [{3: 2, 16: 1}.get(number, 0) for number in range(20)]
    assert notebook.evaluate("[game.step for game in games]") == steps
    assert boards.evaluate_all("all => all.map(board => Number(board.dataset.step))") == steps
    assert boards.locator("[id]").count() == 0


def test_a_saved_notebook_grows_by_little_for_each_board(open_notebook):
    notebook = open_notebook(
        "import kokowidgets as kw\ngames = []\nfor make in (kw.Kokonana, kw.KommtRein):\n"
        "    games.append(make([make.ladder()['random_bot']] * 4, seed=1))\n    games[-1].run()",
    )
    size = notebook.save().stat().st_size
    for shown in ("games[0]", "kw.Explorer(games[1])"):
        notebook.cell(notebook.add_cell(shown)).locator("[data-kokowidgets]").wait_for()
        before, size = size, notebook.save().stat().st_size
        assert 5_000 < size - before <= 60_000
