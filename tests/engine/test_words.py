"""Nothing that a learner reads lacks a language, a fact or its words."""

import ast
import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

import kokowidgets as kw
from kokowidgets.engine.match import match_of
from kokowidgets.engine.pictures import scene_of, status_of
from kokowidgets.text.language import LANGUAGES
from kokowidgets.text.words import Words, _flatten
from playing import SETUPS, each_game, positions

PACKAGE = Path(kw.__file__).parent
FOLDERS = sorted({file.parent for file in PACKAGE.rglob("*.toml") if file.name != "ruff.toml"})
each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda f: f"{f.parent.name}/{f.name}")
UNFILLED = re.compile(r"[{}]|\bNone\b|\b[a-z]+\.[a-z]|\w_\w|  | [.,]")
ENGLISH = re.compile(r"\b(the|and|you|is|of|to|Player)\b")


def facts_of(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def check_sentence(say):
    english, german = map(say, LANGUAGES)
    assert english != german
    assert not UNFILLED.search(f"{english}\n{german}")
    assert not ENGLISH.search(german)


@each_folder
def test_every_phrase_has_both_languages_with_the_same_facts(folder):
    phrases = Words(folder).phrases
    assert phrases
    for key, texts in phrases.items():
        assert sorted(texts) == sorted(LANGUAGES), key
        assert all(text.strip() for text in texts.values()), key
        assert facts_of(texts["en"]) == facts_of(texts["de"]), key
        assert texts["en"] != texts["de"] or len(re.findall(r"(?<!{)\b\w+", texts["en"])) < 3, key


@each_folder
def test_no_phrase_hides_another(folder):
    tables = [tomllib.loads(file.read_text("utf-8")) for file in folder.glob("*.toml")]
    keys = Counter(key for table in tables for key, _ in _flatten(table))
    assert [key for key, count in keys.items() if count > 1] == []


@each_game
def test_every_form_that_a_phrase_asks_for_exists(game_class):
    phrases = game_class.rules.words.phrases
    forms = {key.split(".")[-1] for key in phrases if key.startswith("term.")}
    for key, texts in phrases.items():
        asked = {form for text in texts.values() for _, _, form, _ in Formatter().parse(text)}
        assert {form for form in asked if form and form.isalpha()} <= forms, key


@each_game
def test_every_rule_refusal_phase_and_move_has_words(game_class):
    rules = game_class.rules
    referee = match_of(game_class()).setup.referee
    refusals = {f"refusal.{limit.slot.name}" for limit in referee.limits}
    keys = [
        *(f"{part}.{id}" for id in rules for part in ("rule", "title")),
        *(f"phase.{phase}" for phase in game_class.phases),
        *(f"move.{kind}" for kind in referee.kinds),
        *refusals,
    ]
    assert [key for key in keys if not rules.words.find(key, "de")] == []
    assert {key for key in rules.words.phrases if key.startswith("refusal.")} == refusals


@each_game
def test_every_event_in_the_source_has_words(game_class):
    folder, phrases = PACKAGE / game_class.__module__.split(".")[1], set()
    for file in folder.glob("*.py"):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "tell":
                named = call.args[-1]
                choices = [named.body, named.orelse] if isinstance(named, ast.IfExp) else [named]
                phrases |= {each.value for each in choices if isinstance(each, ast.Constant)}
    assert len(phrases) > 15
    assert {p for p in phrases if not game_class.rules.words.find(f"event.{p}", "de")} == set()


def games_to_read():
    for game_class in (kw.Kokonana, kw.KommtRein):
        for rule in game_class.rules:
            yield from positions(game_class.example(rule), 2)
    for game_class, players, options in SETUPS:
        if game_class in (kw.Kokonana, kw.KommtRein):
            yield from positions(game_class(players, seed=1, **options))


def test_every_sentence_comes_out_whole_in_both_languages():
    refused, situations = set(), set()
    for game in games_to_read():
        table, node, view = match_of(game).setup, match_of(game).history.now, game.view(0)
        for event in table.events(node):
            check_sentence(event.say)
        check_sentence(lambda language, view=view: status_of(view, language))
        if not game.is_over:
            assert game.rules.words.find(f"status.{game.prompt(view)}", "de")
        for move in game.notation.moves:
            why = game.is_over or table.referee.objection(node.state, move)
            if why and why not in refused:
                refused.add(why)
                check_sentence(game.why_not(move).reason)
        if (view.phase, len(game.players)) not in situations:
            situations.add((view.phase, len(game.players)))
            for shape in scene_of(view, "de", knowledge=True).shapes.values():
                for text in (shape.text, shape.label, shape.note):
                    assert not UNFILLED.search(text)
                    assert not ENGLISH.search(text)
    assert len(refused) >= 30
