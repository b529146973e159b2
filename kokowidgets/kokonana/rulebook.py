"""The list of rules. limits.py says what may be played, effects.py what happens then."""

from pathlib import Path

from kokowidgets.engine.rules import Rulebook

rules = Rulebook(
    printed=[
        *("setup", "turn", "jump", "no-backward", "face-down", "stone-capacity", "flip"),
        *("flip-zone", "mismatch", "pair", "reward", "key", "talisman", "boost", "peek"),
        *("search", "arrival", "win", "junior"),
    ],
    assumed=[
        *("river-shape", "motifs", "key-colours", "first-seat", "banks", "talisman-timing"),
        *("open-search", "pass", "solo"),
    ],
    options={
        "junior": "junior=True",
        "river-shape": "columns=5",
        "motifs": "tiles_per_motif=4",
        "talisman-timing": "talismans_per_turn=2",
        "solo": "players=1",
    },
    ending="win",
    words=Path(__file__).with_name("words"),
)
