"""`kokowidgets start`, after each way of getting the project."""

import dataclasses
import re
import sys
import time
from urllib.error import HTTPError
from zipfile import ZipFile

import pytest

from harness import PATIENCE, Notebook, free_port, running
from harness.boards import play_first_notebook
from kokowidgets.cli.commands import WORKING_FOLDER
from kokowidgets.course.copies import course_files, first_notebook


@pytest.fixture
def start_and_play(browser, watch):
    """Start, follow the link that Jupyter prints, and play. Gives the package's path."""

    def start_and_play(command, folder):
        port = free_port()
        flags = ["--no-browser", "--ip", "127.0.0.1", "--port", port, "--expose-app-in-browser"]
        with running([*command, "start", *flags], port, folder) as server:
            with pytest.raises(HTTPError, match="403"):
                server.request("/api/contents")
            deadline = time.monotonic() + PATIENCE
            while not (link := re.search(rf":{port}(/\S+)\?token=(\w+)", server.log.read_text())):
                assert time.monotonic() < deadline, server.log.read_text()
                time.sleep(0.1)
            server = dataclasses.replace(server, token=link[2])
            notebook = watch(Notebook(browser, server, name=first_notebook(), address=link[1]))
            assert first_notebook() in notebook.page.url
            assert len(play_first_notebook(notebook)) == 2
            assert all((folder / WORKING_FOLDER / file).is_file() for file in course_files())
            assert not (folder / WORKING_FOLDER / "solutions").exists()
            return notebook.evaluate("__import__('kokowidgets').__file__")

    return start_and_play


def test_start_opens_the_first_notebook_behind_a_token(start_and_play, tmp_path):
    start_and_play([sys.executable, "-m", "kokowidgets"], tmp_path)


@pytest.mark.slow
def test_the_readmes_command_in_a_fresh_clone(start_and_play, clone, uv, run, monkeypatch):
    monkeypatch.delenv("UV_PROJECT_ENVIRONMENT", raising=False)
    monkeypatch.setenv("UV_PYTHON", sys.executable)
    assert start_and_play([uv, "run", "kokowidgets"], clone).startswith(str(clone))
    assert run("git", "status", "--porcelain", cwd=clone) == ""


@pytest.mark.slow
def test_a_wheel_built_from_the_source_archive(start_and_play, clone, install, uv, run, tmp_path):
    run(uv, "build", "--python", sys.executable, cwd=clone)
    (wheel,) = clone.glob("dist/*.whl")
    with ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    assert set(run("git", "ls-files", "kokowidgets", cwd=clone).splitlines()) <= shipped
    sources = run("git", "ls-files", cwd=clone / "examples").splitlines()
    assert {f"kokowidgets/course/lessons/{file}" for file in sources} <= shipped
    assert "site-packages" in start_and_play([install(wheel) / "kokowidgets"], tmp_path)


@pytest.mark.slow
def test_a_git_url(start_and_play, clone, install, tmp_path):
    scripts = install(f"git+{clone.as_uri()}")
    assert "site-packages" in start_and_play([scripts / "kokowidgets"], tmp_path)
