"""The spinner, the called line and the score in the picture of Kommt rein!."""

import pytest

import kokowidgets as kw
from kokowidgets.drawing.scene import Scene
from kokowidgets.engine.pictures import scene_of
from kokowidgets.kommt_rein.picture import draw_plan
from kokowidgets.kommt_rein.rules import wheel

PLAN = kw.kommt_rein.Plan(["YYY.G", "YYY.G", "BB..R", "BB.RR", "B...Y"])


def shapes(game, **how):
    return scene_of(game.view(None), **how).shapes


def plan_shapes(marks=()):
    scene = Scene(kw.KommtRein.rules.words)
    draw_plan(PLAN, scene, marks)
    return scene.shapes


def test_the_wheel_turns_onward_and_stops_on_the_sector_spun():
    game, before = kw.KommtRein(4, seed=5), 0
    while not game.is_over:
        move = game.legal_moves[0]
        game.play(move)
        if move == "spin":
            turn = shapes(game)["wheel"].turn
            assert turn > before + 360
            assert wheel()[round(-turn % 360 / 15)] == game.view(None).sector
            before = turn


@pytest.mark.parametrize(("call", "middle"), [("w4", "d3"), ("y2", "c2"), ("*", "c3")])
def test_the_called_line_glows(call, middle):
    table = shapes(kw.KommtRein.arrange(plans=[PLAN], call=call, chip="red"))
    assert table["glow 0"][1:3] == table[f"{middle} 0"][1:3]
    assert table["call 0"].fields == ("call",)


def test_a_full_line_lights_the_whole_plan():
    table = shapes(kw.KommtRein.arrange(plans=[PLAN], call="w1", chip="red"))
    assert table["glow 0"].box == table["plan 0"].box


def test_another_plan_says_where_to_play():
    table = shapes(kw.KommtRein(["Ada", "Ben"], seed=1))
    assert (table["b2 1"].move, table["b2 1"].seat) == ("", 1)
    assert "golden frame" in table["b2 1"].note


def test_coming_chips_show_under_xray_alone():
    game = kw.KommtRein(4, deal={"chips": "RGBY" * 25, "spins": ["w1/y1"] * 20})
    assert "coming 0" not in shapes(game, knowledge=True)
    view = game.view(None)
    view._xray = True
    assert [scene_of(view).shapes[f"coming {i}"].sprite for i in (0, 1)] == ["red", "green"]


def test_the_score_explains_itself():
    table, terms = plan_shapes(), ("yellow", "green", "blue", "red", "corners")
    assert [table[f"points {term}"].text for term in terms] == ["6", "2", "5", "3", "6"]
    assert [table[f"size {term}"].text for term in terms[:4]] == ["6", "2", "5", "3"]
    assert table["score"].text == "= 22"


def test_cells_are_marked_with_or_without_a_text():
    assert [key for key in plan_shapes(["b2", "b2"]) if key.startswith("mark")] == ["mark b2"]
    assert plan_shapes({"b2": 7})["mark text b2"].text == "7"
    with pytest.raises(ValueError, match="a1 to e5"):
        plan_shapes(["f9"])
