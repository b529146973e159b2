"""Positions to talk about."""

import pytest

import kokowidgets as kw
from kokowidgets.kommt_rein import Plan
from playing import played, rule_against

FULL = ["YYYGG", "YYYGG", "BBBRR", "BBBRR", "BBGRR"]
BEGUN = [".....", ".RR..", "..RB.", "...B.", "Y...."]


def test_kokonana_is_as_given():
    game = kw.Kokonana.arrange(runners=["a2", "a2", "village"], stones=["a2", "b2"], current_seat=2)
    state = game.state
    assert (state.runners, state.stones) == (("a2", "a2", "village"), {"a2", "b2"})
    assert (len(game.players), game.current_seat, game.step, game.turns) == (3, 2, 0, 0)
    assert state.tiles["a2"] == state.tiles["b2"] == game.view(None).seen["a2"]
    assert rule_against(game, "jump a2") == "stone-capacity"
    assert played(game).is_over


@pytest.mark.parametrize("options", [{}, {"tiles_per_motif": 4}, {"columns": 5, "junior": True}])
def test_the_seed_fills_in_the_rest(options):
    def arranged(seed):
        runners, stones = ["sandbank", "temple", "h1"], {"a1", "b2", "c3", "d4", "g1", "h1"}
        return kw.Kokonana.arrange(runners=runners, stones=stones, seed=seed, **options)

    for seed in range(10):
        game = arranged(seed)
        assert game.state == arranged(seed).state != arranged(seed + 1).state
        assert len(set(game.state.keys) - {None}) == 3
        assert kw.Kokonana(deal=game.deal, **options).state.tiles == game.state.tiles


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"runners": ["a1", "village"]}, "a1: it is face down"),
        ({"runners": ["a1", "a1"], "stones": ["a1", "a2"]}, "stone-capacity"),
        ({"runners": ["a1"] * 3, "stones": ["a1", "a2"]}, "stone-capacity"),
        ({"runners": ["village"] * 5}, "1 to 4 players"),
        ({"runners": []}, "1 to 4 players"),
        ({"runners": "village"}, "must be a list"),
        ({"runners": ["vilage"]}, "Did you mean 'village'"),
        ({"runners": ["village"], "players": 2}, "2 entries"),
        ({"stones": ["a1"]}, "pairs"),
        ({"stones": ["a1", "e1"]}, "pairs"),
        ({"stones": ["a1", "a1"]}, "a1 twice"),
        ({"stones": ["a1", "sandbank"]}, "sandbank"),
        ({"stones": ["a1", "a5"], "columns": 5}, "a5"),
        ({"stones": ["a1", "a2"], "tiles": {"a1": "log", "a2": "fish"}}, "pairs"),
        ({"tiles": {"a1": "log", "a2": "log", "a3": "log"}}, "too few log"),
        ({"temple": {1: "wall"}, "junior": True}, "wall"),
        ({"keys": ["pink", None]}, "can have no key"),
        ({"runners": ["sandbank"], "keys": [None]}, "needs a key"),
        ({"runners": ["sandbank"] * 2, "keys": ["pink"] * 2}, "only one pink key"),
        ({"runners": ["sandbank"], "keys": ["red"]}, "'purple'"),
        ({"runners": ["village"], "keys": [None, None]}, "1 entries"),
        ({"talismans": [7, 7]}, "only 13"),
        ({"talismans": [-1, 0]}, "0 to 13"),
        ({"talismans": 3}, "talismans must be a list"),
        ({"current_seat": 2}, "0 to 1"),
    ],
)
def test_kokonana_refuses_what_the_rules_cannot_hold(given, cause):
    with pytest.raises(ValueError, match=cause):
        kw.Kokonana.arrange(**given)


@pytest.mark.parametrize("chip", ["red", "R", "Rot"])
def test_kommt_rein_is_as_given(chip):
    game = kw.KommtRein.arrange(plans=[Plan(BEGUN)], call="w4", chip=chip)
    assert (game.state.plans, game.state.hands) == ((Plan(BEGUN),), (("red",),))
    assert game.legal_moves == ("place red d1", "place red d2", "place red d5")


@pytest.mark.parametrize("plans", [[BEGUN], [BEGUN, FULL], [FULL, BEGUN, Plan()], [Plan()] * 4])
@pytest.mark.parametrize("call", [None, "y2"])
def test_uneven_plans_play_on_until_all_are_full(plans, call):
    seat = plans.index(BEGUN) if BEGUN in plans else 3
    game = played(kw.KommtRein.arrange(plans=plans, call=call, current_seat=seat, seed=1))
    assert game.is_over
    assert all("." not in "".join(plan.rows) for plan in game.state.plans)


def test_full_plans_are_a_finished_game():
    game = kw.KommtRein.arrange(plans=[FULL, FULL])
    assert (game.is_over, game.winning_seats, game.events[-1].rule) == (True, (0, 1), "ties")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"plans": Plan(BEGUN)}, "must be a list"),
        ({"plans": []}, "1 to 4 players"),
        ({"plans": [BEGUN] * 5}, "1 to 4 players"),
        ({"plans": [BEGUN[:4]]}, "4 rows"),
        ({"plans": [BEGUN], "players": 2}, "2 entries"),
        ({"plans": [["RRRRR"] * 5, BEGUN]}, "28 red chips"),
        ({"plans": [Plan(), ["RRRRR"] * 5], "call": "*", "chip": "red"}, "26 red chips"),
        ({"plans": [FULL], "call": "w1"}, "full"),
        ({"call": "w6"}, "'w5'"),
        ({"chip": "purple"}, "'yellow'"),
        ({"current_seat": 2}, "0 to 1"),
    ],
)
def test_kommt_rein_refuses_what_the_rules_cannot_hold(given, cause):
    with pytest.raises(ValueError, match=cause):
        kw.KommtRein.arrange(**given)


@pytest.mark.parametrize(
    ("game_class", "wrong", "right"),
    [(kw.Kokonana, "stone", "stones"), (kw.KommtRein, "plan", "plans")],
)
def test_a_misspelt_part_gets_a_suggestion(game_class, wrong, right):
    with pytest.raises(TypeError, match=f"Did you mean '{right}'"):
        game_class.arrange(**{wrong: []})
