"""Exact chances, from what a seat has seen."""

from fractions import Fraction

from kokowidgets.engine.frozen import FrozenDict

from .grid import CHIPS_PER_COLOUR, COLOUR_OF
from .view import KommtReinView


def odds(view: KommtReinView) -> dict[str, Fraction]:
    """The chance of each colour for the next chip. All are 0 once the last chip is drawn."""
    if not isinstance(view, KommtReinView):
        raise TypeError("odds needs a view of Kommt rein!, as in odds(game.view(0)).")
    left = chips_left(view)
    return FrozenDict((c, Fraction(count, sum(left.values()) or 1)) for c, count in left.items())


def chips_left(view: KommtReinView) -> dict[str, int]:
    return {c: CHIPS_PER_COLOUR - view.drawn_chips.count(letter) for letter, c in COLOUR_OF.items()}
