"""Turning up tiles, and what a pair earns."""

from ..river import DEEP, SHALLOW
from ..state import State
from .book import rules
from .turns import end_turn


@rules.effect("flip", "flip")
def flip(state: State, place: str) -> State:
    """Turn up one tile for all to see, and then another."""
    first = state.turned
    state = state.with_turned_up(place)
    if first is None:
        return state
    if is_pair(state.tiles[first], state.tiles[place]):
        return keep_open(state, first, place)
    return turn_back(state, first, place)


@rules.limit("flip", "flip")
def is_face_down(place: str, stones: frozenset[str]) -> bool:
    """A stepping stone stays as it is."""
    return place not in stones


@rules.limit("flip", "flip")
def is_another_tile(place: str, turned: str | None) -> bool:
    """The second flip turns up another tile than the first."""
    return place != turned


@rules.limit("flip-zone", "flip")
def in_your_zone(
    place: str, key: str | None, stones: frozenset[str]
) -> bool:
    """Flip in the shallow water until you have a key, or
    until all of it lies open. Then flip in the deep water."""
    if key is not None or stones.issuperset(SHALLOW):
        return place in DEEP
    return place in SHALLOW


@rules.enforces("mismatch")
def turn_back(state: State, first: str, second: str) -> State:
    """KOKONANA! Both tiles go face down, and the turn ends."""
    state = state.with_face_down(first, second)
    return end_turn(state, found_pair=False)


@rules.enforces("pair")
def is_pair(first: str, second: str) -> bool:
    """Two equal pictures are a pair."""
    return first == second


@rules.enforces("pair")
def keep_open(state: State, first: str, second: str) -> State:
    """A pair stays open as stones, and earns a reward."""
    state = state.with_stones(first, second)
    return state.in_phase("reward")


@rules.effect("reward", "talisman")
def take_talisman(state: State) -> State:
    """Instead of the reward jump you may take a talisman."""
    state = state.with_talismans(state.held + 1)
    return end_turn(state, found_pair=True)


@rules.moment("reward", "flip")
def reward_comes_first(phase: str) -> bool:
    """After a pair you choose your reward, and flip no more."""
    return phase != "reward"


@rules.moment("reward", "talisman")
def talisman_for_a_pair(phase: str) -> bool:
    """A talisman is taken as the reward for a pair."""
    return phase == "reward"
