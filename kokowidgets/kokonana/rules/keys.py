"""The keys on the sandbank."""

from ..river import SANDBANK
from ..state import State
from .book import rules
from .setting_up import key_colours
from .turns import go_on


@rules.enforces("key")
def gets_a_key(place: str, key: str | None) -> bool:
    """Who lands on the sandbank without a key picks one."""
    return place == SANDBANK and key is None


@rules.effect("key", "key")
def pick_key(state: State, colour: str) -> State:
    """With the key in hand, the turn goes on."""
    then = state.after_key or "end"
    return go_on(state.with_key(colour), then)


@rules.limit("key", "key")
def key_is_there(
    colour: str, keys: tuple[str | None, ...]
) -> bool:
    """You pick one of the keys that nobody has taken."""
    return colour in key_colours() and colour not in keys


@rules.moment(
    "key", "jump", "flip", "talisman", "search", "pass"
)
def key_comes_first(phase: str) -> bool:
    """Everything else waits until the key is picked."""
    return phase != "key"


@rules.moment("key", "key")
def key_on_landing(phase: str) -> bool:
    """A key is picked on landing, and at no other time."""
    return phase == "key"
