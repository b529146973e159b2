"""How strong the bots are, and how long an expert thinks.

    python benchmarks/bots.py [kokonana] [kommt_rein] [speed] [ladders]

Every deal is played twice, with the seats swapped. The intervals are 95%, over deals.
No weight was fitted or chosen on these seeds.
"""

import sys
import time
from statistics import fmean, stdev

from bots_plain import peeking, plain
from peers import PEER, describe_machine, open_spiel, rate, ratio, show

import kokowidgets as kw

kokonana, kommt_rein = kw.kokonana.bots, kw.kommt_rein.bots


def duel(game_class, bot, other, games):
    """For each deal, the mean scores of both bots. In Kokonana a win scores 1."""
    for seed in range(games // 2):
        there, back = game_class([bot, other], seed=seed), game_class([other, bot], seed=seed)
        there.run()
        back.run()
        assert there.is_over and back.is_over, f"The game with seed {seed} did not end."
        yield (there.scores[0] + back.scores[1]) / 2, (there.scores[1] + back.scores[0]) / 2


def report(what, values, *, least=None, form=".2f"):
    mean, error = fmean(values), 1.96 * stdev(values) / len(values) ** 0.5
    met = least is None or mean >= least
    target = "" if least is None else f"at least {least:{form}}: {'met' if met else 'MISSED'}"
    print(f"  {what:<58}{mean:6{form}} ± {error:{form}}  {target}".rstrip(), flush=True)
    return met


def wins(bot, other, games, least=None):
    shares = [mine for mine, _ in duel(kw.Kokonana, bot, other, games)]
    what = f"Kokonana: {bot.__name__} beats {other.__name__}, {games} games"
    return report(what, shares, least=least, form=".1%")


def kokonana_expert():
    return [wins(kokonana.expert, plain, 2000, least=0.63), wins(kokonana.expert, peeking, 1000)]


def kommt_rein_expert():
    scores = list(duel(kw.KommtRein, kommt_rein.expert, kommt_rein.greedy, 1000))
    return [
        report("Kommt rein!: expert, 1000 games", [mine for mine, _ in scores]),
        report("Kommt rein!: greedy, in the same games", [theirs for _, theirs in scores]),
        report("Kommt rein!: expert's lead", [a - b for a, b in scores], least=2.5),
    ]


def ladders():
    rungs = list(kokonana.LADDER.values())
    met = [wins(rungs[n], rungs[n - 1], 400, least=0.5) for n in range(1, len(rungs))]
    met.append(wins(peeking, plain, 1000))
    scores = list(duel(kw.KommtRein, kommt_rein.rollouts(20), kommt_rein.random_bot, 100))
    report("Kommt rein!: rollouts(20), 100 games", [mine for mine, _ in scores])
    report("Kommt rein!: random_bot, in the same games", [theirs for _, theirs in scores])
    return met


def choices_a_second(game_class, expert, seeds):
    """Moves with only one possibility, such as `spin`, are left out: they would flatter."""
    seconds = choices = 0
    for seed in seeds:
        game = game_class(2, seed=seed)
        while not game.is_over:
            view, started = game.view(game.current_seat), time.process_time()
            move = expert(view)
            if len(view.legal_moves) > 1:
                seconds, choices = seconds + time.process_time() - started, choices + 1
            game.play(move)
    return choices / seconds


def speed():
    peer, met = open_spiel("python_tic_tac_toe"), []
    print(f"An expert's move, in moves of {PEER}:")
    for game_class in (kw.Kokonana, kw.KommtRein):
        expert, ours, theirs = game_class.ladder()["expert"], [], []
        for first in range(0, 35, 5):
            theirs.append(rate(peer))
            ours.append(choices_a_second(game_class, expert, range(first, first + 5)))
        what = f"{game_class.title} ({1000 / fmean(ours):.1f} ms)"
        met.append(show(what, ratio(theirs, ours), most=500))
    return met


PARTS = {
    "kokonana": kokonana_expert,
    "kommt_rein": kommt_rein_expert,
    "speed": speed,
    "ladders": ladders,
}

if __name__ == "__main__":
    wanted = sys.argv[1:] or list(PARTS)
    if not set(wanted) <= set(PARTS):
        sys.exit(f"Name any of these parts, or none for all: {', '.join(PARTS)}.")
    describe_machine()
    met = [each for name in wanted for each in PARTS[name]()]
    sys.exit(not all(met))
