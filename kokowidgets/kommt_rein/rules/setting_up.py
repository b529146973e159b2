"""The chips, the wheel, and the opening."""

from ..grid import COLOURS, CORNERS
from .book import rules


@rules.enforces("setup")
def all_chips() -> list[str]:
    """The chips of all colours are mixed, face down."""
    chips: list[str] = []
    for colour in COLOURS:
        chips += [colour] * chips_of(colour)
    return chips


@rules.enforces("chip-colours", "setup")
def chips_of(colour: str) -> int:
    """The box holds this many chips of a colour."""
    return 25


@rules.enforces("wheel")
def wheel() -> list[str]:
    """Each sector is as likely as any other. It shows the
    first call and the second: w is white, y yellow."""
    return [
        "w1/y1", "y2/w4", "w3/y5", "*/w1", "y4/w2", "w5/*",
        "y1/w3", "w2/y4", "y3/y1", "*/y2", "w4/y3", "y5/*",
        "w1/y2", "y2/w5", "w3/w5", "*/w2", "y4/w1", "w5/y4",
        "y1/*", "w2/y5", "y3/w4", "*/y3", "w4/*", "y5/w3",
    ]  # fmt: skip


@rules.enforces("opening-chip", "solo")
def has_opening(players: int) -> bool:
    """In a small game, each player first places a chip."""
    return players < 4


@rules.limit("opening-chip", "place", phase="opening")
def opening_cell(place: str) -> bool:
    """An opening chip goes anywhere but in a corner."""
    return place not in CORNERS


@rules.moment("opening-chip", "spin")
def opening_chips_come_first(phase: str) -> bool:
    """The wheel waits until the opening chips are placed."""
    return phase != "opening"
