"""What a test does when a program is not installed."""

import os
import shutil

import pytest


def missing(reason):
    """Skip for want of a tool, except in CI, where a skip would hide the test for ever."""
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def need_program(name, way_to_get_it):
    search_path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    return shutil.which(name, path=search_path) or missing(f"Needs {name}: `{way_to_get_it}`.")
