"""What the engine does for a learner's own game, and what it says when a part is missing."""

from typing import NamedTuple

import pytest

import kokowidgets as kw
from playing import everything, with_branches
from tiny_game import Dig


class Count(NamedTuple):
    seat: int | None
    total: int


def counting_game():
    class Counting(kw.Game):
        rules = kw.Rulebook()
        moves = ["add 1", "add 2", "add 3", "rest"]

        def start(self, deal):
            return Count(0, 0)

        def see(self, state, seat):
            return {"total": state.total}

    Counting.rules.effect("add", "add")(
        lambda state, move, tell: Count(0, state.total + move.place)
    )
    Counting.rules.effect("rest", "rest")(lambda state, move, tell: state)
    return Counting


def test_the_tiny_game_plays_explains_and_draws():
    game = Dig(["Ada", "Ben"], deal=[6, 0, 0, 2, 2, 3])
    game.play("sniff 1")
    assert (game.view("Ada").coins[0], game.view("Ben").coins[0]) == (6, None)
    assert "Ada has sniffed already." in str(game.why_not("sniff 2"))
    game.play([f"dig {mound}" for mound in range(1, 7)])
    assert (game.scores, game.winners, game.turns) == ((8, 5), ("Ada",), 6)
    assert "def untouched_mounds" in Dig.rules["untouched"].source
    assert Dig.rules["untouched"].text == "A mound is dug up only once."
    assert game.to_svg().count("<text") == 6 + 2 * 2  # the mounds, two names and two scores


def test_its_record_loads_only_with_its_class(tmp_path):
    game, path = with_branches(Dig(seed=1)), tmp_path / "dig.json"
    game.save(path)
    assert everything(kw.load(path, game_class=Dig)) == everything(game)
    with pytest.raises(ValueError, match="game_class="):
        kw.load(path)
    with pytest.raises(ValueError, match="not of Kokonana"):
        kw.load(path, game_class=kw.Kokonana)


@pytest.mark.parametrize("collection", [set, frozenset, list, tuple, iter, dict.fromkeys])
def test_a_limit_may_give_any_collection_however_many_there_are(collection):
    counting = counting_game()

    @counting.rules.limit("odd", "add")
    def by_the_total(state):
        return collection([state.total % 3 + 1, 100 + state.total])

    game = counting(1)
    for _ in range(250):
        assert game.legal_moves == (f"add {game.state.total % 3 + 1}", "rest")
        game.play(game.legal_moves[0])


def test_a_limit_that_is_added_later_is_never_skipped():
    counting = counting_game()
    counting.rules.fields_read = ("seat",)
    counting.rules.limit("small", "add")(lambda state: state.total < 3)
    game = counting(1)
    game.play("add 3")
    assert game.legal_moves == ("rest",)


def test_a_missing_part_is_named():
    with pytest.raises(TypeError, match="needs `rules`"):
        type("Bare", (kw.Game,), {})()
    with pytest.raises(NotImplementedError, match=r"needs a method score\(self, state\)"):
        counting_game()().scores  # noqa: B018
    with pytest.raises(TypeError, match="No rule says what 'jump' does"):
        type("More", (counting_game(),), {"moves": ["add 1", "jump"]})()
    counting = counting_game()
    counting.rules.limit("small", "ad")(lambda state: True)
    with pytest.raises(TypeError, match="Did you mean 'add'"):
        counting()
    counting = counting_game()
    counting.rules.effect("rest", "rest")(lambda state, move, tell: None)
    with pytest.raises(TypeError, match="must return the next state"):
        counting().play("rest")


@pytest.mark.parametrize(
    "effect",
    [
        lambda s, m, t: Count(0, m.place),
        lambda state, place, tell: Count(0, place.place),
        lambda state, move, tell=None: tell("add") or Count(0, move.place),
        lambda *given: Count(0, given[1].place),
        lambda state, place: Count(0, place),
    ],
)
def test_an_effect_may_call_its_parameters_what_it_likes(effect):
    counting = counting_game()
    counting.rules.effect("add", "add")(effect)
    game = counting(1)
    game.play("add 2")
    assert game.state.total == 2
