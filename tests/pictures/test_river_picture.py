"""What Kokonana's picture shows, and what it keeps face down."""

import kokowidgets as kw
from kokowidgets.engine.pictures import scene_of

TEMPLE = dict(enumerate(["wall", "pink", "purple", "wall", "black", "white", "orange", "wall"], 1))


def shapes(game, seat=None, **how):
    return scene_of(game.view(seat), **how).shapes


def at_the_temple():
    return kw.Kokonana.arrange(
        runners=["temple", "temple"], keys=["purple", "black"], temple=TEMPLE, seed=1
    )


def test_two_deals_look_the_same_until_a_tile_is_turned():
    one, other = kw.Kokonana(seed=1), kw.Kokonana(seed=2)
    assert one.deal != other.deal
    assert shapes(one, 0, knowledge=True) == shapes(other, 0, knowledge=True)


def test_a_missed_pair_stays_in_sight_until_the_next_move():
    game = kw.Kokonana.arrange(tiles={"a1": "fish", "a2": "log"}, seed=1)
    game.play("flip a1", "flip a2")
    assert [shapes(game)[f"motif {place}"].sprite for place in ("a1", "a2")] == ["fish", "log"]
    game.play("flip a3")
    assert shapes(game)["motif a1"].sprite == ""
    assert shapes(game)["a1"].label == "a1: face down"
    ghost = shapes(game, knowledge=True)["motif a1"]
    assert (ghost.sprite, ghost.opacity < 1) == ("fish", True)


def test_a_pair_becomes_stones_to_jump_on():
    game = kw.Kokonana.arrange(tiles={"a1": "fish", "a2": "fish"}, seed=1)
    game.play("flip a1")
    assert shapes(game)["a1"].sprite == "turned"
    game.play("flip a2")
    assert (shapes(game)["a1"].sprite, shapes(game)["a1"].move) == ("stone", "jump a1")
    assert shapes(game, armed="talisman")["a1"].move == "boost a1"


def test_two_runners_stand_side_by_side_on_a_stone():
    game = kw.Kokonana.arrange(runners=["a2", "a2", "village"], stones=["a2", "b2"], seed=1)
    table = shapes(game)
    assert table["runner 0"].x < table["a2"].x < table["runner 1"].x
    assert table["a2"].label.endswith("Here: Player 1 and Player 2")


def test_a_temple_tile_opens_for_the_searcher_alone():
    game = at_the_temple()
    game.play("search 2")
    assert shapes(game, 0)["lock 2"].sprite == "lock-pink"
    assert shapes(game, 0, news=[])["lock 2"].sprite == ""
    for seat in (1, None):
        table = shapes(game, seat, knowledge=True)
        assert (table["lock 2"].sprite, table["failed 2 purple"].sprite) == ("", "key-purple")
        assert "pink" not in table["temple 2"].label


def test_everybody_sees_the_winning_lock():
    game = at_the_temple()
    game.play("search 3")
    assert [shape.sprite for key, shape in shapes(game).items() if key.startswith("lock")] == [
        "lock-purple" if number == 3 else "" for number in TEMPLE
    ]


def test_xray_ghosts_every_tile():
    game = at_the_temple()
    view = game.view(None)
    view._xray = True
    table = scene_of(view).shapes
    assert {place: table[f"motif {place}"].sprite for place in game.state.tiles} == game.state.tiles
    assert (table["lock 1"].sprite, table["lock 1"].opacity < 1) == ("wall", True)
