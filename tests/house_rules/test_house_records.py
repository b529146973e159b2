"""A record names its house rules, holds no code, and opens with no others."""

import json
from pathlib import Path

import pytest

import kokowidgets as kw
from playing import everything, played, with_branches
from variants import AllGroups, Roomy, Sevens, corner_points, edited, run_cell

SAMPLE = Path(__file__).with_name("sevens-version-2.json")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_it_opens_with_its_variant_or_one_that_is_made_alike(path):
    game = with_branches(Sevens(seed=1))
    game.save(path)
    text = path.read_text("utf-8")
    record = json.loads(text)
    assert (record["version"], record["game"]) == (2, "Sevens")
    assert list(record["house_rules"]) == ["corner_points"]
    assert "return" not in text
    assert everything(kw.load(path, Sevens)) == everything(game)
    retyped = run_cell("def corner_points(colours):\n    # seven each\n    return 7*colours")
    again = kw.KommtRein.variant("Other name", retyped["corner_points"])
    assert kw.load(path, again).scores == game.scores


def test_the_sample_of_version_2_opens():
    game = kw.load(SAMPLE, kw.KommtRein.variant("Sevens", corner_points))
    assert [str(score) for score in game.scores] == json.loads(SAMPLE.read_text("utf-8"))["scores"][
        0
    ]
    assert game.is_over


@pytest.mark.parametrize(
    ("saved", "opened", "cause"),
    [
        (Sevens, None, "'Sevens', whose house rules change corner_points.*game_class="),
        (Sevens, kw.KommtRein, "it changed corner_points, which KommtRein leaves alone"),
        (Sevens, AllGroups, "AllGroups changes colour_points"),
        (Sevens, edited(kw.KommtRein, "corners", "10", "11"), "its corner_points was not the one"),
        (Sevens, Roomy, "not of Roomy"),
        (kw.KommtRein, Sevens, "Sevens changes corner_points, which it left alone"),
    ],
)
def test_other_rules_are_refused_with_the_cause(saved, opened, cause, path):
    saved(seed=1).save(path)
    with pytest.raises(ValueError, match=cause):
        kw.load(path, opened)


def test_a_variable_that_a_rule_reads_is_part_of_it(path):
    cell = (
        "import kokowidgets as kw\nROOM = {}\ndef room_on_a_stone(players):\n    return ROOM\n"
        "Mine = kw.Kokonana.variant('Mine', room_on_a_stone)"
    )
    run_cell(cell.format(3))["Mine"]().save(path)
    assert kw.load(path, run_cell(cell.format(3))["Mine"]).step == 0
    with pytest.raises(ValueError, match="other rules"):
        kw.load(path, run_cell(cell.format(4))["Mine"])


def test_another_score_is_refused(path):
    def scoring(factor):
        def score(self, state):
            return [factor * plan.score for plan in state.plans]

        return type("Mine", (kw.KommtRein,), {"score": score})

    for saved in (kw.KommtRein, scoring(2)):
        game = played(saved(seed=1))
        game.goto(0)
        game.save(path)
        assert kw.load(path, saved).history == game.history
        with pytest.raises(ValueError, match="saved with the scores"):
            kw.load(path, scoring(3))
