"""Lessons 4 and 8: bots for Kommt rein!."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random
from statistics import fmean
from typing import Any

from kokowidgets.drawing.svg import Picture
from kokowidgets.engine.chance import pick
from kokowidgets.engine.moves import Move
from kokowidgets.engine.view import read_move
from kokowidgets.kommt_rein import KommtRein, Plan
from kokowidgets.kommt_rein.grid import COLOURS, CORNERS
from kokowidgets.kommt_rein.view import KommtReinView

from .exercise import Exercise
from .on_plans import plans

Trials = Mapping[str, Sequence[int]]


def last_move(view: KommtReinView) -> Move:
    return view.legal_moves[-1]


def corner_bot(view: KommtReinView) -> Move:
    return max(view.legal_moves, key=lambda move: move.place in CORNERS)


def greedy_bot(view: KommtReinView) -> Move:
    return max(view.legal_moves, key=view.score_if)


def best_average(trials: Trials) -> str:
    return max(trials, key=lambda move: fmean(trials[move]))


def fill_up(plan: Plan, rng: Random) -> Plan:
    for cell in sorted(plan.free):
        plan = plan.with_chip(cell, rng.choice(COLOURS))
    return plan


def legal(answer: Any, view: KommtReinView) -> Move:
    """An IllegalMove is a ValueError, so the learner reads it."""
    return read_move(view, answer)


def is_corner_if_possible(answer: Any, view: KommtReinView) -> bool:
    return legal(answer, view).place in CORNERS or corner_bot(view).place not in CORNERS


def is_greedy(answer: Any, view: KommtReinView) -> bool:
    points, best = view.score_if(legal(answer, view)), view.score_if(greedy_bot(view))
    if points < best:
        raise ValueError(f"That move makes the score {points}, and the best makes it {best}.")
    return True


def is_filled_up(answer: Any, plan: Plan, rng: Random) -> bool:
    before, after = "".join(plan.rows), "".join(Plan(answer).rows)
    if "." in after:
        raise ValueError("Some cells are still free.")
    if any(old not in (".", new) for old, new in zip(before, after, strict=True)):
        raise ValueError("The chips that were there already must stay.")
    # Two dozen fair draws give fewer than three colours less than once in a million times.
    if len(plan.free) > 23 and len(set(after)) < 3:
        raise ValueError("Each cell needs a random colour of its own.")
    return True


def views() -> Iterator[KommtReinView]:
    for players, seed in ((1, 1), (2, 2), (2, 3)):
        game, rng = KommtRein(players, seed=seed), Random(seed)
        while not game.is_over:
            yield game.view(game.current_seat)
            game.play(pick(game.legal_moves, rng))


def trials() -> Iterator[Trials]:
    results = [[20], [26, 10], [19, 19, 19], [24, 23], [12, 30, 21, 22]]
    for some in (*product(results, repeat=2), results, results[::-1]):
        if len(set(map(fmean, some))) == len(some):
            yield {f"place red d{row}": scores for row, scores in enumerate(some, 1)}


def draw_move(answer: Any, view: KommtReinView) -> Picture:
    """The plan after the move, with the other cells that were on offer."""
    move, plan = Move(answer), view.plans[view.seat or 0]
    if move.kind == "spin":
        return plan.marked()
    on_offer = {other.place: "" for other in view.legal_moves if other.place}
    return plan.with_chip(move.place, move.colour).marked({**on_offer, move.place: "new"})


EXERCISES = [
    Exercise(
        "last_move",
        views,
        "`view.legal_moves` is a tuple, and index -1 is a tuple's last item.",
        solution=last_move,
        picture=draw_move,
    ),
    Exercise(
        "corner_bot",
        views,
        "Loop over the legal moves, and return one whose `.place` is a corner. "
        "Only after the loop, return some other move.",
        solution=corner_bot,
        accept=is_corner_if_possible,
        picture=draw_move,
    ),
    Exercise(
        "greedy_bot",
        views,
        "Find the legal move with the highest `view.score_if(move)`. `max` takes a `key=`.",
        solution=greedy_bot,
        accept=is_greedy,
        picture=draw_move,
        mistakes={
            "That is the best score. A bot returns the move that makes it.": (
                lambda view: view.score_if(greedy_bot(view))
            ),
            "Without `key=`, `max` takes the move that is last in the alphabet.": (
                lambda view: max(view.legal_moves)
            ),
        },
    ),
    Exercise(
        "best_average",
        trials,
        "The average of a list is `sum(scores) / len(scores)`. Return the move, not the number.",
        solution=best_average,
        mistakes={
            "One lucky rollout proves little. Compare the averages.": (
                lambda trials: max(trials, key=lambda move: max(trials[move]))
            ),
            "The lists differ in length, so their sums can't be compared.": (
                lambda trials: max(trials, key=lambda move: sum(trials[move]))
            ),
        },
    ),
    Exercise(
        "fill_up",
        lambda: [(Plan(rows), Random(n)) for n, rows in enumerate(plans()) if n % 12 == 0],
        "A plan never changes. Keep the new one: `plan = plan.with_chip(cell, colour)`.",
        solution=fill_up,
        accept=is_filled_up,
        picture=lambda filled, plan, rng: Plan(filled).marked(),
    ),
]
