"""A game's rules: how they are filed, replaced, bound to each other, and shown."""

from .book import Rulebook
from .edition import Edition
from .rule import Rule

__all__ = ["Edition", "Rule", "Rulebook"]
