"""Under house rules, the board draws and says what those rules do."""

from random import Random

import pytest

import kokowidgets as kw
from harness.page import Page
from kokowidgets.kommt_rein.rules import column, is_white, number, row

PLAN = ["Y.Y..", ".Y..G", "....G", "B....", "..BB."]


def room_on_a_stone(players):
    return 3


def no_backward(here, place):
    return True


def firm_ground(place, stones):
    return True


def key_is_there(colour, keys):
    return True


def key_fits(key, tile):
    return tile == "wall"


def price():
    return 2


def touch(here, there):
    return max(abs(column(here) - column(there)), abs(row(here) - row(there))) == 1


def colour_points(group_sizes):
    return sum(group_sizes)


def corner_points(colours):
    return 20 if colours == 4 else 0


def in_line(call, cell):
    """White numbers name rows, and yellow ones a diagonal."""
    return row(cell) == number(call) if is_white(call) else row(cell) == column(cell)


def chips_to_draw(seat, spinner):
    return 3 if seat == spinner else 1


class Handicap(kw.KommtRein):
    def score(self, state):
        return [points + 5 for points in super().score(state)]


def river(*functions, **position):
    game = kw.Kokonana.variant("House", *functions).arrange(seed=1, **position)
    return Page(kw.Board(game))


def stable(*functions, game_class=kw.KommtRein, **position):
    game_class = game_class.variant("House", *functions) if functions else game_class
    return Page(kw.Board(game_class.arrange(seed=1, **position)))


def test_three_on_a_stone_stand_apart():
    shapes = river(room_on_a_stone, runners=["a2"] * 3, stones=["a2", "b2"]).frame["shapes"]
    left, middle, right = (shapes[f"runner {seat}"]["x"] for seat in range(3))
    assert left + 20 < middle == shapes["a2"]["x"] < right - 20


def test_a_backward_jump_has_a_backward_arrow():
    page = river(no_backward, runners=["a2", "village"], stones=["a2", "d2"])
    assert page.frame["shapes"]["arrow village"]["turn"] == 180
    page.click(move="jump village")
    assert page.widget.game.state.runners[0] == "village"


def test_an_arrow_never_points_at_a_tile_that_a_click_would_flip():
    page = river(firm_ground, tiles={"c1": "fish", "c2": "fish"})
    assert not [key for key in page.frame["shapes"] if key.startswith("arrow")]
    assert "jump a1" in page.offered
    page.play("flip c1")
    page.play("flip c2")
    assert page.frame["shapes"]["a1"]["move"] == "jump a1"
    assert "arrow a1" in page.frame["shapes"]


def test_a_key_that_many_may_take_stays_on_the_sandbank():
    page = river(key_is_there, runners=["d1", "d2"], stones=["d1", "d2"])
    for move in ["jump sandbank", "key pink", "flip e1", "flip e2", "jump sandbank", "key pink"]:
        page.send(type="move", move=move)
    shapes = page.frame["shapes"]
    assert sum(shape.get("sprite") == "key-pink" for shape in shapes.values()) == 3
    assert shapes["runner 0"]["y"] != shapes["runner 1"]["y"]


def test_the_tile_that_wins_is_shown_whatever_it_is():
    page = river(key_fits, runners=["temple", "village"], temple={2: "wall"})
    assert "lock" not in page.text("header")
    page.play("search 2")
    assert page.frame["shapes"]["lock 2"]["sprite"] == "wall"


def test_no_tip_promises_a_jump_for_one_talisman_when_it_costs_two():
    page = river(price, runners=["a2", "village"], stones=["a2", "b2"], talismans=[2, 0])
    assert "talisman can buy" not in page.text("header")
    assert "Pay with talismans" in page.text("header")


@pytest.mark.parametrize(
    ("functions", "yellow", "sizes"),
    [([touch], "3", ["3"]), ([colour_points], "3", ["1", "1", "1"]), ([], "1", ["1"])],
)
def test_the_groups_that_score_are_outlined(functions, yellow, sizes):
    shapes = stable(*functions, plans=[PLAN]).frame["shapes"]
    assert shapes["points yellow 0"]["text"] == yellow
    assert [s["text"] for key, s in shapes.items() if key.startswith("size yellow")] == sizes


def test_the_corner_bonus_is_told_in_the_variants_numbers():
    header = stable(corner_points, call="w1").text("header")
    assert "4 different colours in the corners score 20 points" in header


def test_a_score_of_ones_own_still_adds_up_and_promises_no_bonus():
    page = stable(game_class=Handicap, plans=[PLAN], call="w5")
    shapes = page.frame["shapes"]
    terms = [int(shape["text"]) for key, shape in shapes.items() if key.startswith("points")]
    assert (terms[-1], f"= {sum(terms)}") == (5, shapes["score 0"]["text"])
    assert "Corner bonus" not in page.text("header")


def test_a_call_lights_the_cells_that_it_means():
    page = stable(in_line, call="w2")
    shapes = page.frame["shapes"]
    assert (shapes["call line 0"]["text"], shapes["glow 0"]["y"]) == ("row 2", shapes["a2 0"]["y"])
    assert "column b" not in page.text("header")
    shapes = stable(in_line, call="y2").frame["shapes"]
    assert [key[5:] for key in shapes if key.startswith("glow")] == ["a1", "b2", "c3", "d4", "e5"]
    assert "text" not in shapes["call line 0"]


def test_each_of_three_chips_can_be_chosen():
    game_class = kw.KommtRein.variant("House", chips_to_draw)
    game = game_class(4, deal={"chips": "RBGY" * 25, "spins": ["w1/y1"] * 20}, choose_chip=True)
    game.play("spin")
    page, colours = Page(kw.Board(game)), []
    for index in (2, 1, 0):
        page.send(type="click", key=f"hand 0 {index}")
        colours += {move.split()[1] for move in page.offered}
    assert colours == ["green", "blue", "red"]


@pytest.mark.parametrize(
    "game_class",
    [
        kw.Kokonana.variant("Wild", room_on_a_stone, no_backward, firm_ground, key_is_there, price),
        kw.KommtRein.variant("Wild", touch, colour_points, in_line, chips_to_draw),
    ],
)
def test_every_legal_move_of_a_variant_can_be_clicked(game_class):
    game, rng = game_class(3, seed=2), Random(2)
    page = Page(kw.Board(game, language="de"))
    while game.step < 60 and not game.is_over:
        assert set(page.offered) == {m for m in game.legal_moves if m.kind not in ("boost", "peek")}
        assert "picture." not in page.text("header") + str(page.frame["shapes"])
        game.play(rng.choice(game.legal_moves))
