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


@pytest.fixture(scope="module")
def idle_labs(browser):
    """Tabs that earlier tests have left, by their options. JupyterLab takes long to load."""
    return {}


@pytest.fixture
def open_notebook(browser, idle_labs, request):
    """`open_notebook(*cells, run=True, **options)` gives a `Notebook` with a kernel of its own.

    Like `watch`, it fails the test if the tab tried to go outside.
    """
    in_use, failures = [], request.session.testsfailed

    def open_notebook(
        *cells,
        run=True,
        name=None,
        theme="light",
        viewport=(1366, 768),
        reduced_motion="no-preference",
        **options,
    ):
        if notebook := idle_labs.pop(repr(options), None):
            notebook.set_viewport(*viewport)
            notebook.set_theme(theme)
            notebook.switch_to(cells, name=name)
        else:
            lab, looks = request.getfixturevalue("lab"), {"theme": theme, "viewport": viewport}
            notebook = Notebook(browser, lab, cells, name=name, **looks, **options)
        in_use.append((repr(options), notebook))
        notebook.page.emulate_media(color_scheme=theme, reduced_motion=reduced_motion)
        if run:
            notebook.run_all()
        return notebook

    yield open_notebook
    outside = [url for _, notebook in in_use for url in notebook.outside_requests]
    for options, notebook in in_use:
        if outside or request.session.testsfailed > failures or options in idle_labs:
            notebook.close()
        else:
            notebook.put_away()
            idle_labs[options] = notebook
    assert outside == []
