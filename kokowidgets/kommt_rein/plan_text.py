"""Reading a plan as people write it down."""

import os
import re
from collections.abc import Iterable
from typing import Any

from ..engine.text import lines_of, read_text, shown
from .grid import CELLS, FREE, LETTER_OF, SIZE
from .moves import ALIASES

_HOW = "A plan is five rows of five cells, each Y, G, B, R or a dot."
_LETTERS = {word: LETTER_OF[colour] for word, colour in ALIASES.items() if colour in LETTER_OF}
_LETTERS |= {**LETTER_OF, FREE: FREE, "": FREE}


def read_plan(rows: Any) -> str:
    """The 25 letters in reading order, from one text, a file or five rows."""
    lines = lines_of(_as_text(rows))
    if lines and re.sub(r"[\s,;|]", "", lines[0][1]) in ("abcde", "12345", "2345"):
        del lines[0]  # column headings
    if len(lines) == 1:
        lines = [(lines[0][0], row) for row in _rows_in(lines[0][1])]
    cells = [_read_row(number, line) for number, line in lines[: SIZE + 1]]
    if len(lines) != SIZE:
        raise ValueError(f"This plan has {len(lines)} rows. {_HOW}")
    return "".join(cells)


def _as_text(rows: Any) -> str:
    if isinstance(rows, os.PathLike):
        return read_text(rows)
    if isinstance(rows, str):
        return rows
    try:
        return "\n".join(row if isinstance(row, str) else _joined(row) for row in rows)
    except TypeError:
        raise ValueError(f"{shown(rows)} is no plan. {_HOW}") from None


def _joined(cells: Iterable[str | None]) -> str:
    return " ".join(FREE if cell is None else cell for cell in cells)


def _rows_in(line: str) -> list[str]:
    if len(letters := "".join(line.split())) == len(CELLS):
        return [letters[start : start + SIZE] for start in range(0, len(CELLS), SIZE)]
    return re.split(r"\s*[/|,;]\s*", line) if re.search("[/|,;]", line) else line.split()


def _read_row(number: int, line: str) -> str:
    words = [word.strip(" \t\"'") for word in re.split("[,;]", line)]
    if len(words) < SIZE:  # no spreadsheet row, whose empty cells count
        words = re.sub("[,;|\"']", " ", line).split()
        if not all(word in _LETTERS for word in words):
            words = [c for word in words for c in ([word] if word in _LETTERS else word)]
    while len(words) > SIZE and not words[-1]:
        words.pop()
    for word in words:
        if word not in _LETTERS:
            raise ValueError(f"Line {number} ({shown(line)}): {shown(word)} is no colour. {_HOW}")
    if len(words) != SIZE:
        raise ValueError(f"Line {number} ({shown(line)}) has {len(words)} cells. {_HOW}")
    return "".join(_LETTERS[word] for word in words)
