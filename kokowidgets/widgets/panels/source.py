"""A rule's Python on its card."""

from collections.abc import Collection
from typing import Any

from ..sight import Sight
from .highlight import highlighted


def unfolded_code(
    sight: Sight, rule_id: str, refused: str, fold: str, unfolded: Collection[str]
) -> tuple[Any, ...]:
    return (highlighted(sight.game.rules[rule_id].source, sight.say("cards.source")),)
