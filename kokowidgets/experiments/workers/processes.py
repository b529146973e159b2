"""Worker processes that a bot may freeze or kill. Each has an executor to itself."""

import faulthandler
import gc
import math
import multiprocessing
import os
import re
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.context import SpawnContext, SpawnProcess
from pathlib import Path
from threading import Thread
from types import ModuleType
from typing import Any

from kokowidgets.guard import Fault
from kokowidgets.guard.fault import Call
from kokowidgets.guard.stop import stopping

from ..wording import say
from .journal import Journal

HAS_CPU_TIMER = hasattr(signal, "setitimer")
_last_words: Any = None  # the file to which a dying worker writes where it was


class Worker:
    """One process, started when it is needed and again after it has died."""

    def __init__(self, folder: Path, journal_size: int) -> None:
        folder.mkdir()
        self._journal_size = journal_size
        self.journal, self._last_words = folder / "journal", folder / "last-words"
        self._executor: ProcessPoolExecutor | None = None
        self._process: Any = None

    def submit(self, function: Callable[..., Any], *args: Any) -> Future:
        if self._executor is None:
            self._executor = ProcessPoolExecutor(1, self._context(), _set_up, (self._last_words,))
        Journal.wipe(self.journal, self._journal_size)
        try:
            return self._executor.submit(_work, self.journal, function, *args)
        except BrokenExecutor:  # it died between two tasks
            self.stop()
            return self.submit(function, *args)

    def stop(self) -> None:
        if self._process and self._process.pid:
            self._process.kill()
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
        self._executor = None

    def autopsy(self) -> Fault:
        """Why the process died."""
        self.stop()
        code = self._process.exitcode
        words = self._last_words.read_text("ascii", "replace") if self._last_words.exists() else ""
        calls = _last_calls(words)
        if words.startswith("Timeout") or (HAS_CPU_TIMER and code == -signal.SIGPROF):
            return Fault("timeout", say("fault.frozen"), "", None, calls)
        names = {-number: number.name for number in signal.Signals}
        how = names.get(code, f"exit code {code}")
        return Fault("crash", say("fault.crash", how=how), how, None, calls)

    def _context(self) -> Any:
        """Fork where Python would, else spawn. Either way, keep hold of the process."""
        method = multiprocessing.get_start_method(allow_none=True)
        forks = (method or multiprocessing.get_all_start_methods()[0]) == "fork"
        context: Any = type(multiprocessing.get_context("fork"))() if forks else SpawnContext()
        process_class = context.Process if forks else _FreshProcess

        def new_process(**arguments: Any) -> Any:
            self._process = process_class(**arguments)
            return self._process

        context.Process = new_process
        return context


class _FreshProcess(SpawnProcess):
    def start(self) -> None:
        # Bots arrive by value, so the learner's script need not run again, guarded or not.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        # With one hash seed, a bot that goes through a set does the same in every worker.
        unseeded = os.environ.get("PYTHONHASHSEED") is None
        os.environ.setdefault("PYTHONHASHSEED", "0")
        try:
            super().start()
        finally:
            sys.modules["__main__"] = main
            if unseeded:
                del os.environ["PYTHONHASHSEED"]


def _set_up(last_words: Path) -> None:
    global _last_words
    _last_words = last_words.open("w")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what an interrupt ends
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.stdout = sys.stderr = nowhere = open(os.devnull, "w")  # noqa: SIM115
    for descriptor in (1, 2):
        os.dup2(nowhere.fileno(), descriptor)
    gc.freeze()  # no bot shall pay for a walk through all that a big kernel holds
    gc.set_threshold(20_000)  # a game's history is all alive until its end
    faulthandler.enable(_last_words)
    if HAS_CPU_TIMER:
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        faulthandler.register(signal.SIGPROF, _last_words, chain=True)
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A restarted kernel leaves no worker behind."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(journal: Path, function: Callable[..., Any], *args: Any) -> Any:
    """The function's answer, and whether this process is free of threads that would not stop."""
    try:
        answer = function(*args, journal=journal, on_tick=_wind_up)
        return answer, not stopping
    finally:
        _wind_up(math.inf)


def _wind_up(time_limit: float) -> None:
    """One long step in C, such as `9**9**9`, freezes the guard too. This timer, which the
    guard must keep winding up, then ends the process."""
    seconds = time_limit + 1 if time_limit < 1e6 else 0
    if HAS_CPU_TIMER:
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:  # by the wall clock, so leave room for a crowded machine
        faulthandler.dump_traceback_later(5 * seconds, file=_last_words, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def _last_calls(words: str) -> tuple[Call, ...]:
    for thread in words.split("\n\n"):
        if re.search(r'watch\.py", line \d+ in _call\n', thread):
            frames = re.findall(r'File "(.*)", line (\d+) in (.*)', thread)
            return tuple((_unescaped(file), int(n), _unescaped(name)) for file, n, name in frames)
    return ()


def _unescaped(name: str) -> str:
    return re.sub(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4})", lambda m: chr(int(m[1][1:], 16)), name)
