"""`view.sample` fits the view, is fair, and depends on nothing unseen."""

from collections import Counter
from random import Random

import pytest
from small_cases import CASES, WALLS_AND_PEEKS

import kokowidgets as kw
from playing import each_setup, positions


def check_fair(drawn, shares):
    """Pearson's chi-squared test, with a limit that fair draws pass 999 times in 1000."""
    counts, total = Counter(drawn), sum(shares.values())
    assert set(counts) == set(shares)
    expected = {each: len(drawn) * share / total for each, share in shares.items()}
    misfit = sum((counts[each] - count) ** 2 / count for each, count in expected.items())
    freedom = len(shares) - 1
    assert misfit < freedom * (1 - 2 / (9 * freedom) + 3.09 * (2 / (9 * freedom)) ** 0.5) ** 3


@each_setup
def test_a_sample_fits_the_view(make):
    for game in positions(make(3)):
        if game.step % 17 == 0 or game.is_over:
            for who in (0, len(game.players) - 1, None):
                view = game.view(who)
                assert view.sample(Random(game.step)).view(who) == view


def test_a_sample_of_an_arranged_game_fits_the_view():
    stable = kw.KommtRein.arrange(plans=[["RRG..", *["....."] * 4]], call="w4", chip="red", seed=1)
    for game in (stable, WALLS_AND_PEEKS.game(), *(case.game() for case in CASES.values())):
        assert game.view(0).sample(Random(1)).view(0) == game.view(0)


def test_a_sample_has_no_bots_and_leaves_the_game_alone():
    game = kw.KommtRein(["Ada", kw.kommt_rein.bots.greedy], seed=1)
    sample = game.view(0).sample(Random(1))
    sample.play(sample.legal_moves[0])
    assert (sample.step, game.step) == (1, 0)


@pytest.mark.parametrize(
    ("name", "who"),
    [("half-a-turn", 0), ("four-of-a-kind", 1), ("failed-searches", 2), ("failed-searches", None)],
)
def test_every_fitting_kokonana_deal_is_equally_likely(name, who):
    case, rng = CASES[name], Random(1)
    view, fitting = case.game().view(who), case.fitting(who)
    deals = [view.sample(rng).deal[case.part] for _ in range(max(200, 10 * len(fitting)))]
    check_fair([tuple(deal[-len(case.places) :]) for deal in deals], dict.fromkeys(fitting, 1))


def test_coming_chips_and_spins_are_drawn_fairly():
    plan = ["RRRRR", "RRRRR", "RRRRR", "GGGGG", "....."]
    game = kw.KommtRein.arrange(plans=[plan], spinner=["w1/y5", "w1/y5", "*/w2"], seed=1)
    rng = Random(1)
    deals = [game.view(0).sample(rng).deal for _ in range(400)]
    for index in (20, 99):
        check_fair([deal["chips"][index] for deal in deals], {"R": 10, "G": 20, "B": 25, "Y": 25})
    check_fair([deal["spins"][0] for deal in deals], {"w1/y5": 2, "*/w2": 1})


def test_kokonana_twins_give_the_same_samples():
    case = CASES["failed-searches"]
    games = [case.game(pictures) for pictures in case.fitting(2)]
    assert len({str(game.deal) for game in games}) > 1
    samples = [game.view(2).sample(Random(5)) for game in games]
    assert all((each.deal, each.seed) == (samples[0].deal, samples[0].seed) for each in samples)


@pytest.mark.parametrize("game_class", [kw.Kokonana, kw.KommtRein])
def test_other_hidden_pieces_and_another_seed_give_the_same_sample(game_class):
    game = next(game for game in positions(game_class(seed=4)) if game.step == 9)
    deal = game.deal
    if game_class is kw.Kokonana:
        unseen = [
            n for n, place in enumerate(game.state.river.shallow) if place not in game.view(0).seen
        ]
        for n, motif in zip(unseen, [deal["shallow"][n] for n in unseen[::-1]], strict=True):
            deal["shallow"][n] = motif
        deal |= {"deep": deal["deep"][::-1], "temple": deal["temple"][::-1]}
    else:
        drawn, spun = game.state.drawn, game.state.spun
        deal["chips"] = deal["chips"][:drawn] + deal["chips"][drawn:][::-1]
        deal["spins"][spun:] = ["*/*"] * 20
    twin = game_class(deal=deal, seed=5)
    twin.play(game.history)
    ours, theirs = game.view(0).sample(Random(1)), twin.view(0).sample(Random(1))
    assert twin.deal != game.deal
    assert (ours.deal, ours.seed) == (theirs.deal, theirs.seed)
    assert ours.deal not in (game.deal, game.view(0).sample(Random(2)).deal)
