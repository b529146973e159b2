"""Nothing outside the engine touches its private names. `lint-imports` holds the imports."""

import ast
from pathlib import Path

import kokowidgets as kw

PACKAGE = Path(kw.__file__).parent


def private_attributes(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Attribute) and node.attr[0] == "_" and node.attr[-1] != "_":
            yield node


def test_the_engines_private_names_stay_inside():
    files = set(PACKAGE.rglob("*.py"))
    engine = {file for file in files if file.is_relative_to(PACKAGE / "engine")}
    private = {node.attr for file in engine for node in private_attributes(file)}
    private -= {"_replace", "_asdict", "_fields"}  # a NamedTuple's own
    found = []
    for file in files - engine:
        # A file's own objects may use the same words, but a game's or a view's `self` may not.
        is_subclass = file.name in ("game.py", "view.py") and file.parent.name != "widgets"
        nodes = list(private_attributes(file))
        own = {node.attr for node in nodes if ast.unparse(node.value) == "self" and not is_subclass}
        found += [f"{file}:{n.lineno} {n.attr}" for n in nodes if n.attr in private - own]
    assert found == []
