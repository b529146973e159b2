"""All rules, each with a link to a position in which it is about to matter."""

from typing import Any, NamedTuple

from kokowidgets.engine.examples import find_example
from kokowidgets.engine.game import Game
from kokowidgets.engine.history import Node
from kokowidgets.engine.match import match_of

from ..elements import Element, button, el, icon
from ..sight import TABLE, Sight
from .cards import card_title


class OpenExample(NamedTuple):
    """An example that an explorer shows for a while, in place of its own game."""

    rule: str
    game: Game
    node: Node
    refused: str
    has_sequel: bool
    viewer: Any = TABLE


def open_example(game_class: type[Game], rule: str) -> OpenExample:
    game, example = find_example(game_class, rule)
    node = match_of(game).history.now
    game.play(example.then)
    game.goto(node.step)
    return OpenExample(rule, game, node, example.refused, bool(example.then))


def panel(sight: Sight) -> tuple[Any, ...]:
    return tuple(
        el(
            "div.card",
            card_title(sight, rule.id),
            el("p", rule.say(sight.language)),
            button(sight.say("example.open"), "example", rule.id, look="link"),
            data_rule=rule.id,
        )
        for rule in sight.game.rules.values()
    )


def banner(sight: Sight, example: OpenExample | None) -> Element:
    if example is None:
        return el("div")
    title = sight.game.rules[example.rule].title(sight.language)
    return el(
        "div.example",
        el("span", sight.say("example.title"), " ", el("strong", title)),
        button((icon("back"), sight.say("example.leave")), "leave"),
    )
