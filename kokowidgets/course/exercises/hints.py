"""From what an answer did to what its writer may have overlooked."""

import dis
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from kokowidgets.text.messages import shown

from .attempt import Attempt, Judge, result_of, text_of
from .values import fresh, is_collection, kind_of, same

Function = Callable[..., Any]
LIKENESS = 0.8  # a known mistake and an answer must pass and fail this share of cases alike

CHANGES = (
    "Your function changes its input, which the caller still needs. "
    "Work on a copy, or keep your notes in a variable of your own."
)
PRINTS = "Your function prints, but returns nothing. `print` is for people: use `return`."
REMEMBERS = (
    "Your function seems to remember something from one call to the next. "
    "Look for a global variable, or a default such as `seen=set()`, and start afresh in each call."
)
ERRORS: dict[type, str] = {
    IndexError: "An index ran past the end. Test that it is in range before you use it.",
    KeyError: "That key is not in the dictionary. Test with `in` first, or use `.get`.",
    NameError: "Python doesn't know that name. Is it misspelt, or in a cell that has not run yet?",
    RecursionError: "It calls itself without end. What is to stop it, and is that ever reached?",
    ZeroDivisionError: "It divides by zero. Does this case need a line of its own?",
}
_IDLE = {"RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "RETURN_VALUE", "RETURN_CONST"}


def is_blank(answer: Any) -> bool:
    """Three dots, or a function whose body is `...` or `pass`."""
    if not inspect.isfunction(answer):
        return answer is ...
    steps = list(dis.get_instructions(answer))
    return all(step.opname in _IDLE and (step.argval is None or step is steps[0]) for step in steps)


def unfit_to_call(answer: Any, arguments: tuple[Any, ...], solution: Function | None) -> str:
    if not callable(answer):
        return f"Hand in the function itself, with no brackets after it. This is {shown(answer)}."
    try:
        inspect.signature(answer).bind(*arguments)
    except ValueError:  # some built-in functions don't say what they take
        return ""
    except TypeError:
        names = f": `{', '.join(inspect.signature(solution).parameters)}`" if solution else ""
        count = f"{len(arguments)} argument{'s' * (len(arguments) != 1)}"
        return f"Your function must take {count}{names}."
    return ""


def keeps_a_default(function: Function) -> bool:
    """Whether it has filled a default such as `seen=set()`, which lives on between calls."""
    defaults = getattr(function, "__defaults__", None) or ()
    return any(isinstance(default, set) and default for default in defaults)


def for_a_habit(failure: Attempt) -> str:
    """The slips that any beginner makes, in any exercise."""
    if failure.fault:
        return CHANGES if "does not support item assignment" in failure.fault.detail else ""
    if failure.changed_input:
        return CHANGES
    return PRINTS if failure.got is None and failure.printed else ""


def for_a_known_mistake(
    failure: Attempt, attempts: Sequence[Attempt], mistakes: Mapping[str, Function], judge: Judge
) -> str:
    """The hint of the wrong function that behaves most like the answer."""

    def outcome(mistake: Function, tried: Attempt) -> Any:
        try:
            return result_of(mistake, *map(fresh, tried.case.arguments))
        except Exception as error:
            return error

    def passes(mistake: Function, tried: Attempt) -> bool:
        try:
            return bool(judge(outcome(mistake, tried), tried.case))
        except Exception:
            return False

    def likeness(hint: str) -> float:
        return sum(passes(mistakes[hint], each) == each.passed for each in attempts) / len(attempts)

    if failure.fault or not kind_of(failure.got):
        return ""
    # An answer that ignores its arguments resembles many mistakes by accident.
    evidence = attempts if _is_constant(attempts) else [failure]
    suspects = [
        hint
        for hint, mistake in mistakes.items()
        if all(same(tried.got, outcome(mistake, tried)) for tried in evidence)
    ]
    best = max(suspects, key=likeness, default="")
    return best if best and likeness(best) >= LIKENESS else ""


def for_a_symptom(failure: Attempt, attempts: Sequence[Attempt]) -> str:
    got, expected, fault = failure.got, failure.case.expected, failure.fault
    if fault and fault.kind in ("timeout", "flood"):
        return "Is there a loop that never ends? Each round must bring its end nearer."
    if fault:
        return next((h for kind, h in ERRORS.items() if isinstance(fault.__cause__, kind)), "")
    if got is None:
        return "Your function ends without a `return`, at least in this case."
    if kind_of(expected) and kind_of(got) != kind_of(expected) and not failure.objection:
        return f"The result should be {kind_of(expected)}, and yours is {kind_of(got) or 'not'}."
    if isinstance(expected, set) and is_collection(got) and len(set(map(text_of, got))) < len(got):
        return "Something is in your result twice."
    if _is_constant(attempts):
        return "Your function gives the same result for every case. Does it use its arguments?"
    return ""


def _is_constant(attempts: Sequence[Attempt]) -> bool:
    return len(attempts) > 5 and len({tried.got_text for tried in attempts}) == 1
