"""One player's stable, and what it scores."""

from collections.abc import Iterable, Mapping
from typing import Any

from kokowidgets.drawing.scene import Scene
from kokowidgets.drawing.svg import Picture, to_img
from kokowidgets.text.checks import listed, one_of, whole_number

from .grid import (
    ALL_CELLS,
    CELLS,
    COLOUR_OF,
    COLOURS,
    CORNERS,
    FREE,
    INDEX,
    LETTER_OF,
    NEIGHBOURS,
    SIZE,
)
from .moves import ALIASES
from .plan_text import read_plan
from .rulebook import rules

CORNER_POINTS = {0: 0, 1: 0, 2: 3, 3: 6, 4: 10}  # by the number of different colours


def read_colour(colour: Any, name: str = "A colour") -> str:
    return one_of(name, colour, COLOURS, ALIASES)


class Plan:
    """Five rows of Y, G, B, R and a dot for a free cell. A plan never changes."""

    __slots__ = ("_free", "_letters", "_score")

    def __init__(self, rows: Any = (FREE * SIZE,) * SIZE) -> None:
        self._letters: str = rows._letters if isinstance(rows, Plan) else read_plan(rows)
        self._free = frozenset(cell for cell in CELLS if self._letters[INDEX[cell]] == FREE)
        self._score: int | None = None

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(self._letters[start : start + SIZE] for start in range(0, len(CELLS), SIZE))

    @property
    def free(self) -> frozenset[str]:
        """The cells without a chip."""
        return self._free

    @property
    def score(self) -> int:
        if self._score is None:
            self._score = total(self)
        return self._score

    @property
    def corner_points(self) -> int:
        return corner_points(self)

    def largest_group(self, colour: str) -> frozenset[str]:
        """The cells of the group that scores for this colour."""
        return largest_group(self, read_colour(colour))

    def with_chip(self, cell: str, colour: str) -> "Plan":
        """A new plan with one more chip."""
        if cell not in self._free or colour not in LETTER_OF:
            cell, colour = one_of("A free cell", cell, sorted(self._free)), read_colour(colour)
        index, letters, plan = INDEX[cell], self._letters, object.__new__(Plan)
        plan._letters = f"{letters[:index]}{LETTER_OF[colour]}{letters[index + 1 :]}"
        plan._free = self._free - {cell}
        plan._score = None
        return plan

    def marked(self, cells: Iterable[Any] = ()) -> Picture:
        """A picture with these cells ringed: names such as "b3", or pairs (row, column) from 0.

        A dict gives each cell a short text.
        """
        from .game import KommtRein
        from .picture import draw_plan

        marks = {
            _read_cell(cell): cells[cell] if isinstance(cells, Mapping) else ""
            for cell in listed("cells", [*cells] if isinstance(cells, Mapping) else cells)
        }
        scene = Scene(rules.words)
        draw_plan(self, scene, marks)
        text = f"{self!r}, score {self.score}" + (f", marked: {' '.join(marks)}" if marks else "")
        return Picture(to_img(scene, KommtRein.sprites(), text, width=300), text)

    def __getitem__(self, cell: str) -> str | None:
        if not isinstance(cell, str) or cell not in ALL_CELLS:
            try:
                cell = one_of("A cell", cell, CELLS)
            except ValueError as error:
                raise KeyError(str(error)) from None
        return COLOUR_OF.get(self._letters[INDEX[cell]])

    __iter__ = None  # else Python would try plan[0], plan[1], ...

    def __eq__(self, other: object) -> bool:
        return self._letters == other._letters if isinstance(other, Plan) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._letters)

    def __reduce__(self) -> tuple[Any, ...]:
        return Plan, (self.rows,)

    def __repr__(self) -> str:
        return f"Plan({list(self.rows)!r})"

    def _repr_html_(self) -> str:
        return self.marked().html


def _read_cell(cell: Any) -> str:
    if isinstance(cell, tuple | list) and len(cell) == 2:
        row = whole_number("A cell's row", cell[0], 0, SIZE - 1)
        return CELLS[row * SIZE + whole_number("A cell's column", cell[1], 0, SIZE - 1)]
    return one_of("A cell", cell, CELLS)


@rules.enforces("groups")
def largest_group(plan: Plan, colour: str) -> frozenset[str]:
    letter = LETTER_OF[colour]
    cells = [cell for cell, here in zip(CELLS, plan._letters, strict=True) if here == letter]
    unvisited = set(cells)
    largest: list[str] = []
    for start in cells:
        if start in unvisited:
            unvisited.remove(start)
            group = [start]
            for cell in group:  # the list grows while we walk along it
                for neighbour in NEIGHBOURS[cell]:
                    if neighbour in unvisited:
                        unvisited.remove(neighbour)
                        group.append(neighbour)
            largest = max(largest, group, key=len)
    return frozenset(largest)


@rules.enforces("corners")
def corner_points(plan: Plan) -> int:
    """Two different colours score 3, three 6, and four 10."""
    colours = {plan[corner] for corner in CORNERS} - {None}
    return CORNER_POINTS[len(colours)]


@rules.enforces("win")
def total(plan: Plan) -> int:
    return sum(len(largest_group(plan, colour)) for colour in COLOURS) + corner_points(plan)
