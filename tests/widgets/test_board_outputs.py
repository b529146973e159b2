"""What a board leaves in a notebook, and what exports make of that."""

import subprocess
import sys
import zlib

import nbformat
import pytest
from nbconvert import LatexExporter, MarkdownExporter

import kokowidgets as kw
from harness.page import Page
from kokowidgets.drawing.outlines import outline_of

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


def test_a_latex_export_has_the_picture_of_each_plain_output(notebook):
    text, resources = LatexExporter().from_notebook_node(notebook)
    assert text.count("\\adjustimage{") == len(resources["outputs"]) == 2
    for pdf in resources["outputs"].values():
        page = zlib.decompress(pdf.partition(b"stream\n")[2].rpartition(b"\nendstream")[0])
        assert b"(Sandbank)Tj" in page
        assert pdf[int(pdf.split()[-2]) :].startswith(b"xref")


@pytest.mark.parametrize(
    ("path", "operators"),
    [
        ("m1 2 3 4h-1V0z", "1 2 m 4 6 l 3 6 l 3 0 l h"),
        ("M0 0q3 3 6 0t6 0", "0 0 m 2 2 4 2 6 0 c 8 -2 10 -2 12 0 c"),
        ("M0 0c1 1 2 1 3 0s2-1 3 0", "0 0 m 1 1 2 1 3 0 c 4 -1 5 -1 6 0 c"),
        ("M10 0A10 10 0 0 1 0 10", "10 0 m 10 6 6 10 0 10 c"),
        ("M10 0A10 10 0 0 0 0 10", "10 0 m 4 0 0 4 0 10 c"),
    ],
)
def test_paths_become_lines_and_cubic_curves(path, operators):
    assert outline_of("path", {"d": path}) == operators


def test_a_page_that_is_still_loading_gets_whole_frames():
    game = kw.Kokonana(seed=7)
    page = Page(board := kw.Board(game))
    board._repr_mimebundle_()
    game.play("flip a1")
    assert page.received[-1]["state"]["_frame"]["step"] == 1
    assert page.frame["step"] == 1  # the page has now said hello
    game.play("flip b1")
    assert page.received[-2]["content"]["changes"]["step"] == 2
