"""Lesson 2: score a plan. A cell is a pair (row, column), both from 0."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, product
from random import Random
from typing import Any

from kokowidgets.drawing.svg import Picture
from kokowidgets.engine.chance import pick
from kokowidgets.kommt_rein import Plan
from kokowidgets.kommt_rein.plan import CORNER_POINTS

from .exercise import Exercise

Cell = tuple[int, int]
Rows = list[str]
Beside = Callable[[int, int], set[Cell]]

LETTERS = "YGBR"
CELLS = list(product(range(5), range(5)))
CORNERS = [(0, 0), (0, 4), (4, 0), (4, 4)]
SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


# Solutions. `beside` lets the wrong answers below share them.


def count_chips(rows: Rows, colour: str) -> int:
    return "".join(rows).count(colour)


def neighbours(row: int, column: int) -> set[Cell]:
    return unchecked(row, column).intersection(CELLS)


def flood(rows: Rows, row: int, column: int) -> list[Cell]:
    return _flood(neighbours, rows, row, column)


def largest_group(rows: Rows, colour: str) -> int:
    return _largest(neighbours, rows, colour)


def corner_points(rows: Rows) -> int:
    return Plan(rows).corner_points


def score(rows: Rows) -> int:
    return Plan(rows).score


def _flood(beside: Beside, rows: Rows, row: int, column: int) -> list[Cell]:
    group = [(row, column)]
    for cell in group:
        for r, c in sorted(beside(*cell)):
            if (r, c) not in group and rows[r][c] == rows[row][column]:
                group.append((r, c))
    return group


def _sizes(beside: Beside, rows: Rows, colour: str) -> list[int]:
    return [len(_flood(beside, rows, r, c)) for r, c in CELLS if rows[r][c] == colour] or [0]


def _largest(beside: Beside, rows: Rows, colour: str) -> int:
    return max(_sizes(beside, rows, colour))


def _score(beside: Beside, rows: Rows) -> int:
    return sum(_largest(beside, rows, colour) for colour in LETTERS) + corner_points(rows)


# Common mistakes


def unchecked(row: int, column: int) -> set[Cell]:
    return {(row + down, column + right) for down, right in SIDES}


def with_diagonals(row: int, column: int) -> set[Cell]:
    return {(r, c) for r, c in CELLS if max(abs(r - row), abs(c - column)) == 1}


def below_zero(row: int, column: int) -> set[Cell]:
    return {(r, c) for r, c in unchecked(row, column) if -5 <= r < 5 and -5 <= c < 5}


def all_round(row: int, column: int) -> set[Cell]:
    return {(r % 5, c % 5) for r, c in unchecked(row, column)}


def onward_only(row: int, column: int) -> set[Cell]:
    return {cell for cell in neighbours(row, column) if cell > (row, column)}


DIAGONALS = "Are you counting diagonals? Cells are neighbours only if they share a side."
WRAPS = (
    "Does it wrap round the edge? To Python, index -1 is the last item, and no error. "
    "Test that row and column are from 0 to 4."
)
WRONG_NEIGHBOURS: dict[str, Beside] = {
    DIAGONALS: with_diagonals,
    WRAPS: below_zero,
    "Opposite edges of a plan don't touch, so nothing may wrap round.": all_round,
    "A cell has neighbours on four sides: also above it and to its left.": onward_only,
}
ADDS_ALL = "Are you adding all the groups of a colour? Only the largest one counts."


def _with_wrong_neighbours(function: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    return {hint: partial(function, beside) for hint, beside in WRONG_NEIGHBOURS.items()}


def _corners_of(rows: Rows) -> list[str]:
    return [rows[r][c] for r, c in CORNERS]


# Cases


def rows_with(chips: Iterable[tuple[Cell, str]]) -> Rows:
    letters = dict(chips)
    return ["".join(letters.get((r, c), ".") for c in range(5)) for r in range(5)]


def plans() -> Iterator[Rows]:
    """Every plan with up to two red chips, a few awkward shapes, and many full or half-full."""
    for count in range(3):
        yield from (rows_with((cell, "R") for cell in some) for some in combinations(CELLS, count))
    yield ["RRRRR", "....R", "RRR.R", "R...R", "RRRRR"]
    yield ["R.R.R", "R.R.R", "RRRRR", ".....", "RR.RR"]
    yield ["RRRRR"] * 5
    rng = Random(2)
    for mix in ("YGBR", "YGBRRR", "RRY.", "YYGGBBRR..") * 10:
        yield rows_with((cell, pick(mix, rng)) for cell in CELLS)


def plans_and_colours() -> Iterator[tuple[Rows, str]]:
    for rows in plans():
        yield from ((rows, c) for c in LETTERS if c == "R" or len(set("".join(rows))) > 2)


def plans_and_starts() -> Iterator[tuple[Rows, int, int]]:
    for rows in plans():
        chips = [(r, c) for r, c in CELLS if rows[r][c] != "."]
        yield from ((rows, *cell) for cell in dict.fromkeys(chips[:1] + chips[-1:]))


def corner_plans() -> Iterator[Rows]:
    rng = Random(3)
    for letters in product("YGBR.", "YG.", "YGB.", "YR."):
        yield rows_with(zip(CORNERS, letters, strict=True))
    for _ in range(10):
        yield rows_with((cell, pick(LETTERS, rng)) for cell in CELLS)


def one_chip_fewer(rows: Rows, *rest: Any) -> Iterator[tuple[Any, ...]]:
    for gone in CELLS:
        if rows[gone[0]][gone[1]] != "." and gone != rest:  # a flood keeps its start
            yield rows_with(((r, c), rows[r][c]) for r, c in CELLS if (r, c) != gone), *rest


def _on_the_plan(cells: Iterable[Any]) -> list[Cell]:
    """Where Python would look: index -1 is the far edge."""
    return [(r % 5, c % 5) for r, c in cells if r < 5 and c < 5]


def draw_neighbours(cells: Any, row: int, column: int) -> Picture:
    return Plan(rows_with([((row, column), "R")])).marked(_on_the_plan(cells))


def draw_flood(cells: Any, rows: Rows, row: int, column: int) -> Picture:
    return Plan(rows).marked({**dict.fromkeys(_on_the_plan(cells), ""), (row, column): "start"})


def is_the_group(cells: Any, rows: Rows, row: int, column: int) -> bool:
    found = sorted(map(tuple, cells))
    if len(set(found)) < len(found):
        raise ValueError("A cell is in it twice.")
    return found == sorted(flood(rows, row, column))


EXERCISES = [
    Exercise(
        "count_chips",
        plans_and_colours,
        "Go through the rows, and add up `row.count(colour)`.",
        solution=count_chips,
        simpler=one_chip_fewer,
        mistakes={
            "`rows` holds whole rows, and none of them is a single letter. Count in each row.": (
                lambda rows, colour: rows.count(colour)
            ),
            "Only the first row is counted. Is `return` inside the loop?": (
                lambda rows, colour: rows[0].count(colour)
            ),
            "Only the last row is counted. Add to the total with `+=`.": (
                lambda rows, colour: rows[-1].count(colour)
            ),
        },
    ),
    Exercise(
        "neighbours",
        lambda: CELLS,
        "List the cells above, below, left and right. Keep those with both numbers from 0 to 4.",
        solution=neighbours,
        picture=draw_neighbours,
        mistakes={**WRONG_NEIGHBOURS, "Rows and columns stop at 0 and at 4. " + WRAPS: unchecked},
    ),
    Exercise(
        "flood",
        plans_and_starts,
        "Begin with a list of just the start. For each cell in the list, append those neighbours "
        "that have the same colour and are not in it yet.",
        solution=flood,
        accept=is_the_group,
        simpler=one_chip_fewer,
        picture=draw_flood,
        mistakes={
            hint: lambda *case, wrong=wrong: set(wrong(*case))
            for hint, wrong in _with_wrong_neighbours(_flood).items()
        },
    ),
    Exercise(
        "largest_group",
        plans_and_colours,
        "Flood from every chip of that colour, and keep the largest size. With no chip it is 0.",
        solution=largest_group,
        simpler=one_chip_fewer,
        mistakes={
            **_with_wrong_neighbours(_largest),
            ADDS_ALL: count_chips,
            "That is the first group, which need not be the largest.": (
                lambda rows, colour: _sizes(neighbours, rows, colour)[0]
            ),
            "That is the last group, which need not be the largest.": (
                lambda rows, colour: _sizes(neighbours, rows, colour)[-1]
            ),
        },
    ),
    Exercise(
        "corner_points",
        corner_plans,
        "Put the four corners into a set. Two colours score 3, three score 6, and four score 10.",
        solution=corner_points,
        simpler=one_chip_fewer,
        mistakes={
            'A free corner is a ".", and that is no colour.': (
                lambda rows: CORNER_POINTS[len(set(_corners_of(rows)))]
            ),
            "That is the number of colours. Now turn it into points.": (
                lambda rows: len(set(_corners_of(rows)) - {"."})
            ),
        },
    ),
    Exercise(
        "score",
        lambda: [*plans(), *corner_plans()],
        'Add the largest group of each colour in "YGBR", and the corner points.',
        solution=score,
        simpler=one_chip_fewer,
        mistakes={
            **_with_wrong_neighbours(_score),
            ADDS_ALL: lambda rows: 25 - count_chips(rows, ".") + corner_points(rows),
            "The corners score too.": lambda rows: score(rows) - corner_points(rows),
        },
    ),
]
