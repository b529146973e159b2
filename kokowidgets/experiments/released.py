"""Results that were pickled with 0.1.0 name its modules and attributes."""

import sys
from collections import Counter
from types import ModuleType
from typing import Any, NamedTuple

from .job import Job, Outcome
from .results.games import BotFault, PlayedGame
from .results.result import Result, Summary, Tournament
from .results.shelf import LazyList, Shelf
from .workers.packing import Packed


class _BotFile(NamedTuple):
    path: str
    source: str


def _becoming(present: type, **added: Any) -> type:
    """A class whose instances turn into the present one's as they are unpickled."""

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        if "_plan" in state:
            state["_job"] = state.pop("_plan")
        if "game_class" in state:
            state["variants"] = {"": state.pop("game_class")}
        object.__setattr__(self, "__class__", present)
        vars(self).update(added, **state)

    return type(present.__name__, (present,), {"__setstate__": __setstate__})


def keep_pickles_readable() -> None:
    silent: dict[str, Any] = {"_first_prints": {}, "_lines_printed": Counter()}
    modules: dict[str, dict[str, Any]] = {
        "files": {"BotFile": _BotFile},
        "packing": {"Packed": Packed},
        "plan": {"Plan": _becoming(Job), "Outcome": Outcome},
        "records": {
            "Summary": Summary,
            "BotFault": _becoming(BotFault),
            "PlayedGame": _becoming(PlayedGame, fired={}),
        },
        "result": {
            "Result": _becoming(Result, **silent),
            "Tournament": _becoming(Tournament, **silent),
        },
        "shelf": {"Shelf": Shelf, "LazyList": LazyList},
    }
    for name, contents in modules.items():
        module = sys.modules[f"{__package__}.{name}"] = ModuleType(f"{__package__}.{name}")
        vars(module).update(contents)
