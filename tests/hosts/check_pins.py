"""Fails unless this Python has exactly the versions in colab-pins.txt. `.ci/run colab` runs it."""

import sys
from importlib.metadata import version
from pathlib import Path

lines = Path(__file__).with_name("colab-pins.txt").read_text("utf-8").splitlines()
pins = dict(line.split("==") for line in lines if not line.startswith("#"))
changed = [f"{name} {pin} -> {version(name)}" for name, pin in pins.items() if version(name) != pin]
if changed:
    sys.exit(f"Installing has replaced Colab's versions: {', '.join(changed)}")
print(f"All {len(pins)} of Colab's versions are unchanged.")
