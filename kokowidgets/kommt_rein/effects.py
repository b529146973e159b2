"""What a move does. Each function gives the next state, and tells what happened."""

from typing import Any

from ..engine.events import Tell
from ..engine.frozen import replaced
from ..engine.moves import Move
from .grid import COLOUR_OF, JOKER, LINES
from .plan import Plan
from .rulebook import rules
from .state import Placing, State


@rules.effect("spin", "spin")
def spin(state: State, move: Move, tell: Tell) -> State:
    first, second = state.spins[state.spun].split("/")
    tell("spin", first=first, second=second, places=() if first == JOKER else LINES[first])
    tell("wheel", sector=f"{first}/{second}", aside=True)
    if JOKER in (first, second):
        tell("joker", "joker-spun", aside=True)
    elif first[0] == second[0]:
        tell("joker", "joker-number", aside=True)
    return draw_chips(
        state,
        placing_order(state, first, second),
        tell,
        spun=state.spun + 1,
        next_spinner=(state.seat + 1) % len(state.plans),
    )


@rules.enforces("placing-order", "solo")
def placing_order(state: State, first: str, second: str) -> list[Placing]:
    spinner, players = state.seat, len(state.plans)
    order = [Placing(spinner, "first-call", first), Placing(spinner, "second-call", second)]
    del order[len(state.plan.free) :]  # only an arranged plan fills up before the others
    for step in range(1, players):
        seat = (spinner + step) % players
        if state.plans[seat].free:
            order.append(Placing(seat, "first-call", first))
    return order


@rules.enforces("draw", "open-hands")
def draw_chips(state: State, order: list[Placing], tell: Tell, **changes: Any) -> State:
    """One chip for each placing, for all to see."""
    hands = list(state.hands)
    for number, placing in enumerate(order, state.drawn):
        colour = COLOUR_OF[state.chips[number]]
        hands[placing.seat] += (colour,)
        tell("draw", seat=placing.seat, colour=colour, aside=True)
    tell("open-hands", aside=True)
    tell("placing-order", seats=[placing.seat for placing in order], aside=True)
    seat, phase, call = order[0]
    return state._replace(
        seat=seat,
        phase=phase,
        call=call,
        waiting=tuple(order[1:]),
        hands=tuple(hands),
        drawn=state.drawn + len(order),
        **changes,
    )


@rules.effect("free-cell", "place")
def place(state: State, move: Move, tell: Tell) -> State:
    hand = list(state.hands[state.seat])
    hand.remove(move.colour)
    hands = replaced(state.hands, state.seat, tuple(hand))
    plans = replaced(state.plans, state.seat, state.plan.with_chip(move.place, move.colour))
    seat, phase, call = state.waiting[0] if state.waiting else next_round(plans, state.next_spinner)
    return state._replace(
        seat=seat, phase=phase, call=call, waiting=state.waiting[1:], plans=plans, hands=hands
    )


@rules.enforces("end", "spin")
def next_round(plans: tuple[Plan, ...], spinner: int) -> tuple[int | None, str, None]:
    """Who spins now. When every plan is full, nobody does."""
    for step in range(len(plans)):
        seat = (spinner + step) % len(plans)
        if plans[seat].free:
            return seat, "spin", None
    return None, "over", None
