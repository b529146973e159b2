"""Opponents, from weakest to strongest."""

from ..engine.bots import random_bot

__all__ = ["random_bot"]

LADDER = {"random_bot": random_bot}
