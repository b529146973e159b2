import pytest

from kokowidgets.course.exercises import attempt


@pytest.fixture(autouse=True)
def patient_checks(monkeypatch):
    """A check gives up looking for the best hint sooner on a slow machine. Tests must not."""
    monkeypatch.setattr(attempt, "PATIENCE", 60)
