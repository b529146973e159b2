"""Where a runner may jump, and what happens on landing."""

from ..river import BANKS, TEMPLE, column, lane
from ..state import State
from .book import rules
from .keys import gets_a_key
from .temple import after_arrival
from .turns import go_on


@rules.limit("jump", "jump", "boost")
def one_step(here: str, place: str) -> bool:
    """A jump goes to a neighbouring place."""
    if place == here:
        return False
    if here in BANKS or place in BANKS:
        return beside_a_bank(here, place)
    columns = abs(column(place) - column(here))
    lanes = abs(lane(place) - lane(here))
    return columns <= 1 and lanes <= 1


@rules.effect("jump", "jump")
@rules.enforces("reward")
def jump(state: State, place: str) -> State:
    """After a jump you flip. A reward jump ends the turn."""
    if state.phase == "reward":
        return land(state, place, then="end")
    return land(state, place, then="flip")


@rules.enforces("jump")
def land(state: State, place: str, then: str) -> State:
    """The runner moves. `then` is how the turn goes on."""
    state = state.with_runner_on(place)
    if gets_a_key(place, state.key):
        return state.waiting_for_a_key(then)
    if place == TEMPLE:
        then = after_arrival(then)
    return go_on(state, then)


@rules.limit("no-backward", "jump", "boost")
def no_backward(here: str, place: str) -> bool:
    """No jump goes back toward the village."""
    return column(place) >= column(here)


@rules.limit("face-down", "jump", "boost")
def firm_ground(place: str, stones: frozenset[str]) -> bool:
    """Only stepping stones and banks carry a runner."""
    return place in stones or place in BANKS


@rules.enforces("stone-capacity")
def room_on_a_stone(players: int) -> int:
    """This many runners fit on one stone."""
    if players == 2:
        return 1
    return 2


@rules.limit("stone-capacity", "jump", "boost")
def has_room(
    place: str, runners: tuple[str, ...], players: int
) -> bool:
    """A runner lands only where there is room."""
    if place in BANKS:
        return runners.count(place) < room_on_a_bank(players)
    return runners.count(place) < room_on_a_stone(players)


@rules.enforces("banks")
def beside_a_bank(here: str, place: str) -> bool:
    """A bank touches every lane of the column beside it."""
    return abs(column(place) - column(here)) == 1


@rules.enforces("banks")
def room_on_a_bank(players: int) -> int:
    """A bank has room for everybody."""
    return players
