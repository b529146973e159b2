"""The `runner` that a learner's function is given. It knows the slips that beginners make."""

import dis
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from inspect import isfunction
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any, NoReturn

from kokowidgets.text.messages import closest, shown

from .river import JUMPS
from .speech import say

# What children try first, in both languages.
_MEANT = {
    "forward": ("right", "move", "go", "jump", "step", "walk", "vor", "vorwärts", "rechts"),
    "up": ("hoch", "oben", "rauf"),
    "down": ("runter", "unten"),
    "has_arrived": ("arrived", "done", "finished", "angekommen"),
}


class Slip(Exception):
    """A command was written wrongly. Its text is for a child."""


class Runner:
    def __init__(self, commands: Mapping[str, Callable[..., Any]]) -> None:
        self._commands = {name: Command(name, action) for name, action in commands.items()}

    def __getattr__(self, name: str) -> "Command":
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._commands:
            known = [f"`{usage(each)}`" for each in self._commands]
            guess = meant(name, self._commands)
            advice = (
                say("slip.meant", usage=usage(guess)) if guess else say("slip.all", known=known)
            )
            if name in own_functions(sys._getframe(1).f_globals):
                advice = say("slip.own-function", name=name)
            raise Slip(f"{say('slip.unknown', name=name)} {advice}")
        if _is_thrown_away(sys._getframe(1)):
            self._commands[name].lacks_brackets()
        return self._commands[name]

    def __dir__(self) -> list[str]:
        return list(self._commands)

    def __repr__(self) -> str:
        return "<runner>"


class Command:
    """Unlike a method, it can't pass for True in `if runner.has_arrived:`."""

    def __init__(self, name: str, action: Callable[..., Any]) -> None:
        self._name, self._action = name, action

    def __call__(self, *given: Any, **named: Any) -> Any:
        given += tuple(named.values())
        if self._name == "can_go":
            return self._action(_direction(given))
        if given:
            advice = say("slip.repeat") if self._name in JUMPS else ""
            raise Slip(f"{say('slip.empty-brackets', usage=usage(self._name))} {advice}".strip())
        return self._action()

    def lacks_brackets(self) -> NoReturn:
        raise Slip(say("slip.brackets", name=self._name, usage=usage(self._name)))

    def __bool__(self) -> NoReturn:
        self.lacks_brackets()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bool | str):
            self.lacks_brackets()
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return f"<runner.{self._name}>"


def usage(name: str) -> str:
    return 'runner.can_go("forward")' if name == "can_go" else f"runner.{name}()"


def own_functions(names: dict[str, Any]) -> dict[str, Any]:
    """The functions that were defined in this notebook or file."""
    return {
        name: each for name, each in names.items() if isfunction(each) and each.__globals__ is names
    }


def meant(word: Any, names: Mapping[str, Any]) -> str | None:
    others = {other: name for name in names for other in _MEANT.get(name, ())}
    return others.get(str(word).casefold()) or closest(word, names)


def _direction(given: tuple[Any, ...]) -> str:
    if len(given) == 1 and isinstance(given[0], str) and given[0] in JUMPS:
        return given[0]
    raise Slip(say("slip.direction", given=", ".join(map(shown, given))))


def _is_thrown_away(frame: FrameType) -> bool:
    """Whether the value that a frame is fetching is dropped at once, as on a line of its own."""
    return any(frame.f_lasti in offsets for _, offsets in dropped_values(frame.f_code))


@lru_cache(maxsize=64)
def dropped_values(code: CodeType) -> list[tuple[dis.Instruction, range]]:
    """Names that stand alone on a line. Read from the bytecode, since the source may be gone."""
    return [
        (fetch, range(fetch.offset, following.offset))
        for fetch, following in pairwise(dis.get_instructions(code))
        if fetch.opname.startswith("LOAD_") and following.opname == "POP_TOP"
    ]
