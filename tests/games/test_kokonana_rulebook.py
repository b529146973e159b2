"""The four examples in Kokonana's rulebook."""

import kokowidgets as kw
from playing import offered

arrange = kw.Kokonana.arrange


def test_example_of_jumps():
    def jumps(seat):
        game = arrange(
            runners=["a2", "b3", "d5", "c1"],
            stones=["a2", "c1", "b1", "b2", "b3", "c3", "c4", "d5"],
            tiles={"b1": "turtle", "b2": "turtle", "b3": "fish", "c3": "fish", "c4": "stones"},
            current_seat=seat,
        )
        return sorted(game.state.tiles.get(place, place) for place in offered(game, "jump"))

    assert jumps(0) == ["fish", "turtle", "turtle"]
    assert jumps(1) == ["fish", "stones", "turtle"]
    assert jumps(2) == ["sandbank"]
    assert jumps(3) == []


def test_example_of_a_miss_and_a_pair():
    tiles = {"a3": "turtle", "c2": "log", "d4": "turtle", "b1": "frog", "b5": "duck"}
    game = arrange(players=["Blue", "Green", "Red", "Yellow"], tiles=tiles, current_seat=3)
    game.play("flip a3, flip c2", ["flip b1, flip b5"] * 2, "flip d4, flip a3")
    assert (game.current_player, game.legal_moves) == ("Red", ("jump a3", "talisman"))
    game.play("jump a3")
    assert (game.current_player, game.state.runners[2]) == ("Yellow", "a3")


def test_example_of_the_key():
    game = kw.Kokonana.example("key")
    game.play("jump sandbank, key black")
    assert (game.state.keys, game.current_player) == (("black", None), "Green")


def test_example_of_the_temple():
    game = kw.Kokonana.example("arrival")
    game.play("jump temple, search 2")
    assert (game.view("Green").temple[2], game.current_player) == ("wall", "Red")
    game.play("search 7")
    assert (game.winners, game.state.temple[7], game.state.keys[2]) == (("Red",), *["purple"] * 2)
