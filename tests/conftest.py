import os
import signal
import sys
from pathlib import Path

import pytest

# Many containers forbid bytecode caches. Each kernel and worker would then compile all it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

pytest_plugins = ["harness.fixtures"]


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_configure():
    # A shell's background jobs ignore Ctrl+C, and would hand that on to what we interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers(config):
    """Single files run without workers, which take seconds to start and hide `print`."""
    return None if any(Path(path).is_dir() for path in config.args) else 0


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip(reason="slow: run with --slow"))
