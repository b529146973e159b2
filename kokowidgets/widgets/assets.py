"""The browser's code, put together as it is: there is no build step."""

import json
from pathlib import Path

STATIC = Path(__file__).with_name("static")


def script() -> str:
    """The loader, with every other module as text."""
    modules = {path.name: path.read_text("utf-8") for path in sorted(STATIC.glob("*.js"))}
    loader = modules.pop("loader.js")
    return f"const sources = {json.dumps(modules)};\n{loader}"


def style(*names: str) -> str:
    return "\n".join((STATIC / f"{name}.css").read_text("utf-8") for name in names)
