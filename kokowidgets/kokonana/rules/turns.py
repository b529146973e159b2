"""Whose turn it is."""

from ..river import TEMPLE
from ..state import State
from .book import rules


@rules.enforces("turn")
def end_turn(state: State, found_pair: bool) -> State:
    """The next turn begins with a jump, or with a search."""
    seat = state.seat
    if not goes_again(found_pair):
        seat = next_seat(seat, state.players)
    if state.runners[seat] == TEMPLE:
        return state.new_turn(seat, "search")
    return state.new_turn(seat, "jump")


@rules.enforces("turn")
def goes_again(found_pair: bool) -> bool:
    """Nobody gets a second turn, not even for a pair."""
    return False


@rules.enforces("turn", "solo")
def next_seat(seat: int, players: int) -> int:
    """Seats take turns in order. Alone, every turn is yours."""
    if seat == players - 1:
        return 0
    return seat + 1


@rules.moment("turn", "jump")
def jump_before_flipping(phase: str) -> bool:
    """A turn has one jump, and it comes before the flips."""
    return phase not in ["flip", "second-flip"]


@rules.enforces("turn")
def go_on(state: State, then: str) -> State:
    """`then` is the phase that follows, or the turn's "end"."""
    if then == "end":
        return end_turn(state, found_pair=True)
    return state.in_phase(then)
