"""The course's puzzles, which catalogue.toml lists."""

import tomllib
from pathlib import Path
from typing import Any

from kokowidgets.engine.frozen import FrozenDict
from kokowidgets.text.language import current_language

from .puzzle import Puzzle
from .river import River


class CoursePuzzle(Puzzle):
    """It speaks both languages, and may have a key and a temple."""

    def __init__(self, entry: dict[str, Any], rivers: list[River]) -> None:
        super().__init__(entry["name"], rivers)
        self._entry, self._counts = entry, entry.get("counts", False)

    @property
    def task(self) -> str:
        return self._entry["task"][current_language()]

    @property
    def hint(self) -> str:
        return self._entry["hint"][current_language()]


def _read(entry: dict[str, Any]) -> CoursePuzzle:
    pictures = [line.split() for line in entry["rivers"].splitlines() if line.strip()]
    rivers = [tuple(row for row in rows if row != "-") for rows in zip(*pictures, strict=True)]
    locks = entry.get("locks", [None] * len(rivers))
    return CoursePuzzle(entry, list(map(River, rivers, locks)))


_ENTRIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["puzzle"]
puzzles = FrozenDict((entry["name"], _read(entry)) for entry in _ENTRIES)
