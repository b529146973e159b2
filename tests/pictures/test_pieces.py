"""Discs, dice and cards, the players below them, and the rings round what can be played."""

from xml.etree import ElementTree

import pytest

import kokowidgets as kw
from harness.page import Page
from kokowidgets.drawing.scene import Scene
from kokowidgets.drawing.svg import to_svg
from kokowidgets.engine.pictures import scene_of
from tiny_game import MOUNDS, Dig


def parsed(scene):
    return list(ElementTree.fromstring(to_svg(scene, {}, "")).iter())


@pytest.mark.parametrize("piece", ["disc", "die", "card"])
def test_a_piece_lies_where_a_tile_would(piece):
    tiled, scene = Scene(), Scene()
    tiled.tile(7, 2, 1)
    getattr(scene, piece)(7, 2, 1, move="take 7")
    assert (scene.width, scene.height) == (tiled.width, tiled.height)
    assert scene.shapes["7"][:3] == tiled.shapes["7"][:3]
    assert (scene.shapes["7"].place, scene.shapes["7"].move) == ("7", "take 7")


@pytest.mark.parametrize(
    ("number", "pips", "text"), [(1, 1, ""), (6, 6, ""), (0, 0, "0"), (20, 0, "20"), (None, 0, "?")]
)
def test_a_die_shows_its_number(number, pips, text):
    scene = Scene()
    scene.die("die", 0, 0, number)
    assert sum(e.tag.endswith("circle") for e in parsed(scene)) == pips
    assert (scene.shapes["die"].text, scene.shapes["die"].label) == (text, f"die {text or number}")


def test_seat_0_and_card_0_are_not_mistaken_for_nothing():
    scene = Scene()
    scene.disc("a", 0, 0, 0)
    scene.disc("b", 1, 0)
    scene.card("c", 2, 0, 0)
    scene.card("d", 3, 0)
    assert [shape.label for shape in scene.shapes.values()] == ["a blue", "b", "c 0", "d face down"]
    assert len({shape.sprite for shape in scene.shapes.values()}) == 4


def test_seats_differ_by_more_than_their_colour():
    scene = Scene()
    for seat in range(9):
        scene.disc(seat, seat, 0, seat)
    assert len({e.get("d") for e in parsed(scene) if e.tag.endswith("path")}) == 9


def test_a_colour_stays_text_and_a_wrong_one_is_named():
    scene = Scene()
    scene.card("a", 0, 0, "<b>", '"/><script>')
    assert not [e for e in parsed(scene) if e.tag.endswith(("script", "}b"))]
    with pytest.raises(ValueError, match=r"colour can't be \[1\]\. Give a seat"):
        scene.disc("b", 1, 0, [1])


@pytest.mark.parametrize("players", [1, 2, 3, 4])
@pytest.mark.parametrize("narrow", [False, True])
def test_players_and_scores_appear_below_an_own_games_picture(players, narrow):
    game = Dig(["Ada", "Ben", "Cem", "Dee"][:players], deal=[6, 2, 3, 0, 0, 2])
    game.play("dig 1")
    scene = scene_of(game.view(None), narrow=narrow)
    cards = [shape for key, shape in scene.shapes.items() if key.endswith(" card")]
    assert [card.label.split(", ")[:2] for card in cards] == [
        [name, f"score {score}"] for name, score in zip(game.players, game.scores, strict=True)
    ]
    assert [card.label.endswith("to play") for card in cards].index(True) == game.current_seat
    for card in cards:
        assert scene.shapes["1"].y + 45 < card.y - card.box[1] / 2 < scene.height - card.box[1]
        assert card.box[0] / 2 < card.x < scene.width - card.box[0] / 2


class Shafts(Dig):
    def draw(self, view, scene):
        for mound in MOUNDS:
            for depth in range(4):
                scene.disc(f"{mound}-{depth}", mound, depth, move=f"dig {mound}")
        scene.card("left", 0, 5, move="sniff 1")
        scene.card("right", 6, 5, move="sniff 1")


def test_a_block_that_offers_one_move_has_one_ring():
    game = Shafts(seed=1)
    page = Page(kw.Board(game))
    page.click(place="2-3")
    assert game.history == ("dig 2",)
    shapes = page.frame["shapes"]
    ringed = [k for k, s in shapes.items() if s.get("ring", s.get("move", "none")) != "none"]
    assert ringed == ["left", "right", *(f"ring: dig {mound}" for mound in (1, 3, 4, 5, 6))]
    assert shapes["ring: dig 1"]["box"] == [90, 390]
