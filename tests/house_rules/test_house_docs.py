"""docs/house-rules.md names every function, and its changes work as printed."""

import inspect
import re
from pathlib import Path

import pytest

import kokowidgets as kw
from playing import each_game, played
from variants import run_cell

PAGE = (Path(__file__).parents[2] / "docs/house-rules.md").read_text("utf-8")
CHANGES = re.findall(r"\| `(\w+)(\(.*?\))` \| `(return .*)` \|", PAGE)


@each_game
def test_the_public_functions_are_listed_and_can_be_imported(game_class):
    package = inspect.getmodule(game_class).__package__
    for rule in game_class.rules.values():
        calls = (
            f"`{name}({', '.join(inspect.signature(function).parameters)})`"
            for name, function in rule.functions.items()
        )
        assert f"| `{rule.id}` | {', '.join(calls)} |" in PAGE
        run_cell(f"from {package}.rules import {', '.join(rule.functions)}")


@pytest.mark.parametrize("number", range(7))
def test_each_change_to_try_changes_a_game(number):
    name, parameters, body = CHANGES[number]
    game_class = kw.Kokonana if number < 4 else kw.KommtRein
    variant = game_class.variant("Tried", run_cell(f"def {name}{parameters}:\n    {body}")[name])
    ours, theirs = (played(each(2, seed=3)) for each in (game_class, variant))
    assert (ours.history, ours.scores) != (theirs.history, theirs.scores)
