"""The printed sheets hold every piece of both games."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest

import kokowidgets as kw
from kokowidgets.cli import sheets
from kokowidgets.drawing.scene import Scene
from kokowidgets.kokonana.picture import sheets as sheets_kokonana
from kokowidgets.kommt_rein.picture import sheets as sheets_kommt_rein


def sprites_on(game):
    printed = Counter()
    for _, draw in game.PAGES:
        scene = Scene(sheets.WORDS)
        draw(scene)
        printed.update(shape.sprite for shape in scene.shapes.values())
    return printed


def test_all_of_kokonana_is_printed():
    printed, state = sprites_on(sheets_kokonana), kw.Kokonana(seed=1).state
    wanted = Counter(state.tiles.values())
    wanted += Counter(each if each == "wall" else f"lock-{each}" for each in state.temple.values())
    wanted += Counter(f"key-{each}" for each in state.temple.values() if each != "wall")
    wanted += Counter(talisman=state.supply, shallow=20, deep=20)
    assert {sprite: printed[sprite] for sprite in wanted} == wanted


def test_all_of_kommt_rein_is_printed():
    printed, scene = sprites_on(sheets_kommt_rein), Scene()
    sheets_kommt_rein.chips(scene)
    chips = Counter(shape.sprite for shape in scene.shapes.values() if shape.sprite)
    assert chips == dict.fromkeys(("yellow", "green", "blue", "red"), 25)
    assert (printed["plan"], printed["wheel"]) == (4, 1)


@pytest.mark.parametrize(("language", "word"), [("en", "Spinner"), ("de", "Drehscheibe")])
def test_sheets_need_no_other_file(tmp_path, language, word):
    paths = sheets.write_sheets(tmp_path / "für Montag", language)
    html = "".join(path.read_text("utf-8") for path in paths)
    pictures = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", html)]
    assert len(pictures) == 7
    assert word in html
    assert kw.Kokonana.rules["stone-capacity"].say(language) in html
    assert not re.search(r"src=|href=|url\(|\.help|\.title", html)


def test_an_unknown_language_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(ValueError, match="en or de"):
        sheets.write_sheets(tmp_path / "sheets", "fr")
    assert not list(tmp_path.iterdir())
