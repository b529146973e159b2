"""Dice that never run out. The n-th roll follows from the seed, so an undo can't change it."""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from kokowidgets.text.checks import whole_number

MAX_SIDES = 10**9


@dataclass(slots=True)
class Luck:
    """All the rolls of one game: `first` as they are given, and the rest from the seed."""

    seed: int
    first: tuple[int, ...] = ()
    is_used: bool = field(default=False, compare=False)
    log: list[tuple[int, int]] | None = field(default=None, compare=False)  # (which roll, number)

    def number(self, which: int, sides: int) -> int:
        if which < len(self.first) and self.first[which] <= sides:
            number = self.first[which]
        else:
            digest = blake2b(b"dice %d %d" % (self.seed, which), digest_size=8).digest()
            number = int.from_bytes(digest) % sides + 1
        if self.log is not None:
            self.log.append((which, number))
        return number


@dataclass(frozen=True, slots=True, repr=False)
class Dice:
    """A frozen value for the state. Each roll gives the dice to keep for the next one."""

    _luck: Luck = field(hash=False)
    _rolled: int = 0

    def roll(self, sides: int = 6) -> tuple[int, "Dice"]:
        """`number, dice = state.dice.roll(6)` gives a number from 1 to 6."""
        if type(sides) is not int or not 1 <= sides <= MAX_SIDES:
            sides = whole_number("The number of sides", sides, 1, MAX_SIDES)
        return self._luck.number(self._rolled, sides), Dice(self._luck, self._rolled + 1)

    def __repr__(self) -> str:
        return f"<dice, rolled {self._rolled}×>"


class FreshDice:
    """`self.dice`. Unlike a property, it lets a game use that name for something of its own."""

    def __get__(self, game: Any, owner: Any = None) -> Any:
        if game is None:
            return self
        if (luck := game._setup.luck) is None:
            raise TypeError("self.dice is for `start`. In `make_deal`, use its `rng`.")
        luck.is_used = True
        return Dice(luck)
