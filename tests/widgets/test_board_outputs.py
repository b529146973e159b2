"""What a board leaves in a notebook, and what exports make of that."""

import subprocess
import sys

import nbformat
import pytest
from nbconvert import MarkdownExporter

import kokowidgets as kw
from harness.page import Page

VIEW = "application/vnd.jupyter.widget-view+json"

# In a process of its own, since IPython's shell takes over the one that it starts in.
PROGRAM = """
import anywidget._util, ipywidgets, nbformat, kokowidgets as kw
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

shell, outputs = InteractiveShell.instance(), []
anywidget._util.get_repr_metadata = lambda: {"host": "needs this"}
shell.display_pub.publish = lambda data, metadata=None, **_: outputs.append(
    nbformat.v4.new_output("display_data", data, metadata=metadata or {})
)
shell.user_ns.update(game=kw.Kokonana(seed=7), out=ipywidgets.Output(), display=display)
cells = []
plain = ["game", "display(game)"]
for code in [*plain, "display(game, display_id='d');", "out.append_display_data(game)"]:
    shell.run_cell(code).raise_error()
    cells.append(nbformat.v4.new_code_cell(code, outputs=outputs[:]))
    outputs.clear()
appended = [nbformat.from_dict(output) for output in shell.user_ns["out"].outputs]
cells.append(nbformat.v4.new_code_cell(outputs=appended))
nbformat.write(nbformat.v4.new_notebook(cells=cells), "shown.ipynb")
"""


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    subprocess.run([sys.executable, "-c", PROGRAM], cwd=folder, check=True)
    return nbformat.read(folder / "shown.ipynb", 4)


def test_only_a_plain_output_has_its_picture_apart(notebook):
    kinds = [[(VIEW in o.data, "text/html" in o.data) for o in c.outputs] for c in notebook.cells]
    apart, together = [(False, True), (True, False)], [(True, True)]
    assert kinds == [apart, apart, together, [], together]


def test_the_hosts_metadata_is_passed_on(notebook):
    shown = [o for cell in notebook.cells for o in cell.outputs if VIEW in o.data]
    assert [output.metadata for output in shown] == [{"host": "needs this"}] * 4


def test_a_markdown_export_has_each_picture(notebook):
    text, _ = MarkdownExporter().from_notebook_node(notebook)
    assert text.count('<img src="data:image/svg+xml') == 4
    assert ".koko-still {" not in text


def test_a_page_that_is_still_loading_gets_whole_frames():
    game = kw.Kokonana(seed=7)
    page = Page(board := kw.Board(game))
    board._repr_mimebundle_()
    game.play("flip a1")
    assert page.received[-1]["state"]["_frame"]["step"] == 1
    assert page.frame["step"] == 1  # the page has now said hello
    game.play("flip b1")
    assert page.received[-2]["content"]["changes"]["step"] == 2
