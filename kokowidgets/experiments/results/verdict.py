"""Who is better, in words."""

from math import isnan
from typing import TYPE_CHECKING

from ..wording import number, percent, say

if TYPE_CHECKING:
    from .result import Result


def verdict(result: "Result") -> str:
    if not result.games:
        return say("verdict.nothing")
    first, *others = result.ranking
    if not others:
        return _solo(result, first)
    second, (wins, points) = others[0], result._lead
    best, next_best = (result.summary[name].win_rate for name in (first, second))
    facts = {"first": first, "second": second, "best": percent(best), "next": percent(next_best)}
    if wins.share_interval()[0] > 0.5:
        return say("verdict.better", **facts)
    words = say("verdict.level" if abs(best - next_best) < 1e-9 else "verdict.ahead", **facts)
    low, high = points.mean_interval()
    if has_scores(result) and (low > 0 or high < 0):
        better = first if low > 0 else second
        return f"{words} {say('verdict.scores', bot=better, points=number(abs(points.mean), 1))}"
    return f"{words} {say('verdict.play-more')}"


def has_scores(result: "Result") -> bool:
    """In some games a score only says who won."""
    return any(set(scores) - {0, 1} for scores in result._scores.values())


def _solo(result: "Result", name: str) -> str:
    summary = result.summary[name]
    if isnan(summary.mean_score):
        return say("verdict.solo-nothing", bot=name)
    if not has_scores(result):
        return say("verdict.solo-turns", bot=name, turns=number(result.mean_turns, 1))
    words = say("verdict.solo-score", bot=name, points=number(summary.mean_score, 1))
    low, high = summary.score_interval
    if isnan(low):
        return words
    return f"{words} {say('verdict.solo-luck', low=number(low, 1), high=number(high, 1))}"
