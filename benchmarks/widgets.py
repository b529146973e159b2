"""The widgets in real JupyterLab, each figure beside its peer in the same run.

uv run python benchmarks/widgets.py
"""

import sys
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from harness import Notebook, chromium, jupyter_server

ROUNDS = 60  # Kommt rein! for two ends soon after

ECHO = '''
import anywidget, traitlets
import kokowidgets as kw

class Echo(anywidget.AnyWidget):
    step = traitlets.Int(0).tag(sync=True)
    _esm = """export default { render({ model, el }) {
        el.innerHTML = '<div data-echo data-step="0"><button data-move>0</button></div>';
        el.querySelector("button").onclick = () => model.send({});
        model.on("change:step", () => {
            el.querySelector("button").textContent = el.firstChild.dataset.step = model.get("step");
        });
    } }"""

echo = Echo()
echo.on_msg(lambda *_: setattr(echo, "step", echo.step + 1))
display(echo)
'''

# From the event to the moment after the frame that shows the new step.
TO_PAINT = """async (root, step) => {
    await new Promise(resolve => setTimeout(resolve, 150 + Math.random() * 300));
    const changed = new Promise(resolve => {
        const observer = new MutationObserver(() => { observer.disconnect(); resolve(); });
        observer.observe(root, {attributeFilter: ["data-step"]});
    });
    const moves = root.querySelectorAll("[data-move]");
    const start = performance.now();
    if (step === null) {
        const move = moves[root.dataset.step * 7 % moves.length];
        move.dispatchEvent(new MouseEvent("click", {bubbles: true}));
    } else {
        const slider = root.querySelector("[data-slide]");
        slider.value = step;
        slider.dispatchEvent(new Event("input", {bubbles: true}));
    }
    await changed;
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}"""

LOOP = """
import time
def loop(game):
    start = time.perf_counter()
    for _ in range(5000):
        game.play("flip a1")
        game.play("flip b1")
    return time.perf_counter() - start
game = kw.Kokonana(seed=7)
display(game)
"""


def side_by_side(first, second):
    """Median milliseconds of two measurements that take turns."""
    times = [(first(number), second(number)) for number in range(ROUNDS)]
    return tuple(median(column) for column in zip(*times, strict=True))


def report(what, ours, peer, against, limit):
    print(f"{what}: {ours:.1f} ms, {ours / peer:.2f} × {against} ({peer:.1f} ms; limit {limit} ×)")


def click_to_paint(notebook, name):
    echo, board = (notebook.page.locator(s) for s in ("[data-echo]", "[data-kokowidgets]"))
    times = side_by_side(lambda _: board.evaluate(TO_PAINT), lambda _: echo.evaluate(TO_PAINT))
    report(f"Click to paint, {name}", *times, "an echo", 1.5)


def jump_to_paint(notebook):
    long, short = (notebook.page.locator("[data-kokowidgets]").nth(n) for n in range(2))
    times = side_by_side(
        lambda n: long.evaluate(TO_PAINT, n * 1237 % 5000),
        lambda n: short.evaluate(TO_PAINT, n * 1237 % 500),
    )
    report("A jump in 5,000 moves", *times, "one in 500", 2)


def long_loop(notebook):
    notebook.page.locator("[data-kokowidgets]").wait_for()
    pair = "[loop(game) * 1000, loop(kw.Kokonana(seed=7)) * 1000]"
    times = zip(*(notebook.evaluate(pair) for _ in range(7)), strict=True)
    report("10,000 moves with a board", *map(median, times), "none", 3)


def main():
    explorers = (
        "for turns in (2500, 250):\n    game = kw.Kokonana(seed=7)\n"
        "    game.play(*['flip a1', 'flip b1'] * turns)\n    display(kw.Explorer(game))"
    )
    runs = [
        ("display(kw.Kokonana(4, seed=7))", lambda n: click_to_paint(n, "Kokonana")),
        ("display(kw.KommtRein(2, seed=7))", lambda n: click_to_paint(n, "Kommt rein! for 2")),
        ("display(kw.KommtRein(4, seed=7))", lambda n: click_to_paint(n, "Kommt rein! for 4")),
        (explorers, jump_to_paint),
        (LOOP, long_loop),
    ]
    with chromium() as browser, jupyter_server() as server:
        for cell, measure in runs:
            # The code is folded away, so that all that is measured is on the screen.
            with Notebook(browser, server, [ECHO + cell]) as notebook:
                notebook.run_all()
                notebook.command("notebook:hide-all-cell-code")
                if cell is explorers:
                    notebook.set_viewport(1366, 1500)
                measure(notebook)


if __name__ == "__main__":
    main()
