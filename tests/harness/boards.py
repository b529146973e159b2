"""Playing on a board that may be of any game, in any host."""

from playwright.sync_api import expect

BOARD = '[data-kokowidgets="board"]'
EXPLORER = '[data-kokowidgets="explorer"]'
REPLAY = '[data-kokowidgets="replay"]'
WATCHED = """watched = kw.Kokonana(seed=7)
with kw.watch(watched):
    watched.play("flip a1")
    watched.play("flip c3")"""


def step_through(replay):
    """Go to both ends of the replay that `WATCHED` shows."""
    for button, step in [("last", "2"), ("first", "0")]:
        replay.locator(f'[data-action="{button}"]').click()
        expect(replay).to_have_attribute("data-step", step)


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


# Runs in the kernel: what a good player would do now.
ADVICE = "game.ladder()['expert'](game.view(game.current_seat))"


def reach(board, move):
    """The element that offers a move, after the click that arms it if it needs one."""
    target = board.locator(f'[data-move="{move}"]')
    if not target.count():
        arms = "talisman" if move.startswith(("boost", "peek")) else "chip"
        return board.locator(f'[data-action="{arms}"]'), target
    return None, target


def play_to_the_end(notebook, board, press):
    """Follow the expert's advice with `press(element)`, until the kernel's `game` is over."""
    while move := notebook.evaluate(f"not game.is_over and {ADVICE}"):
        step = int(board.get_attribute("data-step"))
        for element in filter(None, reach(board, move)):
            element.wait_for()
            press(element)
        expect(board).to_have_attribute("data-step", str(step + 1))
