"""Scenes, their SVG, and plots. Nothing here knows a game."""
