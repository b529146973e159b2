"""A game's rules: short functions, each filed under the id of the rule that it enforces."""

import inspect
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kokowidgets.text.checks import one_of
from kokowidgets.text.messages import shown, way_out
from kokowidgets.text.words import Phrases, Words

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(eq=False, repr=False)
class Rule:
    id: str
    words: Words
    printed: bool = True  # False: the rulebook leaves a gap, and we filled it
    option: str = ""  # the option that changes it
    functions: dict[str, Callable[..., Any]] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.say("en")

    @property
    def source(self) -> str:
        """The Python that enforces this rule."""
        return "\n\n".join(_source(function) for function in self.functions.values())

    def say(self, language: str) -> str:
        docs = (" ".join((f.__doc__ or "").split()) for f in self.functions.values())
        text = self.words.find(f"rule.{self.id}", language) or next(filter(None, docs), "")
        return self.words.find(text, language) or text or self.title(language)

    def title(self, language: str) -> str:
        known = self.words.find(f"title.{self.id}", language)
        return known or self.id.replace("-", " ").capitalize()

    def __repr__(self) -> str:
        return f"<{'printed' if self.printed else 'assumed'} rule {self.id!r}: {self.text}>"


class Limit(NamedTuple):
    rule: str
    kinds: tuple[str, ...]
    function: Callable[[Any], Any]
    part: str  # the part of a move that its sets hold
    says: str


class Rulebook(Mapping[str, Rule]):
    """id -> Rule. Its decorators file functions; where several forbid a move, the first counts."""

    def __init__(
        self,
        *,
        printed: Sequence[str] = (),
        assumed: Sequence[str] = (),
        options: Mapping[str, str] | None = None,
        ending: str = "end",
        words: Path | Phrases | None = None,
    ) -> None:
        self.words, self.ending = Words(words), ending
        self._rules = {
            id: Rule(id, self.words, id not in assumed, (options or {}).get(id, ""))
            for id in (*printed, *assumed)
        }
        # By name, so that a notebook cell that is run again replaces its functions.
        self.moments: dict[str, Limit] = {}
        self.limits: dict[str, Limit] = {}
        self.effects: dict[str, Callable[..., Any]] = {}
        self.referees: dict[Any, Any] = {}  # made from the rules as they are now
        # Set this after the last limit to all the fields that limits read, and the legal moves
        # are worked out only once for states that agree in them.
        self.fields_read: Sequence[str] = ()
        if ending not in self._rules:
            self.enforces(ending)(game_goes_on)

    def enforces(self, *ids: str) -> Callable[[F], F]:
        """File a function as the source of these rules, and no more."""

        def file(function: F) -> F:
            for id in ids:
                rule = self._rules.setdefault(id, Rule(id, self.words))
                rule.functions[function.__name__] = function
            self.referees.clear()
            return function

        if not ids or not all(isinstance(id, str) for id in ids):
            raise TypeError('Name the rule first, as in @rules.limit("my-rule", "dig").')
        return file

    def effect(self, id: str, kind: str) -> Callable[[F], F]:
        """`function(state, move, tell)` gives the state after a move of this kind."""
        enforce = self.enforces(id)

        def file(function: F) -> F:
            self.effects[kind] = function
            return enforce(function)

        return file

    def limit(self, id: str, *kinds: str, part: str = "", says: str = "") -> Callable[[F], F]:
        """`function(state)` gives what it allows of these kinds of move: True, False, or a set.

        The set holds places, unless `part` is "colour" or "move". `says` explains a refusal.
        """
        part = part and one_of("part", part, ("place", "colour", "move"))
        return self._restrict(self.limits, id, kinds, part, says)

    def moment(self, id: str, *kinds: str, says: str = "") -> Callable[[F], F]:
        """`function(phase)` says whether these kinds of move may be made in that phase."""
        return self._restrict(self.moments, id, kinds, "", says)

    def _restrict(
        self, table: dict[str, Limit], id: str, kinds: tuple[str, ...], part: str, says: str
    ) -> Callable[[F], F]:
        enforce = self.enforces(id)
        if not kinds:
            raise TypeError(f'Name the kind of move that {id!r} limits, as in ({id!r}, "dig").')

        def file(function: F) -> F:
            table[f"{id} {function.__name__}"] = Limit(id, kinds, function, part, says)
            self.fields_read = ()  # this one may read others
            return enforce(function)

        return file

    def __getitem__(self, id: str) -> Rule:
        if id not in self._rules:
            raise KeyError(f"There is no rule {shown(id)}. {way_out(id, self._rules)}")
        return self._rules[id]

    def __contains__(self, id: object) -> bool:
        return id in self._rules

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "referees": {}}

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.values()))


def game_goes_on(state: Any) -> bool:
    """When nobody is due, the game is over."""
    return state.seat is not None


def _source(function: Callable[..., Any]) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function)).strip()
    except (OSError, TypeError):
        return f"# Python has not kept the source of {function.__name__}."
