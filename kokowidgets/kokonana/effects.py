"""What a move does. Each function gives the next state, and tells what happened."""

from kokowidgets.engine.events import Tell
from kokowidgets.engine.frozen import replaced
from kokowidgets.engine.moves import Move

from .rulebook import rules
from .state import BANKS, SANDBANK, TEMPLE, WALL, State


@rules.effect("jump", "jump")
@rules.enforces("reward")
def jump(state: State, move: Move, tell: Tell) -> State:
    if state.phase == "reward":
        tell("reward", "reward-jump", aside=True)
        return land(state, move.place, tell, then=None)
    return land(state, move.place, tell, then="flip")


@rules.effect("boost", "boost")
def boost(state: State, move: Move, tell: Tell) -> State:
    state = spend_talisman(state, tell)
    tell("boost", aside=True)
    return land(state, move.place, tell, then=state.phase)


@rules.enforces("jump")
def land(state: State, place: str, tell: Tell, then: str | None) -> State:
    """Move the runner. `then` is the phase that follows, or None if the turn is over."""
    tell("jump", places=(state.runner, place))
    if place in BANKS or state.runner in BANKS:
        tell("banks", places=[p for p in (state.runner, place) if p in BANKS], aside=True)
    if place in state.runners and place not in BANKS:
        tell("stone-capacity", aside=True)
    state = state._replace(runners=replaced(state.runners, state.seat, place), missed=())
    if place == SANDBANK:
        return reach_the_sandbank(state, tell, then)
    if place == TEMPLE:
        return reach_the_temple(state, tell, then)
    return state._replace(phase=then) if then else end_turn(state, tell)


@rules.enforces("key")
def reach_the_sandbank(state: State, tell: Tell, then: str | None) -> State:
    """The key comes first. The turn goes on after it."""
    tell("key", "key-owed", aside=True)
    return state._replace(phase="key", after_key=then)


@rules.enforces("arrival", "talisman-timing")
def reach_the_temple(state: State, tell: Tell, then: str | None) -> State:
    if then is None:  # by the reward jump
        tell("arrival", "arrival-late")
        return end_turn(state, tell)
    if then == "reward":  # by a boost, after flipping
        tell("talisman-timing", "late-boost")
        return state
    tell("arrival")
    return state._replace(phase="search")


@rules.effect("flip", "flip")
def flip(state: State, move: Move, tell: Tell) -> State:
    first, place = state.turned, move.place
    shown = state.shown.replace(f"{place} ", "") + f"{place} "  # the latest goes last
    tell("flip", motif=state.tiles[place])
    if first is None:
        return state._replace(phase="second-flip", turned=place, shown=shown, missed=())
    return compare_tiles(state, first, place, shown, tell)


@rules.enforces("pair", "mismatch")
def compare_tiles(state: State, first: str, second: str, shown: str, tell: Tell) -> State:
    both, motif = (first, second), state.tiles[second]
    if state.tiles[first] == motif:
        tell("pair", places=both, first=first, motif=motif)
        stones = state.stones.union(both)
        return state._replace(phase="reward", stones=stones, turned=None, shown=shown)
    tell("mismatch", places=both, first=first, motif=motif, other=state.tiles[first])
    return end_turn(state, tell, shown, missed=both)


@rules.effect("reward", "talisman")
def take_talisman(state: State, move: Move, tell: Tell) -> State:
    held = state.talismans[state.seat] + 1
    tell("reward", "reward-talisman")
    return end_turn(state._replace(talismans=replaced(state.talismans, state.seat, held)), tell)


@rules.enforces("talisman", "talisman-timing")
def spend_talisman(state: State, tell: Tell) -> State:
    held = state.talismans[state.seat] - 1
    tell("talisman", places=())
    tell("talisman-timing", places=(), most=state.talismans_per_turn, aside=True)
    return state._replace(
        talismans=replaced(state.talismans, state.seat, held), spent=state.spent + 1, missed=()
    )


@rules.effect("key", "key")
def pick_key(state: State, move: Move, tell: Tell) -> State:
    tell("key", places=[SANDBANK])
    tell("key-colours", "key-lock", aside=True)
    then = state.after_key
    state = state._replace(keys=replaced(state.keys, state.seat, move.colour), after_key=None)
    return state._replace(phase=then) if then else end_turn(state, tell)


@rules.effect("peek", "peek")
def peek(state: State, move: Move, tell: Tell) -> State:
    state = spend_talisman(state, tell)
    tell("peek")
    return look(state, move.place, tell, "peek")


@rules.effect("search", "search")
@rules.enforces("win")
def search(state: State, move: Move, tell: Tell) -> State:
    seat, number = state.seat, move.place
    tell("search")
    state = look(state, number, tell, "search")
    if state.temple[number] == state.keys[seat]:
        tell("win", colour=state.keys[seat])
        return state._replace(seat=None, phase="over", winner=seat, missed=())
    tell("search", "search-failed", colour=state.keys[seat])
    failed = replaced(state.failed, seat, state.failed[seat] | {number})
    return end_turn(state._replace(failed=failed), tell)


@rules.enforces("open-search")
def look(state: State, number: int, tell: Tell, rule: str) -> State:
    """Everybody learns which temple tile it is. Only the player learns what it shows."""
    seat, picture = state.seat, state.temple[number]
    tell("open-search", aside=True)
    tell(rule, "sees-wall" if picture == WALL else "sees-lock", colour=picture, to=seat)
    return state._replace(looked=replaced(state.looked, seat, state.looked[seat] | {number}))


@rules.effect("pass", "pass")
def pass_turn(state: State, move: Move, tell: Tell) -> State:
    tell("pass", "pass-no-supply" if state.phase == "reward" else "pass")
    return end_turn(state, tell)


@rules.enforces("turn", "solo")
def end_turn(state: State, tell: Tell, shown: str = "", missed: tuple[str, ...] = ()) -> State:
    seat = (state.seat + 1) % len(state.runners)
    phase = "search" if state.runners[seat] == TEMPLE else "jump"
    tell("solo" if seat == state.seat else "turn", seat=seat, places=(), aside=True)
    turn, shown = state.turn + 1, shown or state.shown
    return state._replace(
        seat=seat, phase=phase, turn=turn, turned=None, spent=0, shown=shown, missed=missed
    )
