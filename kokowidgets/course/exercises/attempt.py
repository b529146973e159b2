"""One call of an answer, on one case."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from kokowidgets.guard import Fault, call_guarded
from kokowidgets.text.messages import shown

from .values import fresh, was_changed

LONGEST_RESULT = 100_000  # items taken from a generator
LONGEST_TEXT = 400


class Case(NamedTuple):
    arguments: tuple[Any, ...]
    expected: Any


@dataclass
class Attempt:
    case: Case
    got: Any = None
    got_text: str = ""
    fits: bool = False
    objection: str = ""  # why `accept` refused the result
    changed_input: bool = False
    fault: Fault | None = None
    printed: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return self.fits and not self.changed_input and self.fault is None

    @property
    def ran_away(self) -> bool:
        """Trying more cases would take long, and show nothing new."""
        return self.fault is not None and self.fault.kind != "raised"


Judge = Callable[[Any, Case], bool]


def attempt(answer: Callable[..., Any], case: Case, judge: Judge, time_limit: float) -> Attempt:
    tried, arguments = Attempt(case), [fresh(argument) for argument in case.arguments]

    def call() -> None:
        # Showing and comparing a result can run the learner's code too, so both are guarded.
        tried.got = result_of(answer, *arguments)
        tried.got_text = text_of(tried.got)
        tried.changed_input = was_changed(arguments, case.arguments)
        try:
            tried.fits = bool(judge(tried.got, case))
        except ValueError as error:
            tried.objection = str(error)
        except (TypeError, AttributeError, LookupError):  # a result of quite the wrong sort
            tried.fits = False

    try:
        call_guarded(call, time_limit=time_limit, printed=tried.printed)
    except Fault as fault:
        tried.fault = fault
    return tried


def result_of(function: Callable[..., Any], *arguments: Any) -> Any:
    result = function(*arguments)
    return list(islice(result, LONGEST_RESULT)) if isinstance(result, Iterator) else result


def text_of(value: Any) -> str:
    if isinstance(value, set | frozenset) and value:  # in order, so that two can be compared
        return "{" + shown(sorted(value, key=repr), LONGEST_TEXT)[1:].removesuffix("]") + "}"
    return shown(value, LONGEST_TEXT)
