"""From the sets that limits allow to the moves of one kind, quickly.

Most limits give the same few sets again and again. Each of those is turned into a number once,
whose bit n stands for move n, and one `&` then applies it.
"""

from collections.abc import Iterable
from typing import Any

from .moves import Move
from .rules import Limit

_SETS_KEPT = 200
_SELECTIONS_KEPT = 10_000


class Bits(dict[frozenset[Any], int]):
    """One limit's sets, as numbers."""

    __slots__ = ("ever_new", "moves", "part")

    def __init__(self, moves: list[Move], part: str) -> None:
        self.moves, self.part = moves, part
        self.ever_new = False  # its sets of places seldom repeat, so remembering doesn't pay

    def __missing__(self, allowed: frozenset[Any]) -> int:
        if len(self) >= _SETS_KEPT:
            self.ever_new = self.part == "place"
            self.clear()
        parts = (getattr(move, self.part, move) for move in self.moves)
        bits = self[allowed] = sum(1 << n for n, part in enumerate(parts) if part in allowed)
        return bits


class Kind:
    """The moves of one kind, and the limits on them."""

    def __init__(self, moves: list[Move], limits: Iterable[Limit]) -> None:
        usual = "colour" if moves[0].place is None else "place"
        self.limits = [limit._replace(part=limit.part or usual) for limit in limits]
        self._asked = [(limit.function, Bits(moves, limit.part)) for limit in self.limits]
        self._moves, self._all = moves, (1 << len(moves)) - 1
        self._selections: dict[int, tuple[Move, ...]] = {}

    def allowed(self, state: Any) -> tuple[Move, ...]:
        bits, places = self._all, None
        for function, bits_of in self._asked:
            verdict = function(state)
            if verdict is True:
                continue
            if not verdict:
                return ()
            if not bits_of.ever_new:
                bits &= bits_of[frozenset(verdict)]
            else:
                places = frozenset(verdict) if places is None else places.intersection(verdict)
        moves = self._selections.get(bits) or self._select(bits)
        if places is None:
            return moves
        left = []
        for move in moves:  # before Python 3.12, a loop is faster than a comprehension
            if move.place in places:
                left.append(move)
        return tuple(left)

    def _select(self, bits: int) -> tuple[Move, ...]:
        if not bits:
            return ()
        if len(self._selections) >= _SELECTIONS_KEPT:
            self._selections.clear()
        moves = tuple([move for n, move in enumerate(self._moves) if bits >> n & 1])
        self._selections[bits] = moves
        return moves
