"""A puzzle's river: rows of text, and the ways across them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kokowidgets.text.messages import shown

from .speech import say

Cell = tuple[int, int]  # a row and a column, from 0

STONE, WATER, START, KEY = "o", ".", "R", "K"
JUMPS = {"forward": (0, 1), "up": (-1, 0), "down": (1, 0)}
MOST_ROWS, MOST_COLUMNS = 6, 16


@dataclass(frozen=True)
class River:
    """The far bank is the column to the right of the last one."""

    rows: tuple[str, ...]
    lock: int | None = None  # with a temple: the row of the door that the key opens

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def size(self) -> int:
        return len(self.rows) * self.width

    @property
    def start(self) -> Cell:
        return self.cells(START)[0]

    def cells(self, letters: str) -> list[Cell]:
        return [
            (row, column)
            for row, text in enumerate(self.rows)
            for column, letter in enumerate(text)
            if letter in letters
        ]

    def carries(self, cell: Cell) -> bool:
        row, column = cell
        if not (0 <= row < len(self.rows) and column <= self.width):
            return False
        return self.is_bank(cell) or self.rows[row][column] != WATER

    def is_bank(self, cell: Cell) -> bool:
        return cell[1] >= self.width

    def distances(self, start: Cell) -> dict[Cell, int]:
        """The fewest jumps to each cell that can be reached, nearest first."""
        distances, waiting = {start: 0}, [start]
        for cell in waiting:
            for onward in (beside(cell, direction) for direction in JUMPS):
                if onward not in distances and self.carries(onward):
                    distances[onward] = distances[cell] + 1
                    waiting.append(onward)
        return distances

    def jumps_to_bank(self, start: Cell) -> int | None:
        return next((n for cell, n in self.distances(start).items() if self.is_bank(cell)), None)


def beside(cell: Cell, direction: str) -> Cell:
    down, right = JUMPS[direction]
    return cell[0] + down, cell[1] + right


def read_rivers(given: Any) -> tuple[River, ...]:
    if not isinstance(given, list | tuple) or not given:
        raise ValueError(say("river.no-list", given=shown(given)))
    return tuple(_read_river(river, number) for number, river in enumerate(given, 1))


def _read_river(given: Any, number: int) -> River:
    """A list of rows, or one text with a row on each line."""
    if isinstance(given, River):
        return given
    rows = given.strip().splitlines() if isinstance(given, str) else given
    if not isinstance(rows, list | tuple) or not rows:
        raise ValueError(say("river.no-rows", river=number, given=shown(given)))
    if len(rows) > MOST_ROWS:
        raise ValueError(say("river.too-high", river=number, count=len(rows), most=MOST_ROWS))
    rows = [row.strip() if isinstance(row, str) else row for row in rows]
    for index in range(len(rows)):
        if cause := _fault_in_row(rows, index):
            raise _refusal(number, rows, index, cause)
    river = River(tuple(rows))
    if not river.cells(START):
        advice = say("river.own-list") if isinstance(given, str) and len(rows) == 1 else ""
        raise ValueError(f"{say('river.no-start', river=number, rows=repr(rows))} {advice}".strip())
    if river.jumps_to_bank(river.start) is None:
        row, column = max(river.distances(river.start), key=lambda cell: cell[1])
        raise _refusal(number, rows, row, say("river.no-way", column=column + 1))
    return river


def _fault_in_row(rows: Sequence[Any], index: int) -> str:
    row = rows[index]
    if not isinstance(row, str) or not row:
        return say("river.no-text")
    if len(row) > MOST_COLUMNS:
        return say("river.too-wide", count=len(row), most=MOST_COLUMNS)
    for column, letter in enumerate(row, 1):
        if letter not in (STONE, WATER, START):
            return say("river.letter", letter=repr(letter), column=column)
    if len(row) != len(rows[0]):
        return say("river.uneven", count=len(row), first=len(rows[0]))
    if "".join(rows[: index + 1]).count(START) > 1:
        return say("river.two-starts")
    return ""


def _refusal(number: int, rows: Sequence[Any], index: int, cause: str) -> ValueError:
    where = say("river.where", river=number, row=index + 1, text=shown(rows[index]))
    return ValueError(f"{where}: {cause}")
