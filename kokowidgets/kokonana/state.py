"""The river, the pieces, and one position."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from kokowidgets.engine.frozen import FrozenDict, quick_replace

from .rulebook import rules

VILLAGE, SANDBANK, TEMPLE = BANKS = ("village", "sandbank", "temple")
MOTIFS = (
    *("turtle", "fish", "stones", "log", "lily"),
    *("frog", "crocodile", "barrel", "duck", "coconut"),
)
KEYS = ("purple", "black", "orange", "white", "pink")
RUNNER_COLOURS = ("blue", "green", "red", "yellow")
WALL = "wall"
TALISMANS = 13
ZONE_TILES = 20
LETTERS = "abcdefghij"


@rules.enforces("river-shape")
def river_tiles(columns: int) -> tuple[str, ...]:
    """Each half of the river has this many columns: a1, a2 … in the shallow water come first."""
    lanes = range(1, ZONE_TILES // columns + 1)
    return tuple(f"{letter}{lane}" for letter in LETTERS[: 2 * columns] for lane in lanes)


class River:
    """Where the places lie. Columns count from the village, which is 0."""

    def __init__(self, columns: int) -> None:
        self.columns, self.lanes = columns, ZONE_TILES // columns
        self.tiles = river_tiles(columns)
        self.shallow, self.deep = self.tiles[:ZONE_TILES], self.tiles[ZONE_TILES:]
        self.places = (VILLAGE, *self.shallow, SANDBANK, *self.deep, TEMPLE)
        self.all_shallow, self.all_deep = frozenset(self.shallow), frozenset(self.deep)
        self.all_tiles = frozenset(self.tiles)
        self.face_down: dict[str, str | None] = dict.fromkeys(self.tiles)
        self.other_tiles = {place: self.all_tiles - {place} for place in self.tiles}

        self.column = {VILLAGE: 0, SANDBANK: columns + 1, TEMPLE: 2 * columns + 2}
        self.column |= {p: LETTERS.index(p[0]) + 1 + (p in self.all_deep) for p in self.tiles}
        self.lane = {place: int(place[1]) for place in self.tiles}
        self.before_sandbank = self.all_shallow | {VILLAGE}
        self.not_behind = {
            here: frozenset(p for p in self.places if self.column[p] >= self.column[here])
            for here in self.places
        }

    @rules.enforces("jump", "banks")
    def touch(self, here: str, there: str) -> bool:
        """Whether two places are neighbours. A bank touches every lane beside it."""
        if here == there or abs(self.column[here] - self.column[there]) > 1:
            return False
        return here in BANKS or there in BANKS or abs(self.lane[here] - self.lane[there]) <= 1

    @lru_cache(maxsize=16)  # noqa: B019
    def tiles_but(self, stones: frozenset[str]) -> frozenset[str]:
        return self.all_tiles - stones

    @cache  # noqa: B019 (there are only two rivers)
    def reach(self, here: str) -> frozenset[str]:
        """The places one jump away, face down or not."""
        return frozenset(there for there in self.not_behind[here] if self.touch(here, there))


RIVERS = {4: River(4), 5: River(5)}


@quick_replace
class State(NamedTuple):
    seat: Any  # who is due, from 0; None once over
    phase: str  # "jump", "flip", "second-flip", "reward", "key", "search" or "over"
    tiles: FrozenDict[str, str]
    temple: FrozenDict[int, str]
    stones: frozenset[str]
    runners: tuple[str, ...]
    keys: tuple[str | None, ...]
    talismans: tuple[int, ...]
    looked: tuple[frozenset[int], ...]  # by seat: the temple tiles peeked at or searched
    failed: tuple[frozenset[int], ...]  # by seat: the temple tiles searched in vain
    shown: str  # all tiles ever turned up, the latest last, such as "c2 a1 "
    columns: int
    junior: bool
    talismans_per_turn: int
    turn: int = 1
    turned: str | None = None  # this turn's first flip
    missed: tuple[str, ...] = ()  # the two tiles, if the last move was a miss
    spent: int = 0  # talismans handed back in this turn
    after_key: str | None = None  # the phase to go on with; None ends the turn
    winner: int | None = None

    @property
    def river(self) -> River:
        return RIVERS[self.columns]

    @property
    def runner(self) -> str:
        """Where the player who is due stands."""
        return self.runners[self.seat]

    @property
    def supply(self) -> int:
        return TALISMANS - sum(self.talismans)
