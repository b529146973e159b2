import sys
from types import ModuleType

import pytest


@pytest.fixture
def variables(monkeypatch):
    """The variables of an empty notebook."""
    monkeypatch.setitem(sys.modules, "__main__", main := ModuleType("__main__"))
    return vars(main)
