"""The rules of Kommt rein!, in the rulebook's order.

A card's cell imports from here all that its functions use.
"""

from ..grid import (
    ALL_CELLS,
    COLOURS,
    CORNERS,
    JOKER,
    column,
    is_white,
    number,
    row,
)
from ..state import Placing
from .book import rules
from .placing import (
    cells_for,
    first_call,
    in_line,
    is_free,
    is_the_end,
    line_of,
    may_place_now,
    place_chip,
    second_call,
)
from .scoring import (
    after_a_tie,
    colour_points,
    corner_points,
    groups_of,
    neighbours,
    total,
    touch,
    winners,
)
from .setting_up import (
    all_chips,
    chips_of,
    has_opening,
    opening_cell,
    opening_chips_come_first,
    wheel,
)
from .spinning import (
    chips_to_draw,
    everybody_places_first,
    in_hand,
    next_spinner,
    placing_order,
    placings,
    sees_hand,
    spin,
    spin_comes_first,
)

__all__ = [
    "ALL_CELLS",
    "COLOURS",
    "CORNERS",
    "JOKER",
    "Placing",
    "after_a_tie",
    "all_chips",
    "cells_for",
    "chips_of",
    "chips_to_draw",
    "colour_points",
    "column",
    "corner_points",
    "everybody_places_first",
    "first_call",
    "groups_of",
    "has_opening",
    "in_hand",
    "in_line",
    "is_free",
    "is_the_end",
    "is_white",
    "line_of",
    "may_place_now",
    "neighbours",
    "next_spinner",
    "number",
    "opening_cell",
    "opening_chips_come_first",
    "place_chip",
    "placing_order",
    "placings",
    "row",
    "rules",
    "second_call",
    "sees_hand",
    "spin",
    "spin_comes_first",
    "total",
    "touch",
    "wheel",
    "winners",
]
