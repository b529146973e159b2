"""What the engine puts around a rule's function: a check on its answer, or a memory."""

import inspect
from functools import lru_cache, wraps
from numbers import Real
from typing import Any

from kokowidgets.text.messages import shown

from .code import Function, written_out

_ANSWERS_KEPT = 4096  # for each function


class WrongAnswer(TypeError):
    """A house rule has returned nothing, or the wrong sort of thing."""


def checked(function: Function, wanted: Any) -> Function:
    """A forgotten `return` would pass for "no", or fail far from its cause."""
    where = f"The house rule {function.__name__} ({_line_of(function)})"

    def check(answer: Any) -> Any:
        if answer is None:
            raise WrongAnswer(f"{where} returned nothing. End each way through it with `return`.")
        if not isinstance(answer, Real):
            raise WrongAnswer(f"{where} must return a number, not {shown(answer)}.")
        return answer

    found = inspect.signature(function).parameters.values()
    is_plain = all(p.kind is p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in found)
    arguments = ", ".join(p.name for p in found) if is_plain else "*args, **kwargs"
    is_fine = "type(_answer) is int" if wanted is int else "_answer is not None"
    lines = [
        f"def checked({arguments}):",
        f"_answer = _function({arguments})",
        f"return _answer if {is_fine} else _check(_answer)",
    ]
    return written_out(lines, {"_function": function, "_check": check})


def remembered(function: Function) -> Function:
    @lru_cache(maxsize=_ANSWERS_KEPT)
    @wraps(function)
    def ask_once(*args: Any, **kwargs: Any) -> Any:
        answer = function(*args, **kwargs)  # which many will share, so nobody may change it
        if isinstance(answer, set | list):
            return frozenset(answer) if isinstance(answer, set) else tuple(answer)
        return answer

    return ask_once


def _line_of(function: Function) -> str:
    code = getattr(function, "__code__", None)
    return f"from line {code.co_firstlineno}" if code else "no plain function"
