"""Every rule has its words, its source, and a position in which it is about to matter."""

import ast

import pytest

import kokowidgets as kw
from playing import each_game, rule_against
from tiny_game import Dig

IDS = {
    kw.Kokonana: (
        "setup turn jump no-backward face-down stone-capacity flip flip-zone mismatch pair reward "
        "key talisman boost peek search arrival win junior",
        "river-shape motifs key-colours first-seat banks talisman-timing open-search pass solo",
    ),
    kw.KommtRein: (
        "setup opening-chip spin draw first-call second-call free-cell full-line joker "
        "choose-chip end groups corners win",
        "plan-shape chip-colours wheel placing-order open-hands ties solo",
    ),
}
SET_UP = {"setup", "river-shape", "motifs", "first-seat", "plan-shape", "chip-colours", "solo"}
each_rule = pytest.mark.parametrize(
    ("game_class", "rule"), [(game_class, rule) for game_class in IDS for rule in game_class.rules]
)


def rules_told(game, since):
    events = game.view(game.events[-1].seat).events + game.events
    return {event.rule for event in events if event.step >= since}


@each_game
def test_the_ids_are_fixed(game_class):
    printed, assumed = (ids.split() for ids in IDS[game_class])
    found = [(id, rule.id, rule.printed) for id, rule in game_class.rules.items()]
    assert found == [(id, id, id in printed) for id in printed + assumed]


@each_rule
def test_a_rule_has_a_text_and_short_python(game_class, rule):
    rule = game_class.rules[rule]
    functions = ast.parse(rule.source).body
    assert functions
    assert all(function.end_lineno - function.lineno < 25 for function in functions)
    assert rule.text.endswith(".")


@each_rule
def test_in_its_example_a_rule_is_about_to_matter(game_class, rule):
    game, example = game_class.example(rule), game_class.examples()[rule]
    assert game.state == game_class.example(rule).state
    assert not game.is_over
    matters = rule in SET_UP and rule in rules_told(game, since=0)
    if example.refused:
        assert rule_against(game, example.refused) == rule
        matters = True
    if example.then:
        step = game.step
        game.play(example.then)
        matters |= rule in rules_told(game, since=step + 1)
    assert matters


@pytest.mark.parametrize("rule", Dig.rules)
def test_a_game_without_examples_finds_them_by_play(rule):
    game = Dig.example(rule)
    refused = {refusal.rule for move in Dig.moves if (refusal := game.why_not(move))}
    assert rule in refused | {move.kind for move in game.legal_moves}


@each_game
def test_a_misspelt_rule_gets_a_suggestion(game_class):
    with pytest.raises(ValueError, match="Did you mean 'setup'"):
        game_class.example("set-up")
    with pytest.raises(KeyError, match="Did you mean 'setup'"):
        game_class.rules["set-up"]
