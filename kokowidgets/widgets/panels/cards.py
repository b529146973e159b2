"""Rule cards: the rules that a step set off, and where in the turn we are."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import TYPE_CHECKING, Any

from kokowidgets.engine.moves import IllegalMove

from ..elements import Element, button, el, marking, truth
from ..sight import Sight
from .highlight import highlighted

if TYPE_CHECKING:
    from .rulebook import OpenExample


def panel(
    sight: Sight,
    refusal: IllegalMove | None,
    example: "OpenExample | None",
    unfolded: Collection[str],
) -> tuple[Any, ...]:
    node = sight.node
    if refusal and refusal.rule:
        heading = el("p.heading", sight.say("cards.refused"), " ", el("code", refusal.move))
        return heading, refusal_card(sight, refusal, unfolded)
    if example and node is example.node:
        return example_card(sight, example, unfolded)
    if node.parent is None:
        heading = el("p.heading", sight.say("cards.setup"))
    else:
        told = sight.say("cards.step", step=node.step, player=sight.name(node.parent.state.seat))
        heading = el("p.heading", told, " ", el("code", node.move))
    cards = []
    for number, (rule, run) in enumerate(groupby(sight.events, key=lambda event: event.rule)):
        events = list(run)
        keys = [key for event in events for key in sight.keys_at(event.places, event.seat)]
        text = " ".join(event.say(sight.language) for event in events)
        cards.append(card(sight, rule, text, keys, unfolded, f"{rule} {number}"))
    return heading, tuple(cards)


def marks(sight: Sight) -> list[str]:
    told = (event for event in sight.events if not event.aside)
    return [key for event in told for key in sight.keys_at(event.places, event.seat)]


def card(
    sight: Sight,
    rule_id: str,
    text: str,
    keys: Iterable[str],
    unfolded: Collection[str],
    fold: str,
    look: str = "",
) -> Element:
    rule, is_open = sight.game.rules[rule_id], fold in unfolded
    details = (
        (
            el("p.general", rule.say(sight.language)) if text != rule.say(sight.language) else None,
            highlighted(rule.source, sight.say("cards.source")),
        )
        if is_open
        else None
    )
    return el(
        f"div.card.{look}",
        card_title(sight, rule_id),
        el("p", text),
        el("p.small", sight.say("cards.option"), " ", el("code", rule.option))
        if rule.option
        else None,
        button(sight.say("cards.unfold"), "fold", fold, look="fold", aria_expanded=truth(is_open)),
        details,
        data_rule=rule_id,
        data_marks=marking(dict.fromkeys(keys)),
    )


def card_title(sight: Sight, rule_id: str) -> Element:
    rule = sight.game.rules[rule_id]
    origin = "printed" if rule.printed else "assumed"
    return el(
        "div.card-title",
        el("strong", rule.title(sight.language)),
        el("code", rule.id),
        el(
            f"span.tag.{origin}",
            sight.say(f"cards.{origin}"),
            title=sight.say(f"cards.{origin}-means"),
        ),
    )


def refusal_card(sight: Sight, refusal: IllegalMove, unfolded: Collection[str]) -> Element:
    text, keys = refusal.reason(sight.language), sight.keys_for(refusal.move)
    return card(sight, refusal.rule or "", text, keys, unfolded, f"why {refusal.move}", "refusal")


def example_card(
    sight: Sight, example: "OpenExample", unfolded: Collection[str]
) -> tuple[Any, ...]:
    text = sight.game.rules[example.rule].say(sight.language)
    story = sight.known(f"example.{example.rule}")
    watch = button(sight.say("example.watch"), "forward", look="main")
    ask = button((sight.say("example.ask"), el("code", example.refused)), "ask", example.refused)
    return (
        card(sight, example.rule, text, (), unfolded, f"example {example.rule}"),
        el("p", story) if story else None,
        el("div.row", watch if example.has_sequel else None, ask if example.refused else None),
    )


def phases(sight: Sight) -> Element:
    """The turn's phases in a row: where we are, and which can come next."""
    game, now = sight.game, sight.view.phase
    following = game.phases.get(now, ())
    steps = (
        el(
            f"li.phase.{'next' if phase in following else ''}",
            el("span", sight.known(f"phase.{phase}") or phase),
            aria_current="step" if phase == now else None,
            title=sight.say("cards.can-follow") if phase in following else None,
            data_phase=phase,
        )
        for phase in game.phases
    )
    return (
        el("ol.phases", steps, aria_label=sight.say("cards.phases")) if game.phases else el("div")
    )
