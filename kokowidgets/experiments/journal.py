"""The game in hand, noted move by move where it outlasts the death of its process."""

import mmap
from pathlib import Path

HEADER = 24  # bytes
GAME, LENGTH, LOADING = range(3)  # the game's number, its moves so far, a bot being copied
NOBODY = -1


class Journal:
    """A move is noted as its place in the game's list of all moves."""

    def __init__(self, memory: bytearray | mmap.mmap) -> None:
        self.head = memoryview(memory)[:HEADER].cast("q")
        self.codes = memoryview(memory)[HEADER:].cast("H")

    @staticmethod
    def size(max_moves: int) -> int:
        return HEADER + 2 * max_moves

    @classmethod
    def open(cls, path: Path | None, max_moves: int) -> "Journal":
        if path is None:
            return cls(bytearray(cls.size(max_moves)))
        with path.open("r+b") as file:
            file.truncate(cls.size(max_moves))
            return cls(mmap.mmap(file.fileno(), 0))

    @classmethod
    def left_in(cls, path: Path) -> "Journal | None":
        """What a dead process had noted, if it had begun a game."""
        data = path.read_bytes()
        return cls(bytearray(data)) if data else None

    def begin(self, number: int) -> None:
        self.head[GAME], self.head[LENGTH], self.head[LOADING] = number, 0, NOBODY

    @property
    def moves(self) -> bytes:
        return self.codes[: self.head[LENGTH]].tobytes()
