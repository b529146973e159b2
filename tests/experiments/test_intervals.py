from random import Random

import pytest

from kokowidgets.experiments.results.statistics import Tally


def tally_of(deals):
    tally = Tally()
    for results in deals:
        tally.add(sum(results), len(results))
    return tally


def win_chances(rate, luck, rng):
    """A bot's chances in the two games of a deal. Luck above 0 follows the seat, below the bot."""
    swing = rng.choice((-1, 1)) * min(rate, 1 - rate) * abs(luck)
    return rate + swing, rate - swing if luck > 0 else rate + swing


@pytest.mark.parametrize("deals", [10, 100])
@pytest.mark.parametrize("rate", [0.03, 0.5, 0.7])
@pytest.mark.parametrize("luck", [-0.9, 0, 0.9])
def test_intervals_cover_the_true_win_rate(deals, rate, luck):
    rng, covered = Random(1), 0
    for _ in range(500):
        games = ([rng.random() < p for p in win_chances(rate, luck, rng)] for _ in range(deals))
        low, high = tally_of(games).share_interval()
        covered += low <= rate <= high
    assert covered >= 0.925 * 500


def test_pairing_sets_the_width():
    def width(deals):
        low, high = tally_of(deals).share_interval()
        return high - low

    independent = width([(0, 0), (0, 1), (1, 0), (1, 1)] * 125)
    assert independent == pytest.approx(2 * 1.96 * 0.5 / 1000**0.5, rel=0.02)
    assert width([(0, 0), (1, 1)] * 250) == pytest.approx(independent * 2**0.5, rel=0.02)
    assert 0 < width([(0, 1)] * 500) < independent / 5


def test_a_score_interval_is_students():
    low, high = tally_of([[score] for score in range(10)]).mean_interval()
    assert (low, high) == pytest.approx((2.334, 6.666), abs=0.005)
