"""The harness as pytest fixtures. Whatever uses the browser gets the marker `browser`."""

from contextlib import ExitStack

import pytest

from . import NoChromium, Notebook, Tab, chromium, jupyter_server
from .needs import missing


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)


# Playwright keeps an event loop running in this thread, which other modules' tests must not meet.
@pytest.fixture(scope="module")
def browser():
    with ExitStack() as stack:
        try:
            yield stack.enter_context(chromium())
        except NoChromium as error:
            missing(str(error))


@pytest.fixture(scope="session")
def lab():
    with jupyter_server() as server:
        yield server


@pytest.fixture
def watch():
    """`watch(tab)` closes the tab after the test, and fails it if the tab tried to go outside."""
    tabs = []

    def watch(tab):
        tabs.append(tab)
        return tab

    yield watch
    for tab in tabs:
        tab.close()
    assert [url for tab in tabs for url in tab.outside_requests] == []


@pytest.fixture
def open_tab(browser, watch):
    """`open_tab(url, **options)` gives a `Tab` at that address."""

    def open_tab(url, **options):
        tab = watch(Tab(browser, **options))
        tab.page.goto(url)
        return tab

    return open_tab


@pytest.fixture
def open_notebook(browser, watch, request):
    """`open_notebook(*cells, run=True, **options)` gives a `Notebook` in the shared JupyterLab."""

    def open_notebook(*cells, run=True, **options):
        notebook = watch(Notebook(browser, request.getfixturevalue("lab"), cells, **options))
        if run:
            notebook.run_all()
        return notebook

    return open_notebook
