"""Many frames in little room: each step names only what changed, and each value is written once."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

Sections = Mapping[str, Mapping[str, Any]]  # one frame, such as {"wide": {"a1": a shape}}


class Film:
    """`unpack` in replay.js reads it."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._numbers: dict[str, int] = {}

    def reel(self, frames: Iterable[Sections]) -> list[list[int]]:
        """For each frame the numbers of a slot and its new value, in turn. None empties a slot."""
        steps: list[list[int]] = []
        before: Sections = {}
        for frame in frames:
            changes: list[int] = []
            for section, entries in frame.items():
                old = before.get(section, {})
                for key, value in {**dict.fromkeys(old), **entries}.items():
                    if value != old.get(key):
                        changes += self._number([section, key]), self._number(value)
            steps.append(changes)
            before = frame
        return steps

    def _number(self, value: Any) -> int:
        number = self._numbers.setdefault(json.dumps(value), len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number
