"""`self.dice`, and samples of games of one's own."""

import pickle
from collections import Counter
from random import Random

import pytest

import kokowidgets as kw
from mau_mau import MauMau
from pig import Pig


def rolled(game, count):
    numbers = []
    for _ in range(count):
        game.play("roll")
        numbers.append(game.state.rolled)
    return numbers


def test_dice_are_fair_and_never_run_out():
    dice, counts = Pig(seed=1).dice, Counter()
    for _ in range(12_000):
        number, dice = dice.roll(6)
        counts[number] += 1
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(1850 < count < 2150 for count in counts.values())
    assert repr(dice) == "<dice, rolled 12000×>"


@pytest.mark.parametrize("sides", [0, -1, 2.5, "6", None, True])
def test_a_die_needs_sides(sides):
    with pytest.raises(ValueError, match="number of sides"):
        Pig().dice.roll(sides)


def test_rolls_follow_the_seed_over_undo_records_and_pickles(tmp_path):
    game = Pig(seed=1)
    first = rolled(game, 12)
    assert first == rolled(Pig(seed=1), 12) != rolled(Pig(seed=2), 12)
    game.goto(4)
    game.save(tmp_path / "pig.json")
    for same in kw.load(tmp_path / "pig.json", Pig), pickle.loads(pickle.dumps(game)), game:
        assert rolled(same, 8) == first[4:]


def test_a_sample_keeps_the_past_rolls_and_draws_new_ones(tmp_path):
    game = Pig(seed=1)
    past = rolled(game, 200)
    view, coming = game.view(0), rolled(game, 10)
    samples = [view.sample(Random(n)) for n in range(3)]
    assert all(sample.view(0) == view for sample in samples)
    assert len({tuple(coming), *(tuple(rolled(sample, 10)) for sample in samples)}) == 4

    sample, made = samples[0], {"Pig": Pig}
    sample.save(tmp_path / "sample.json")
    exec(sample.to_python(), made)
    assert kw.load(tmp_path / "sample.json", Pig).state == made["game"].state == sample.state
    assert pickle.loads(pickle.dumps(view)) == view
    sample.goto(0)
    assert rolled(sample, 200) == past


def test_a_sample_does_not_depend_on_the_coming_rolls():
    games = [Pig(seed=seed).with_rolls([4, 1, 6]) for seed in (1, 2)]
    assert [rolled(game, 3) for game in games] == [[4, 1, 6]] * 2
    one, other = (rolled(game.view(1).sample(Random(0)), 20) for game in games)
    assert one == other


def test_a_game_may_use_the_name_dice_for_itself():
    class Own(MauMau):
        def start(self, deal):
            self.dice = 5
            return super().start(deal)

    assert Own().dice == 5


def test_the_dice_are_not_for_the_deal():
    class Early(Pig):
        def make_deal(self, rng):
            return self.dice.roll(6)[0]

    with pytest.raises(TypeError, match="is for `start`"):
        Early()


def test_check_game_finds_dice_that_are_shown_or_not_kept():
    class Shown(Pig):
        def see(self, state, seat):
            return {**super().see(state, seat), "dice": state.dice}

    class Peeking(Pig):
        def see(self, state, seat):
            return {**super().see(state, seat), "next": state.dice.roll(6)[0]}

    def roll(state, move, tell):
        return state._replace(pot=state.pot + state.dice.roll(6)[0])

    for game_class, finding in [
        (Shown, "tells the coming rolls"),
        (Peeking, "`view.next` is"),
        (Pig.variant("Stuck", roll), "same dice were rolled twice"),
    ]:
        with pytest.raises(AssertionError, match=finding):
            kw.testing.check_game(game_class, max_moves=20)


def test_where_no_deal_fits_the_way_out_is_named():
    class Unguessed(MauMau):
        guess_deal = kw.Game.guess_deal

    game = Unguessed(seed=1)
    game.play(["draw"] * 6)
    with pytest.raises(RuntimeError, match="Give Unguessed a method guess_deal"):
        game.view(0).sample(Random(5))
