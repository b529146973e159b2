"""What went wrong, and on which of the learner's own lines."""

import linecache
import os
import sys
import sysconfig
from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePath
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any

Place = tuple[str, int]  # a file's name and a line's number
LONGEST_TEXT = 500

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_STANDARD_LIBRARY = (sysconfig.get_path("stdlib"), os.path.dirname(linecache.__file__))
_LIBRARIES = ("<frozen ", *(folder + os.sep for folder in (_PACKAGE, *_STANDARD_LIBRARY)))


class Fault(Exception):
    """A guarded function gave no result.

    `kind` is "raised", "timeout", "exit" or "flood". `reason` is an English sentence,
    and `detail` is the part of it that needs no translation.
    """

    def __init__(self, kind: str, reason: str, detail: str = "", place: Place | None = None):
        super().__init__(kind, reason, detail, place)
        self.kind, self.reason, self.detail, self.place = kind, reason, detail, place

    @property
    def line(self) -> str:
        """The learner's line, such as "ada.py, line 3: return 1 / 0", or ""."""
        return quote_line(self.place)

    def __str__(self) -> str:
        return f"{self.reason} ({self.line})" if self.place else self.reason


def fault_from(error: BaseException) -> Fault:
    place = own_place((f.f_code.co_filename, n) for f, n in [*walk_tb(error.__traceback__)][::-1])
    if isinstance(error, SystemExit):
        return exit_fault("sys.exit()", place)
    try:
        message = str(error)
    except Exception:  # an error class of the learner's own may be broken too
        message = ""
    if isinstance(error, SyntaxError) and error.filename and error.lineno and not place:
        message, place = error.msg, (error.filename, error.lineno)
    detail = shorten(f"{type(error).__name__}: {message}" if message else type(error).__name__)
    return Fault("raised", f"It raised {detail.rstrip('.')}.", detail, place)


def exit_fault(call: str, place: Place | None = None) -> Fault:
    return Fault("exit", f"It tried to end the program with {call}.", call, place)


def shorten(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"


@lru_cache(maxsize=1024)
def is_library(filename: str) -> bool:
    return filename.startswith(_LIBRARIES) or "site-packages" in filename


def own_place(innermost_first: Iterable[tuple[str, int | None]]) -> Place | None:
    """The deepest place that the learner wrote."""
    return next(((f, n) for f, n in innermost_first if n and not is_library(f)), None)


def place_of(frame: FrameType | None, outermost: FrameType | None) -> Place | None:
    """Where a running function is, looking no further out than `outermost`."""
    places = []
    for step, number in walk_stack(frame) if frame else ():
        if step is outermost:
            break
        # The jump back to a loop's head may belong to no line.
        places.append((step.f_code.co_filename, number or step.f_code.co_firstlineno))
    return own_place(places)


def quote_line(place: Place | None) -> str:
    if place is None:
        return ""
    filename, number = place
    name = PurePath(filename).name
    if (shell := notebook_shell()) and (cell := shell.compile.format_code_name(filename)):
        name = " ".join(cell)
    source = shorten(linecache.getline(filename, number).strip())
    return f"{name}, line {number}: {source}" if source else f"{name}, line {number}"


def notebook_shell() -> Any:
    """The running IPython shell or None, found without importing IPython."""
    find = getattr(sys.modules.get("IPython"), "get_ipython", None)
    return find and find()
