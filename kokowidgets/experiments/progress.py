"""Show how far a long run has come: a bar in a notebook, a line elsewhere."""

import sys
from time import monotonic
from typing import Any

from kokowidgets.guard.detours import is_guarded
from kokowidgets.guard.fault import notebook_shell

QUIET_START = 1.0  # seconds; a short run shows nothing


class Progress:
    def __init__(self, total: int) -> None:
        self._total, self._started = total, monotonic()
        self._in_notebook = hasattr(notebook_shell(), "kernel")
        self._in_place = self._in_notebook or bool(sys.stderr and sys.stderr.isatty())
        self._pause = 0.25 if self._in_place else 10.0
        self._due = self._started + max(QUIET_START, self._pause)
        self._display: Any = None
        self._width = 0

    def update(self, done: int) -> None:
        now = monotonic()
        if now < self._due or is_guarded():
            return
        self._due = now + self._pause
        text = f"{done:,} of {self._total:,} games"
        if done:
            left = (now - self._started) * (self._total - done) / done
            text += f", about {left:.0f} s left" if left < 90 else f", {left / 60:.0f} min left"
        if self._in_notebook:
            bar = f'<progress value="{done}" max="{self._total}" aria-label="games"></progress>'
            hint = "Interrupt the kernel to stop and keep them."
            self._show({"text/html": f"{bar} {text}. {hint}", "text/plain": text})
        elif self._in_place:
            self._width = max(self._width, len(text))
            print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
        else:
            print(text, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._display:
            self._show({"text/html": "", "text/plain": ""})
        elif self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)

    def _show(self, bundle: dict[str, str]) -> None:
        if self._display:
            self._display.update(bundle, raw=True)
        else:
            from IPython.display import display

            self._display = display(bundle, raw=True, display_id=True)
