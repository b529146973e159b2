"""While a function is watched, its prints, input() and exits come to us. Other threads' don't."""

import builtins
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock, get_ident
from typing import TYPE_CHECKING, Any

from .fault import Fault, exit_fault, notebook_shell
from .stop import stopping

if TYPE_CHECKING:
    from .watch import Watch

watches: dict[int, "Watch"] = {}  # by the id of the thread that each one watches

_lock = RLock()
_users: list[None] = []
_replaced: list[tuple[Any, str, Any, Any]] = []
# print() does not hold on to sys.stdout, so a stream must outlive another thread's print.
_recent_streams: deque["_Stream"] = deque(maxlen=16)


def is_guarded() -> bool:
    return get_ident() in watches


class _Stream:
    def __init__(self, original: Any) -> None:
        self._original = original
        _recent_streams.append(self)

    def write(self, text: str) -> int:
        if watch := watches.get(get_ident()):
            watch.write(text)
        elif self._original is not None:
            return self._original.write(text)
        return len(text)

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        if not is_guarded() and self._original is not None:
            self._original.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._original, name)


def _refusing(original: Any, fault: Callable[[], Fault], when: Any = None) -> Any:
    def detour(*args: Any, **keywords: Any) -> Any:
        if (watch := watches.get(get_ident())) and (when is None or when(*args)):
            watch.fail(fault())
        return original(*args, **keywords)

    return detour


def _input_fault() -> Fault:
    return Fault("raised", "It called input(), but nobody is there to answer.", "input()")


def _detours() -> Iterator[tuple[Any, str, Any]]:
    yield sys, "stdout", _Stream(sys.stdout)
    yield sys, "stderr", _Stream(sys.stderr)
    yield builtins, "input", _refusing(builtins.input, _input_fault)
    exits = [
        (builtins, "exit", "exit()", None),
        (builtins, "quit", "quit()", None),
        (notebook_shell(), "ask_exit", "exit()", None),  # a cell's exit() ends the kernel
        (os, "_exit", "os._exit()", None),
        (os, "abort", "os.abort()", None),
        (os, "kill", "os.kill()", lambda process, signal: signal and process == os.getpid()),
    ]
    for owner, name, call, when in exits:
        if original := getattr(owner, name, None):
            yield owner, name, _refusing(original, lambda c=call: exit_fault(c), when)  # type: ignore[misc]


@contextmanager
def detoured() -> Iterator[None]:
    with _lock:
        if not _users:
            for owner, name, detour in _detours():
                _replaced.append((owner, name, getattr(owner, name), detour))
                setattr(owner, name, detour)
        _users.append(None)
    try:
        yield
    finally:
        with _lock:
            del _users[-1:]
            if not _users:
                _restore()


def _restore() -> None:
    while _replaced:
        owner, name, original, detour = _replaced.pop()
        if getattr(owner, name) is detour:  # otherwise it is somebody else's by now
            setattr(owner, name, original)


def _forget_after_fork() -> None:
    global _lock
    _lock = RLock()
    watches.clear()
    stopping.clear()
    _users.clear()
    _restore()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)
