"""Firefox, and WebKit, which draws every page on an iPad."""

import pytest

from harness.boards import ADVICE, BOARD, EXPLORER, REPLAY, WATCHED

pytestmark = [pytest.mark.slow, pytest.mark.other_browsers]
START = "import kokowidgets as kw\n"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def notebook(request, lab, needs_host, tmp_path_factory):
    needs_host("selenium")
    from harness import webdriver

    with getattr(webdriver, request.param)(tmp_path_factory.mktemp("home")) as driver:
        yield webdriver.DrivenNotebook(driver, lab)


def play_well(notebook, root, moves):
    """Click the expert's advice, and see each move arrive."""
    for _ in range(moves):
        step, move = notebook.evaluate(f"[game.step, not game.is_over and {ADVICE}]")
        if not move:
            return
        notebook.find(f'{root}[data-step="{step}"]')
        target = f'{root} [data-move="{move}"]'
        if not notebook.has(target):
            notebook.click(f'{root} [data-action="talisman"]')
        notebook.click(target)
        notebook.find(f'{root}[data-step="{step + 1}"]')
        assert notebook.evaluate(f"game.history[{step}]") == move


@pytest.mark.parametrize("make", ["Kokonana", "KommtRein"])
def test_a_game_is_opened_and_won_by_clicks(notebook, make):
    notebook.show(f"{START}game = kw.{make}(['Ada', 'Jörg'], seed=3)\ngame")
    play_well(notebook, BOARD, 6)
    notebook.screenshot(f"{make}-opening")
    notebook.evaluate(f"[game.play({ADVICE}) and 0 for _ in iter(lambda: game.is_over, True)]")
    notebook.evaluate("game.goto(game.step - 4) and 0")
    play_well(notebook, BOARD, 50)
    status = notebook.find(f'{BOARD} [role="status"]').text
    assert notebook.evaluate("game.winners[0]") in status
    notebook.screenshot(f"{make}-end")
    assert notebook.errors == []


def test_the_explorer(notebook):
    notebook.show(f"{START}game = kw.Kokonana(seed=7)\nkw.Explorer(game)")
    play_well(notebook, EXPLORER, 2)
    notebook.click(f"{EXPLORER} [data-rule] button")
    assert "def " in notebook.find(f"{EXPLORER} [data-rule] pre").text
    notebook.screenshot("explorer")
    notebook.find(f'{EXPLORER} input[type="range"]').send_keys("\ue012")  # the left arrow
    notebook.find(f'{EXPLORER}[data-step="1"]')
    assert notebook.evaluate("game.step") == 1
    assert notebook.errors == []


def test_a_replay(notebook):
    notebook.show(START + WATCHED)
    notebook.click(f'{REPLAY} [data-action="last"]')
    notebook.find(f'{REPLAY}[data-step="2"]')
    assert "flip c3" in notebook.find(f"{REPLAY} [data-line]").text
    notebook.screenshot("replay")
    notebook.click(f'{REPLAY} [data-action="first"]')
    notebook.find(f'{REPLAY}[data-step="0"]')
    assert notebook.errors == []
