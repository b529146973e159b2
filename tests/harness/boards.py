"""Playing on a board that may be of any game, in any host."""

from playwright.sync_api import expect

BOARD = '[data-kokowidgets="board"]'
EXPLORER = '[data-kokowidgets="explorer"]'


def click_moves(board, count):
    """Make `count` moves by clicking whatever is offered first, and return them."""
    moves = []
    for _ in range(count):
        target = board.locator("[data-move]").filter(visible=True).first
        target.wait_for()
        step = board.get_attribute("data-step")
        moves.append(target.get_attribute("data-move"))
        target.click()
        expect(board).not_to_have_attribute("data-step", step)
    return moves


def play_first_notebook(notebook):
    """Run the open notebook down to its first board, and click two moves on it."""
    for index in range(notebook.cell_count()):
        notebook.run_cell(index)
        if any(
            "widget-view" in kind for o in notebook.outputs(index) for kind in o.get("data", ())
        ):
            notebook.show_cell(index)
            return click_moves(notebook.cell(index).locator(BOARD), 2)
    raise AssertionError(f"{notebook.name} shows no board")
