"""binder/, as far as it can be checked without Docker: the recipe, and then its steps."""

import os
import re
import sys

import pytest

from harness import Notebook, free_port, running
from harness.boards import play_first_notebook
from kokowidgets.course.copies import first_notebook

pytestmark = pytest.mark.slow
BROUGHT = ("jupyterlab", "jupyter_server", "jupyterlab_widgets", "ipykernel", "ipywidgets")


def test_binders_steps_give_a_lab_that_opens_on_the_first_notebook(
    browser, watch, clone, install, run, uv, tmp_path
):
    tool = tmp_path / "repo2docker"
    run(uv, "venv", "--python", sys.executable, tool)
    run(uv, "pip", "install", "--python", tool, "jupyter-repo2docker")
    user = ["--user-id", 1000, "--user-name", "jovyan"]
    recipe = run(tool / "bin/jupyter-repo2docker", "--no-build", *user, clone)
    steps = [" src/ ", 'pip install --no-cache-dir -r "binder/', "RUN ./binder/postBuild"]
    assert sorted(steps, key=recipe.index) == steps
    python = (clone / "binder/runtime.txt").read_text().strip().removeprefix("python-")
    assert f"py-2d{python.replace('.', '-2e')}-2dlinux" in recipe  # the lock file's escaped name

    (lock,) = tool.rglob(f"environment.py-{python}-linux-64.lock")
    versions = {name: re.search(rf"/{name}-([\d.]+)-", lock.read_text())[1] for name in BROUGHT}
    install(*(f"{name}=={version}" for name, version in versions.items()))
    scripts = install("-r", "binder/requirements.txt", cwd=clone)
    image = {
        "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}",
        "JUPYTERLAB_WORKSPACES_DIR": str(tmp_path / "workspaces"),
    }
    run(clone / "binder/postBuild", cwd=clone, env={**os.environ, **image})

    port = free_port()
    command = [scripts / "jupyter-lab", "--no-browser", "--ip=127.0.0.1", f"--port={port}"]
    command += ["--allow-root", "--expose-app-in-browser"]
    with running(command, port, clone, token="binder", environment=image) as server:
        notebook = watch(Notebook(browser, server, name=first_notebook(), address="/lab"))
        assert notebook.page.evaluate("jupyterapp.shell.currentWidget.title.label") == notebook.name
        assert len(play_first_notebook(notebook)) == 2
        # Our bounds must not have replaced what the image brings.
        notebook.execute("from importlib.metadata import version")
        assert notebook.evaluate(f"{{name: version(name) for name in {BROUGHT}}}") == versions
