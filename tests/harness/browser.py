"""Chromium, and tabs that can reach nothing but this computer."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PATIENCE = 300  # seconds for any one wait: only a failing test waits that long
OUTSIDE = re.compile(r"^(https?|wss?)://(?!(127\.0\.0\.1|localhost|\[::1\])([:/]|$))")
# anywidget says so whenever a module takes 2 s to load, as on a busy machine. Our widgets recover.
IMPATIENCE = "[anywidget] Failed to initialize model"
COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


class NoChromium(RuntimeError):
    def __init__(self):
        super().__init__(
            "Browser tests need Chromium. Install it with your package manager "
            "(`apt-get install chromium`) or with `uv run playwright install chromium`, "
            "or set CHROMIUM to the path of a Chrome or Chromium."
        )


@contextmanager
def chromium():
    """A headless Chromium: $CHROMIUM, or one on the PATH, or Playwright's own."""
    with sync_playwright() as playwright:
        chosen = os.environ.get("CHROMIUM")
        candidates = [chosen] if chosen else [*COMMANDS, playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, candidates)), None)
        if path is None:
            raise NoChromium
        expect.set_options(timeout=PATIENCE * 1000)
        browser = playwright.chromium.launch(
            executable_path=Path(path),
            # The second lock on the door, for whatever a tab's routes can't see.
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
        )
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    """A page with a profile of its own. Further options go to Playwright's `new_context`.

    `errors` lists uncaught JavaScript errors, `console_errors` what was logged as an error,
    and `outside_requests` every address beyond loopback that was asked for, and refused.
    """

    def __init__(self, browser, *, viewport=(1366, 768), touch=False, **options):
        self.errors = []
        self.console_errors = []
        self.outside_requests = []
        width, height = viewport
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, has_touch=touch, **options
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.route(OUTSIDE, self._refuse)
        self.page = self.context.new_page()
        self.page.on("pageerror", self._note_error)
        self.page.on("console", self._log)

    def set_viewport(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def close(self):
        self.context.close()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def _refuse(self, route):
        self.outside_requests.append(route.request.url)
        route.abort()

    def _note_error(self, error):
        if IMPATIENCE not in error.message:
            self.errors.append(error.stack or error.message)

    def _log(self, message):
        if message.type == "error":
            self.console_errors.append(message.text)
