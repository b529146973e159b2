"""How often `compare`'s 95% intervals hold the true win rate, on real games.

uv run python benchmarks/compare_intervals.py

One long run stands for the truth. Short runs are drawn from its deals.
"""

import random
import sys

import kokowidgets as kw
from kokowidgets.experiments.results.statistics import Tally

DEALS, RUNS = 1500, 2000


def first(view):
    return view.legal_moves[0]


def nearly_first(view):
    """Differs so seldom that most deals are won once and lost once."""
    return random.choice(view.legal_moves) if random.random() < 0.02 else first(view)


def main() -> int:
    ladder, rng, lowest = kw.KommtRein.ladder(), random.Random(1), 1.0
    for bot, other in [
        (first, ladder["random_bot"]),
        (nearly_first, first),
        (ladder["greedy"], ladder["random_bot"]),
    ]:
        result = kw.compare(kw.KommtRein, {"a": bot, "b": other}, 2 * DEALS, seed=1)
        shares = [game.share("a") for game in result.games]
        deals = [one + two for one, two in zip(shares[::2], shares[1::2], strict=True)]
        truth = result.summary["a"].win_rate
        print(f"{bot.__name__} against {other.__name__}: {truth:.1%}")
        for games in (20, 100, 1000):
            held = 0
            for _ in range(RUNS):
                tally = Tally()
                for total in rng.choices(deals, k=games // 2):
                    tally.add(total, 2)
                low, high = tally.share_interval()
                held += low <= truth <= high
            lowest = min(lowest, held / RUNS)
            print(f"  {games:>5} games: {held / RUNS:.1%} of the intervals hold it")
    return 0 if lowest >= 0.935 else 1


if __name__ == "__main__":
    sys.exit(main())
