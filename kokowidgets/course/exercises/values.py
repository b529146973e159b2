"""Arguments and results: when two are the same, which is smaller, and how to copy them."""

from collections.abc import Collection, Iterable, Mapping, Set
from copy import deepcopy
from decimal import Decimal
from math import isclose
from numbers import Rational, Real
from typing import Any

from kokowidgets.engine.game import Game
from kokowidgets.engine.moves import Move
from kokowidgets.engine.view import View, with_fresh_rng
from kokowidgets.text.lines import tidy


def same(got: Any, expected: Any) -> bool:
    """Equal but for form: 0.5 is a half, a tuple is a list, and a set may come in any order."""
    if hasattr(got, "tolist"):  # NumPy's arrays and numbers
        got = got.tolist()
    if isinstance(expected, bool):
        return isinstance(got, int) and got == expected
    if is_number(expected):
        if isinstance(got, Rational) and isinstance(expected, Rational):
            return is_number(got) and got == expected
        return is_number(got) and isclose(got, expected, abs_tol=1e-12)
    if isinstance(expected, Move):
        return isinstance(got, str) and Move(got) == expected
    if isinstance(expected, Mapping):
        alike = isinstance(got, Mapping) and got.keys() == expected.keys()
        return alike and all(same(got[key], expected[key]) for key in expected)
    if isinstance(expected, Set | list | tuple):
        if not is_collection(got) or len(got) != len(expected):
            return False
        if isinstance(expected, Set):
            return all(any(same(item, wanted) for item in got) for wanted in expected)
        return not isinstance(got, Set) and all(map(same, got, expected))
    return bool(got == expected)


def same_as_typed(got: Any, expected: Any) -> bool:
    """A typed answer may also be in any letter case, or rounded to three digits or more."""
    if isinstance(got, str) and isinstance(expected, str):
        return tidy(got) == tidy(expected)
    if isinstance(got, float) and is_number(expected) and expected % 1:
        return any(isclose(got, float(f"{float(expected):.{n}g}")) for n in range(3, 12))
    return same(got, expected)


def is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def is_collection(value: Any) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping)


def kind_of(value: Any) -> str:
    """A value's sort, in a learner's words."""
    if isinstance(value, bool):
        return "True or False"
    if isinstance(value, Mapping):
        return "a dictionary"
    if isinstance(value, str):
        return "a text"
    return "a number" if is_number(value) else "a list or set" if is_collection(value) else ""


def size(value: Any) -> float:
    """How much there is to understand in a case. The dots of a plan are free cells."""
    if isinstance(value, str):
        return len(value) - value.count(".")
    if isinstance(value, View | Game):
        return value.step
    if isinstance(value, Mapping):
        return len(value)
    if isinstance(value, Collection):
        return sum(map(size, value))
    return abs(value) if is_number(value) else 0


def fresh(value: Any) -> Any:
    """A copy for one call, so that no answer can spoil a case for the next."""
    if isinstance(value, View):  # frozen but for its dice, and slow to copy
        return with_fresh_rng(value)
    return deepcopy(value)


def was_changed(copies: Iterable[Any], originals: Iterable[Any]) -> bool:
    return any(
        (copy.history, copy.step) != (original.history, original.step)
        if isinstance(original, Game)
        else isinstance(original, list | dict | set | tuple) and _differs(copy, original)
        for copy, original in zip(copies, originals, strict=True)
    )


def _differs(copy: Any, original: Any) -> bool:
    # Objects that can't be compared differ from their own copies, and that is no change.
    return copy != original and deepcopy(original) == original
