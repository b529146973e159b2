"""What is in the box, and how it is laid out."""

from ..river import MOTIFS, WALL
from .book import rules


@rules.enforces("setup")
def box_contents(
    tiles_per_motif: int, junior: bool
) -> dict[str, list[str]]:
    """Each of these heaps is shuffled and laid face down."""
    return {
        "shallow": river_tiles(20, tiles_per_motif),
        "deep": river_tiles(20, tiles_per_motif),
        "temple": temple_tiles(junior),
    }


@rules.enforces("setup")
def talismans_in_the_box() -> int:
    """The talismans wait in the supply."""
    return 13


@rules.enforces("junior", "setup")
def temple_tiles(junior: bool) -> list[str]:
    """There is a lock for each key. Juniors have no walls."""
    locks = list(key_colours())
    if junior:
        return locks
    return locks + [WALL] * 3


@rules.enforces("river-shape")
def lanes_of_the_river(columns: int) -> int:
    """The tiles of each half lie in columns and lanes."""
    return 20 // columns


@rules.enforces("motifs")
def river_tiles(count: int, tiles_per_motif: int) -> list[str]:
    """One picture after another, until there are enough."""
    tiles: list[str] = []
    for motif in MOTIFS:
        if len(tiles) < count:
            tiles += [motif] * tiles_per_motif
    return tiles


@rules.enforces("key-colours", "setup")
def key_colours() -> list[str]:
    """A key of each of these colours lies on the sandbank."""
    return ["purple", "black", "orange", "white", "pink"]


@rules.enforces("first-seat")
def first_seat(players: int) -> int:
    """The first seat begins. Seats count from zero."""
    return 0
