"""Boards and explorers. They know the engine, and no particular game."""
