"""The list of rules. limits.py says what may be played, effects.py what happens then."""

from pathlib import Path

from kokowidgets.engine.rules import Rulebook

rules = Rulebook(
    printed=[
        *("setup", "opening-chip", "spin", "draw", "first-call", "second-call", "free-cell"),
        *("full-line", "joker", "choose-chip", "end", "groups", "corners", "win"),
    ],
    assumed=["plan-shape", "chip-colours", "wheel", "placing-order", "open-hands", "ties", "solo"],
    options={"choose-chip": "choose_chip=True", "wheel": "spinner=[...]", "solo": "players=1"},
    words=Path(__file__).with_name("words"),
)
