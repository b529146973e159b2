"""What `kokowidgets lite --notebooks` takes from a folder. test_lite.py builds the site."""

import os
from pathlib import Path

import nbformat
import pytest

from harness import write_notebook
from kokowidgets.cli import commands as cli
from kokowidgets.cli import own_notebooks
from kokowidgets.cli.own_notebooks import read_folder


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    write_notebook("mine/2.ipynb", ["name = 'Jörg'"])


def add(*names):
    for name in names:
        Path("mine", name).parent.mkdir(parents=True, exist_ok=True)
        write_notebook(Path("mine", name), ["1"])


def read(**options):
    return read_folder(Path("mine"), Path("mine/site"), **options)


def test_nothing_private_is_published_and_all_that_is_left_out_is_named():
    private = [".git/config", ".env", "Lösungen/2.ipynb", "venv/pyvenv.cfg", "site/index.html"]
    add(*private, ".ipynb_checkpoints/2.ipynb", "data/plan.txt")
    assert set(read().files) == {Path("2.ipynb"), Path("data/plan.txt")}
    assert set(read().left_out) == {Path("mine", Path(name).parts[0]) for name in private}
    assert Path("Lösungen/2.ipynb") in read(solutions=True).files


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_a_link_is_not_followed():
    Path("marks.txt").write_text("private")
    Path("mine/up").symlink_to("..")
    assert (list(read().files), list(read().left_out)) == ([Path("2.ipynb")], [Path("mine/up")])


def test_the_site_opens_on_the_notebook_that_a_person_would_call_the_first():
    add("10.IPYNB", "1/1.ipynb")
    assert read().notebooks == [Path("2.ipynb"), Path("10.ipynb"), Path("1/1.ipynb")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_from_another_editor_reads_as_a_clean_one(encoding):
    clean = read().files
    path = Path("mine/2.ipynb")
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert read().files == clean


def test_imports_that_the_site_lacks_are_found():
    add("helper.py")
    cells = [
        "%time 1\nimport numpy.linalg, random, helper\nfrom matplotlib import pyplot",
        "import kokowidgets as kw\ntext = '''\nimport nothing'''",
        "def gap(___ ___):",
        nbformat.v4.new_markdown_cell("import prose"),
    ]
    write_notebook("mine/3.ipynb", cells)
    assert read().lacking({"kokowidgets"}) == {Path("3.ipynb"): ["matplotlib", "numpy"]}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("site --notebooks gone", "no folder gone"),
        ("site --notebooks mine/2.ipynb", "no folder mine"),
        ("site --notebooks empty", "holds no notebook"),
        ("site --notebooks broken", "a.ipynb is no notebook"),
        ("site --notebooks large", "more than 3 files"),
        ("mine --notebooks mine", "would overwrite mine"),
        ("site --notebooks mine --language de", 'kw.set_language("de")'),
    ],
)
def test_a_folder_is_refused_before_anything_is_built(line, cause, monkeypatch):
    monkeypatch.setattr(own_notebooks, "MAX_FILES", 3)
    for name in ("empty/a.txt", "broken/a.ipynb", "large/a", "large/b", "large/c", "large/d"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("{")
    with pytest.raises(SystemExit) as stop:
        cli.main(["lite", *line.split()])
    assert cause in stop.value.code
    assert not Path("site").exists()
