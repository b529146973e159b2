"""What a player does who can do nothing else."""

from ..river import DEEP, SHALLOW
from ..state import State
from .book import rules
from .flips import in_your_zone, is_face_down
from .turns import end_turn


@rules.limit("pass", "pass")
def may_pass(
    phase: str,
    key: str | None,
    stones: frozenset[str],
    supply: int,
) -> bool:
    """Pass with nothing to flip, or no talisman to take."""
    if phase == "reward":
        return not supply_lasts(supply)
    return not can_flip(key, stones)


@rules.enforces("pass")
def can_flip(key: str | None, stones: frozenset[str]) -> bool:
    """Whether a face-down tile lies in your zone."""
    for place in SHALLOW + DEEP:
        face_down = is_face_down(place, stones)
        if face_down and in_your_zone(place, key, stones):
            return True
    return False


@rules.limit("pass", "talisman")
def supply_lasts(supply: int) -> bool:
    """Talismans can be taken while the supply has any."""
    return supply > 0


@rules.moment("pass", "pass")
def no_pass_halfway(phase: str) -> bool:
    """Nobody passes who still has a tile to look at."""
    return phase not in ["second-flip", "search"]


@rules.effect("pass", "pass")
def pass_turn(state: State) -> State:
    """A pass ends the turn."""
    found_pair = state.phase == "reward"
    return end_turn(state.with_nothing_shown(), found_pair)
