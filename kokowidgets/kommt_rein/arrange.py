"""Positions to talk about: check them, and find a deal that fits.

The plans may be filled unevenly. A player whose plan is full then sits out.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from kokowidgets.engine.chance import shuffled
from kokowidgets.text.checks import listed, one_of, whole_number, with_keys

from .deal import Deal, all_chips, check_spins, spin_wheel
from .effects import draw_chips, next_round
from .grid import CALLS, CELLS, CHIPS_PER_COLOUR, COLOUR_OF, FREE
from .plan import Plan
from .state import Placing, State


def read_plans(plans: Any) -> list[Plan]:
    if isinstance(plans, Plan):
        raise ValueError("plans must be a list, with one plan for each player: plans=[plan].")
    return [Plan(plan) for plan in listed("plans", plans)]


def chips_on(plans: Sequence[Plan]) -> str:
    return "".join(row for plan in plans for row in plan.rows).replace(FREE, "")


def deal_for(used: str, spinner: Sequence[str] | None, rng: Random) -> Deal:
    """A deal that begins with the chips in use, and has spins enough for any plan."""
    for letter, count in Counter(used).items():
        if count > CHIPS_PER_COLOUR:
            raise ValueError(
                f"This position needs {count} {COLOUR_OF[letter]} chips, "
                f"and there are only {CHIPS_PER_COLOUR} (rule chip-colours)."
            )
    rest = shuffled((Counter(all_chips()) - Counter(used)).elements(), rng)
    return {"chips": used + "".join(rest), "spins": spin_wheel(spinner, len(CELLS), rng)}


def start_arranged(table: State, arrangement: Any) -> State:
    given = with_keys("The arrangement", arrangement, ("plans", "call", "current_seat"))
    players = len(table.plans)
    plans = tuple(listed("plans", read_plans(given["plans"]), players))
    seat = whole_number("current_seat", given["current_seat"], 0, players - 1)
    call, used = one_of("call", given["call"], (*CALLS, None)), chips_on(plans)
    if Counter(table.chips[: len(used)]) != Counter(used):
        raise ValueError("The deal must begin with the chips that lie on the plans.")
    check_spins(table.spins, max(len(plan.free) for plan in plans))
    state = table._replace(plans=plans, drawn=len(used), next_spinner=(seat + 1) % players)
    if call is None:
        due, phase, _ = next_round(plans, seat)
        return state._replace(seat=due, phase=phase)
    if not plans[seat].free:
        raise ValueError(f"The plan of seat {seat} is full, so it can't answer a call.")
    return draw_chips(state, [Placing(seat, "first-call", call)])
