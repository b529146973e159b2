"""Real notebook servers and a real Chromium, for tests, benchmarks and screenshots.

In a test, ask for the fixture `open_notebook`:

    def test_a_click_reaches_python(open_notebook):
        notebook = open_notebook("import kokowidgets as kw", "game = kw.Kokonana(seed=7); game")
        notebook.page.click('[data-move="flip a1"]')
        notebook.page.wait_for_selector('[data-step="1"]')
        assert notebook.evaluate("game.history") == ["flip a1"]

In a script, with `tests` on `sys.path`:

    with chromium() as browser, jupyter_server() as server:
        with Notebook(browser, server, ["1 + 1"], theme="dark") as notebook:
            notebook.run_all()
            notebook.page.screenshot(path="dark.png")
"""

from .browser import PATIENCE, NoChromium, Tab, chromium
from .notebook import KernelError, Notebook, write_notebook
from .servers import Server, free_port, jupyter_server, nginx, running

__all__ = [
    "PATIENCE",
    "KernelError",
    "NoChromium",
    "Notebook",
    "Server",
    "Tab",
    "chromium",
    "free_port",
    "jupyter_server",
    "nginx",
    "running",
    "write_notebook",
]
