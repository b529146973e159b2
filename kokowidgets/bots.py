"""Opponents for any game. The search is in engine/mcts.py."""

from .engine.bots import random_bot
from .engine.mcts import mcts

__all__ = ["mcts", "random_bot"]
