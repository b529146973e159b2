import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from harness.needs import missing

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def run():
    """`run(*command, cwd=None)` gives the command's output, and shows it if the command fails."""

    def run(*command, **options):
        done = subprocess.run(
            [str(part) for part in command], capture_output=True, text=True, **options
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def uv():
    return os.environ.get("UV") or shutil.which("uv") or missing("Needs uv: `pip install uv`.")


@pytest.fixture(scope="session")
def needs_host():
    def needs_host(module):
        if not find_spec(module):
            missing(f"Needs {module}: `uv run --group hosts pytest`.")

    return needs_host


@pytest.fixture
def clone(tmp_path, run):
    """A git repository of the project as it is now, uncommitted work included."""
    clone = tmp_path / "clone"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=PROJECT)
    for name in listed.split("\0"):
        if (PROJECT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, clone / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run("git", *step, cwd=clone)
    return clone


@pytest.fixture
def install(tmp_path, run, uv):
    """`install(*requirements)` fills an environment that began empty, and gives its scripts."""
    environment = tmp_path / "environment"
    run(uv, "venv", "--python", sys.executable, environment)

    def install(*requirements, **options):
        run(uv, "pip", "install", "--python", environment, *requirements, **options)
        return environment / ("Scripts" if os.name == "nt" else "bin")

    return install
