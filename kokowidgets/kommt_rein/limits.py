"""What may be played. Each function gives True, False, or the set of cells that it allows.

Where several forbid a move, the first one here explains why.
"""

from collections.abc import Collection

from .grid import ALL_CELLS, CORNERS, JOKER, LINES
from .plan import Plan
from .rulebook import rules
from .state import State


@rules.moment("opening-chip", "spin")
def opening_chips_come_first(phase: str) -> bool:
    return phase != "opening"


@rules.moment("placing-order", "spin")
def everybody_places_first(phase: str) -> bool:
    return phase == "spin"


@rules.moment("spin", "place")
def spin_comes_first(phase: str) -> bool:
    return phase != "spin"


@rules.limit("draw", "place", part="colour")
def chips_in_hand(state: State) -> Collection[str]:
    return state.hands[state.seat]


@rules.limit("choose-chip", "place", part="colour")
def first_chip_first(state: State) -> Collection[str] | bool:
    hand = state.hands[state.seat]
    return state.choose_chip or len(hand) == 1 or hand[:1]


@rules.limit("free-cell", "place")
def free_cells(state: State) -> Collection[str]:
    return state.plan.free


@rules.limit("opening-chip", "place")
def no_corner_at_first(state: State) -> Collection[str] | bool:
    return state.phase != "opening" or ALL_CELLS.difference(CORNERS)


@rules.limit("first-call", "place")
def line_of_the_first_call(state: State) -> Collection[str] | bool:
    return state.phase != "first-call" or called_cells(state.plan, state.call)


@rules.limit("second-call", "place")
def line_of_the_second_call(state: State) -> Collection[str] | bool:
    return state.phase != "second-call" or called_cells(state.plan, state.call)


@rules.enforces("first-call", "second-call", "full-line")
def called_cells(plan: Plan, call: str | None) -> frozenset[str]:
    line = LINES[call or JOKER]
    line_is_full = line.isdisjoint(plan.free)
    return ALL_CELLS if line_is_full else line
