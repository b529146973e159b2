"""What the games' encodings share."""

from collections.abc import Iterable
from typing import Any


def one_hot(value: Any, choices: Iterable[Any]) -> list[float]:
    """A 1 for the value and a 0 for every other choice."""
    return [float(value == choice) for choice in choices]


def seats_from(view: Any) -> list[int]:
    """The viewer's seat and then the others in turn, so that one policy fits every seat."""
    count = len(view.players)
    return [((view.seat or 0) + later) % count for later in range(count)]
