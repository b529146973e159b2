"""River puzzles, for learners who have never programmed."""

from .catalogue import puzzles
from .puzzle import Puzzle

__all__ = ["Puzzle", "puzzles"]
