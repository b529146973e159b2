"""Replays: worked out in Python beforehand, and played in the browser with no kernel."""
