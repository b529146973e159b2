"""A result in words."""

from math import isnan
from typing import TYPE_CHECKING

from .statistics import Tally

if TYPE_CHECKING:
    from .result import Result


def verdict(result: "Result") -> str:
    if not result.games:
        return "No game was finished."
    first, *others = result.ranking
    if not others:
        return _solo(result, first)
    second = others[0]
    wins, points = _leads(result, first, second)
    rates = [result.summary[name].win_rate for name in (first, second)]
    figures = f"{rates[0]:.1%} against {rates[1]:.1%}"
    if wins.share_interval()[0] > 0.5:
        return f"{first} wins more often than {second} ({figures}). That is unlikely to be luck."
    if rates[0] == rates[1]:
        words = f"{first} and {second} won equally often, though that too could be luck."
    else:
        words = f"{first} is ahead of {second} ({figures}), but that could be luck."
    low, high = points.mean_interval()
    if has_scores(result) and (low > 0 or high < 0):
        better = first if low > 0 else second
        return f"{words} The scores say more: {better} makes {abs(points.mean):.1f} more a game."
    return f"{words} More games would tell more."


def notes(result: "Result") -> list[str]:
    """What a reader must know before trusting the figures."""
    found = []
    if len(result.games) < result.planned:
        found.append(f"Stopped early, after {len(result.games):,} of {result.planned:,} games.")
    if result.unfinished:
        found.append(
            f"Unfinished after {result._plan.max_moves:,} moves, with no winner: "
            f"{plural(result.unfinished, 'game')}. max_moves sets that cap."
        )
    if result.faults:
        found.append(f"A fault decided {plural(len(result.faults), 'game')}: see below.")
    return found


def has_scores(result: "Result") -> bool:
    """In some games a score only says who won."""
    return any(set(scores) - {0, 1} for scores in result._scores.values())


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def _solo(result: "Result", name: str) -> str:
    summary = result.summary[name]
    if isnan(summary.mean_score):
        return f"{name} played no game to its end."
    if not has_scores(result):
        return f"{name} takes {result.mean_turns:.1f} turns on average."
    low, high = summary.score_interval
    luck = "" if isnan(low) else f" Allowing for luck, that is {low:.1f} to {high:.1f}."
    return f"{name} scores {summary.mean_score:.1f} on average.{luck}"


def _leads(result: "Result", first: str, second: str) -> tuple[Tally, Tally]:
    """By how much the first leads, deal by deal: in wins (even at a half), and in points."""
    wins, points = Tally(), Tally()
    for games in result._deals():
        seated = {first, second}.intersection(games[0].players)
        if seated:
            wins.add(sum(1 + g.share(first) - g.share(second) for g in games) / 2, len(games))
        whole = [dict(zip(g.players, g.scores, strict=True)) for g in games if not g.fault]
        if whole and len(seated) == 2:
            points.add(sum(scores[first] - scores[second] for scores in whole), len(whole))
    return wins, points
