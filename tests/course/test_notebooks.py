"""Every notebook runs from top to bottom, untouched and solved."""

import ast
import re
import runpy
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import kokowidgets as kw

ROOT = Path(__file__).parents[2]
COURSE = ROOT / "examples"
BUILT = dict(runpy.run_path(str(COURSE / "source" / "build.py"))["notebooks"]())
NAMES = sorted({path.name for path in BUILT})

# What the prose and the teacher's guide rely on a notebook to work out.
FIGURES = {
    "00-rules-kokonana.ipynb": ["jump b3       allowed", "1 is the purple lock with chance 1/5"],
    "03-drawing-chips.ipynb": ["= 9.96%", "which is 1/19", "Full game:   4.5", "Junior game: 3\n"],
    "04-first-bot.ipynb": ["greedy wins more often than dizzy", "It raised IndexError"],
    "06-fairness.ipynb": ["9/16"],
    "07-expected-values.ipynb": ["1.61 turns a pair", "the 100th pair: 1.6137"],
    "08-look-ahead.ipynb": ["misnamed.py did not play"],
    "09-own-game.ipynb": ["Treasure passed", "leaks: `view.treasure`", "detective wins more often"],
}


def code_of(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def test_the_notebooks_are_in_step_with_their_source():
    stored = [*COURSE.glob("*.ipynb"), *COURSE.glob("solutions/*.ipynb")]
    assert {path: path.read_text("utf-8") for path in stored} == BUILT, (
        "Edit examples/source/*.md, and run: python examples/source/build.py"
    )


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("folder", [".", "solutions"], ids=["untouched", "solved"])
def test_run_all(folder, name, tmp_path):
    here = shutil.copytree(COURSE, tmp_path / "course") / folder
    notebook = nbformat.read(here / name, 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": str(here)}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    texts = [output.get("text") or output.data.get("text/plain", "") for output in outputs]
    for figure in FIGURES.get(name, ()):
        assert figure in "".join(texts)

    checks = re.findall(r"(?m)^kw\.check\(", "\n".join(code_of(here / name)))
    verdicts = [re.match(r"Right!|Still open|Not yet", text) for text in texts]
    wanted = "Right!" if folder == "solutions" else "Still open"
    assert [verdict[0] for verdict in verdicts if verdict] == [wanted] * len(checks)


@pytest.mark.parametrize("name", NAMES)
def test_learners_get_no_answers_and_no_broken_links(name):
    text = "\n".join(cell.source for cell in nbformat.read(COURSE / name, 4).cells)
    assert not re.search(r"# answer|\*\*Answer|```", text)
    assert code_of(COURSE / name) != code_of(COURSE / "solutions" / name)
    assert set(re.findall(r"\]\((.*?)\)", text)) <= set(NAMES)


def test_each_exercise_is_set_once():
    code = "\n".join(cell for name in NAMES for cell in code_of(COURSE / name))
    assert sorted(re.findall(r'(?m)^kw\.check\("(\w+)"', code)) == sorted(kw.exercises)


def test_the_own_game_takes_under_100_lines_of_public_names():
    code = "\n".join(code_of(COURSE / "09-own-game.ipynb"))
    assert len(code.splitlines()) < 100
    assert set(re.findall(r"\bkw\.(\w+)", code)) <= set(kw.__all__)
    assert set(re.findall(r"\._\w+", code)) == {"._replace"}  # a NamedTuple's own
    imports = [n for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert list(map(ast.unparse, imports)) == [
        "from typing import NamedTuple",
        "import kokowidgets as kw",
    ]
