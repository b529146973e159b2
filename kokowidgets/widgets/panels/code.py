"""The game so far, as Python."""

import sys
from typing import TYPE_CHECKING, Any

from kokowidgets.engine.match import match_of
from kokowidgets.engine.program import play_lines, setup_lines
from kokowidgets.engine.records import is_ours

from ..elements import button, el, icon
from ..sight import Sight
from .highlight import highlighted

if TYPE_CHECKING:
    from ..explorer import Explorer
    from .rulebook import OpenExample

_MOVES_SHOWN = 130  # a longer game is sent whole only when asked for


def variable_of(explorer: "Explorer") -> str:
    """What the notebook calls the game, so that expressions work when they are pasted."""
    named = {k: v for k, v in list(vars(sys.modules["__main__"]).items()) if k[:1] != "_"}
    if named.get("game") is explorer.game:
        return "game"
    for thing, suffix in ((explorer.game, ""), (explorer, ".game")):
        for name, value in named.items():
            if value is thing:
                return name + suffix
    return "game"


def panel(sight: Sight, name: str, example: "OpenExample | None", whole: bool) -> tuple[Any, ...]:
    game, step = sight.game, sight.node.step
    line, first, head = match_of(game).history.line, 0, []
    if example:
        owner = f"{'kw.' if is_ours(type(game)) else ''}{type(game).__name__}"
        head = [f"example = {owner}.example({example.rule!r})"]
        first = example.node.step
        if step < first or line[first] is not example.node:
            head, first = [*head, "example.goto(0)"], 0
    elif sight.xray:
        head = setup_lines(game)
    left_out = 0 if whole else max(step - first - _MOVES_SHOWN, 0)
    lines = play_lines(line[first + left_out + 1 : step + 1])
    if example:
        lines = [text.replace("game", name, 1) for text in lines]
    if left_out:
        head = [*head, f"# {sight.say('code.left-out', count=left_out)}"]
        action = button(sight.say("code.whole"), "whole")
    else:
        label = (icon("copy"), sight.say("code.copy"))
        action = el("button.button", label, type="button", data_copy=sight.say("code.copied"))
    source = "\n".join([*head, *lines]) or f"# {sight.say('code.empty')}"
    return (
        el("p.small", sight.say("code.all" if sight.xray or example else "code.moves-only")),
        el("div.row", action),
        highlighted.__wrapped__(source, sight.say("tab.code")),  # not worth keeping
    )
