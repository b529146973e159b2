"""What a move does. Each function gives the next state. commentary.py tells what happened."""

from collections.abc import Sequence
from functools import cache

from kokowidgets.engine.events import Tell
from kokowidgets.engine.moves import Move

from .grid import COLOUR_OF
from .plan import Plan
from .rulebook import rules
from .state import Placing, State

placing = cache(Placing)  # there are few different ones, and making one takes time


@rules.effect("spin", "spin")
def spin(state: State, move: Move, tell: Tell) -> State:
    first, second = state.spins[state.spun].split("/")
    order = placing_order(state, first, second)
    next_spinner = (state.seat + 1) % len(state.plans)
    return draw_chips(state._replace(spun=state.spun + 1, next_spinner=next_spinner), order)


@rules.enforces("placing-order")
def placing_order(state: State, first: str, second: str) -> list[Placing]:
    spinner, players = state.seat, len(state.plans)
    order = [placing(spinner, "first-call", first), placing(spinner, "second-call", second)]
    del order[len(state.plan.free) :]  # only an arranged plan fills up before the others
    for step in range(1, players):
        seat = (spinner + step) % players
        if state.plans[seat].free:
            order.append(placing(seat, "first-call", first))
    return order


@rules.enforces("draw")
def draw_chips(state: State, order: list[Placing]) -> State:
    """One chip for each placing, and so two for the spinner."""
    hands = list(state.hands)
    for number, (seat, _, _) in enumerate(order, state.drawn):
        hands[seat] += (COLOUR_OF[state.chips[number]],)
    seat, phase, call = order[0]
    return state._replace(
        seat=seat,
        phase=phase,
        call=call,
        waiting=tuple(order[1:]),
        hands=tuple(hands),
        drawn=state.drawn + len(order),
    )


@rules.effect("free-cell", "place")
def place(state: State, move: Move, tell: Tell) -> State:
    seat, waiting, plans, hands = state.seat, state.waiting, [*state.plans], [*state.hands]
    plans[seat] = plans[seat].with_chip(move.place, move.colour)
    hands[seat] = hands[seat][1:] if hands[seat][0] == move.colour else hands[seat][:1]
    due, phase, call = waiting[0] if waiting else next_round(plans, state.next_spinner)
    return state._replace(
        seat=due,
        phase=phase,
        call=call,
        waiting=waiting[1:],
        plans=tuple(plans),
        hands=tuple(hands),
    )


@rules.enforces("end", "spin", "solo")
def next_round(plans: Sequence[Plan], spinner: int) -> tuple[int | None, str, None]:
    """Who spins now. When every plan is full, nobody does."""
    for step in range(len(plans)):
        seat = (spinner + step) % len(plans)
        if plans[seat].free:
            return seat, "spin", None
    return None, "over", None
