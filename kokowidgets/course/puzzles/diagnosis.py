"""From Python's complaints to sentences for somebody who has never programmed."""

import re
from collections.abc import Mapping
from inspect import isfunction, signature
from typing import Any

from kokowidgets.guard import Fault
from kokowidgets.guard.fault import Place
from kokowidgets.text.messages import shown

from .river import JUMPS
from .runner import Slip, dropped_values, usage
from .speech import say


def unfit_to_call(function: Any) -> str:
    if not callable(function):
        return say("trouble.no-function", given=shown(function))
    try:
        signature(function).bind("runner")
    except (TypeError, ValueError):
        return say(
            "trouble.parameters", name=function.__name__ if isfunction(function) else "cross"
        )
    return ""


def of_fault(fault: Fault, commands: Mapping[str, Any]) -> str:
    error = fault.__cause__
    if isinstance(error, Slip):
        return str(error)
    if fault.kind == "timeout":
        return say("trouble.timeout", limit=fault.detail)
    if isinstance(error, RecursionError):
        return say("trouble.recursion")
    if isinstance(error, UnboundLocalError) and (quoted := re.search(r"'(\w+)'", str(error))):
        return say("trouble.no-value", name=quoted[1])
    if isinstance(error, NameError) and error.name:
        return f"{say('trouble.name', name=error.name)} {_for_a_name(error.name, commands)}"
    if fault.kind == "raised" and error and type(error).__name__ in fault.detail:
        return say("trouble.error", detail=fault.detail)
    return fault.reason


def _for_a_name(name: str, commands: Mapping[str, Any]) -> str:
    if name in JUMPS:
        return say("name.direction", name=name)
    if name in commands:
        return say("name.command", usage=usage(name))
    if name in ("true", "false"):
        return say("slip.meant", usage=name.title())
    return say("name.runner" if name == "runner" else "name.other")


def uncalled_function(function: Any) -> tuple[str, Place] | None:
    """One of the learner's functions that is named on a line of its own, with no brackets."""
    if not isfunction(function):
        return None
    code = function.__code__
    for fetch, _ in dropped_values(code):
        is_function = fetch.opname == "LOAD_GLOBAL" and isfunction(
            function.__globals__.get(fetch.argval)
        )
        if is_function and fetch.positions and fetch.positions.lineno:
            return say("slip.uncalled", name=fetch.argval), (
                code.co_filename,
                fetch.positions.lineno,
            )
    return None
