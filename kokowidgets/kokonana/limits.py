"""What may be played. Each function gives True, False, or the set of places that it allows.

Where several forbid a move, the first one here explains why.
"""

from collections.abc import Set

from .rulebook import rules
from .state import BANKS, KEYS, TEMPLE, State

# The moment of the turn


@rules.moment("talisman-timing", "boost", "peek")
def talisman_has_its_moment(phase: str) -> bool:
    return phase not in ("second-flip", "key")


@rules.moment("key", "jump", "flip", "talisman", "search", "pass")
def key_comes_first(phase: str) -> bool:
    return phase != "key"


@rules.moment("key", "key")
def key_on_landing(phase: str) -> bool:
    return phase == "key"


@rules.moment("search", "jump", "boost", "flip")
def only_search_at_the_temple(phase: str) -> bool:
    return phase != "search"


@rules.moment("search", "search")
def search_has_its_moment(phase: str) -> bool:
    return phase in ("search", "reward")  # the two limits on a reward come further down


@rules.moment("turn", "jump")
def jump_before_flipping(phase: str) -> bool:
    return phase not in ("flip", "second-flip")


@rules.moment("reward", "flip")
def reward_comes_first(phase: str) -> bool:
    return phase != "reward"


@rules.moment("reward", "talisman")
def talisman_for_a_pair(phase: str) -> bool:
    return phase == "reward"


@rules.moment("pass", "pass")
def no_pass_halfway(phase: str) -> bool:
    return phase not in ("second-flip", "search")


@rules.limit("talisman-timing", "jump", "boost", "search")
def late_boost_earns_a_talisman(state: State) -> bool:
    return not (state.phase == "reward" and state.runner == TEMPLE)


@rules.limit("search", "search")
def search_from_the_temple_bank(state: State) -> bool:
    return state.runner == TEMPLE


# Talismans


@rules.limit("junior", "peek")
def no_peeks_for_juniors(state: State) -> bool:
    return not state.junior


@rules.limit("talisman-timing", "boost", "peek")
def talismans_per_turn(state: State) -> bool:
    return state.spent < state.talismans_per_turn


@rules.limit("talisman", "boost", "peek")
def pay_with_a_talisman(state: State) -> bool:
    return state.talismans[state.seat] > 0


@rules.limit("peek", "peek")
def peek_needs_a_key(state: State) -> bool:
    return state.keys[state.seat] is not None


@rules.limit("pass", "talisman")
def supply_lasts(state: State) -> bool:
    return state.supply > 0


# Jumps


@rules.limit("no-backward", "jump", "boost")
def no_backward(state: State) -> Set[str]:
    return state.river.not_behind[state.runner]


@rules.limit("face-down", "jump", "boost")
def land_on_stones_or_banks(state: State) -> Set[str]:
    return state.stones.union(BANKS)


@rules.limit("jump", "jump", "boost")
def one_step(state: State) -> Set[str]:
    return state.river.reach(state.runner)


@rules.limit("stone-capacity", "jump", "boost")
@rules.enforces("banks")
def room_on_the_stone(state: State) -> Set[str]:
    runners, places = state.runners, state.river.reach(state.runner)
    for place in places.intersection(runners):
        if place not in BANKS and runners.count(place) >= room_on_a_stone(len(runners)):
            places -= {place}
    return places


@rules.enforces("stone-capacity")
def room_on_a_stone(players: int) -> int:
    return 1 if players == 2 else 2


# Flips


@rules.limit("flip", "flip")
def flip_face_down_tiles(state: State) -> Set[str]:
    return state.river.tiles_but(state.stones)


@rules.limit("flip", "flip")
def flip_another_tile(state: State) -> Set[str] | bool:
    return state.turned is None or state.river.other_tiles[state.turned]


@rules.limit("flip-zone", "flip")
def flip_in_your_zone(state: State) -> Set[str]:
    river = state.river
    if state.runner in river.before_sandbank and not river.all_shallow <= state.stones:
        return river.all_shallow
    return river.all_deep


# The rest


@rules.limit("key", "key")
@rules.enforces("key-colours")
def keys_still_there(state: State) -> Set[str]:
    return {key for key in KEYS if key not in state.keys}


@rules.limit("junior", "search")
def tiles_in_the_temple(state: State) -> Set[int]:
    return set(state.temple)  # the junior game has only five


@rules.limit("pass", "pass")
def pass_only_when_stuck(state: State) -> bool:
    if state.phase == "reward":
        return state.supply == 0
    return flip_in_your_zone(state) <= state.stones


# Most turns are misses, which change none of these.
rules.fields_read = (
    *("phase", "stones", "turned", "runners", "keys", "talismans", "spent"),
    *("columns", "junior", "talismans_per_turn"),
)
