"""An exercise: its cases, and the search for the smallest one that an answer gets wrong."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from time import process_time
from typing import Any

from kokowidgets.text.messages import shown

from . import hints
from .attempt import Attempt, Case, attempt, result_of
from .feedback import Feedback
from .values import fresh, same, same_as_typed, size

Function = Callable[..., Any]
PATIENCE = 2.0  # CPU seconds for the further calls that find a hint or a smaller case


class Exercise:
    """`cases` are pairs `(arguments, expected)`, or arguments alone if there is a `solution`.

    >>> double = kw.Exercise("double", cases=[(1, 2), (5, 10)], hint="Multiply.")
    >>> double.check(lambda x: x + x)

    What is not a tuple is one argument. docs/teaching.md describes the other parameters.
    """

    def __init__(
        self,
        name: str,
        cases: Iterable[Any] | Callable[[], Iterable[Any]],
        hint: str = "",
        *,
        solution: Function | None = None,
        mistakes: Mapping[str, Function] | None = None,
        accept: Function | None = None,
        simpler: Function | None = None,
        picture: Function | None = None,
        time_limit: float = 1.0,
    ) -> None:
        if not isinstance(name, str) or not isinstance(hint, str):
            raise TypeError('Name and hint are texts: kw.Exercise("double", cases, hint="...").')
        self.name, self.hint, self.solution, self.time_limit = name, hint, solution, time_limit
        self._mistakes, self._given = dict(mistakes or {}), cases
        self._accept, self._simpler, self._picture = accept, simpler, picture
        optional = {"solution": solution, "accept": accept, "simpler": simpler, "picture": picture}
        for role, function in {**optional, **self._mistakes}.items():
            if function is not None and not callable(function):
                raise TypeError(f"{role!r} needs a function, not {shown(function)}.")
        if simpler and not solution:
            raise TypeError("`simpler` needs a `solution`, to say what a simpler case expects.")
        if not callable(cases):
            self.cases  # noqa: B018 (a teacher hears of a faulty case now, and not from a pupil)

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        """Smallest first."""
        given = self._given() if callable(self._given) else self._given
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise TypeError(f"cases must be a list, not {shown(given)}.")
        entries = given.items() if isinstance(given, Mapping) else given
        cases = sorted(map(self._read_case, entries), key=lambda case: size(case.arguments))
        if not cases:
            raise ValueError(f"{self.name!r} has no cases, so every answer would pass. Add some.")
        return tuple(cases)

    def check(self, answer: Any) -> Feedback:
        """Try a function on every case. If they have no arguments, a plain value will do."""
        if hints.is_blank(answer):
            return Feedback(self, "open")
        function = answer if callable(answer) or not self._is_question else lambda: answer
        if problem := hints.unfit_to_call(function, self.cases[0].arguments, self.solution):
            return Feedback(self, "failed", problem)
        attempts: list[Attempt] = []
        for case in self.cases:
            attempts.append(tried := self._attempt(function, case))
            if tried.got is ...:
                return Feedback(self, "open")
            if not tried.passed:
                return self._explain(function, attempts)
        return Feedback(self, "passed", answer=answer)

    def __repr__(self) -> str:
        return f"<exercise {self.name!r}>"

    @property
    def _is_question(self) -> bool:
        return not any(case.arguments for case in self.cases)

    def _read_case(self, entry: Any) -> Case:
        if not self.solution and not (isinstance(entry, tuple | list) and len(entry) == 2):
            raise ValueError(
                f"The case {shown(entry)} must be a pair (arguments, expected), such as "
                "((2, 3), 5). Or give solution=, and list the arguments alone."
            )
        given = entry if self.solution else entry[0]
        arguments = given if type(given) is tuple else (given,)
        if not self.solution:
            return Case(arguments, entry[1])
        try:
            return Case(arguments, result_of(self.solution, *map(fresh, arguments)))
        except Exception as error:
            raise ValueError(
                f"The solution of {self.name!r} fails on the arguments {shown(arguments)}: "
                f"{error!r}. With solution=, each case is its arguments alone."
            ) from error

    def _fits(self, got: Any, case: Case) -> bool:
        if self._accept:
            return self._accept(got, *map(fresh, case.arguments))
        return (same if case.arguments else same_as_typed)(got, case.expected)

    def _attempt(self, function: Function, case: Case) -> Attempt:
        return attempt(function, case, self._fits, self.time_limit)

    def _explain(self, function: Function, attempts: list[Attempt]) -> Feedback:
        failure, deadline = attempts[-1], process_time() + PATIENCE

        def further(cases: Iterable[Case]) -> Iterable[Attempt]:
            for case in cases:
                if failure.ran_away or process_time() > deadline:
                    return
                yield self._attempt(function, case)

        repeated = further(tried.case for tried in attempts[-20:-1] if not self._accept)
        if any(not tried.passed for tried in repeated) or hints.keeps_a_default(function):
            return Feedback(self, "failed", hints.REMEMBERS, failure)
        while self._simpler:
            simpler = further(map(self._read_case, self._simpler(*failure.case.arguments)))
            if not (smaller := next((tried for tried in simpler if not tried.passed), None)):
                break
            failure = smaller
        attempts += further(self.cases[len(attempts) :])
        hint = (
            hints.for_a_habit(failure)
            or hints.for_a_known_mistake(failure, attempts, self._mistakes, self._fits)
            or hints.for_a_symptom(failure, attempts)
        )
        return Feedback(self, "failed", hint or self.hint, failure)
