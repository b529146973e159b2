"""The report of `compare` and `tournament`."""

from collections import Counter
from functools import partial
from string import ascii_lowercase
from typing import TYPE_CHECKING

from ..wording import counted, number, percent, say, with_margin
from . import incidents
from .page import BLUE, ORANGE, RED, Cell, HtmlPage, Table, TextPage
from .verdict import has_scores

if TYPE_CHECKING:
    from .result import Result


def write(result: "Result", page: TextPage) -> None:
    page.heading(_heading(result))
    page.verdict(result.verdict)
    skipped = getattr(result, "skipped", {})
    for note in incidents.notes(result):
        page.notice(note)
    if skipped:
        page.notice(say("note.skipped", count=len(skipped)))
    page.table(_figures(result))
    if rates := getattr(result, "cross_table", None):
        page.table(_cross_table(rates, result.ranks), compact=len(rates) > 8)
    if isinstance(page, HtmlPage):
        _write_plots(result, page)
    for name, reason in skipped.items():
        page.box(RED, say("faults.skipped", name=name), (reason, ""))
    incidents.write_faults(result, page)
    incidents.write_prints(result, page)
    keys = [
        "seats",
        *["ranks"] * bool(rates),
        "intervals",
        *["files"] * getattr(result, "_from_files", False),
    ]
    page.small_print(" ".join(say(f"small-print.{key}") for key in keys))


def _heading(result: "Result") -> str:
    parts = [*incidents.setting(result), counted(len(result.games), "games")]
    if result._lengths:
        shortest, longest = min(result._lengths), max(result._lengths)
        if shortest < longest:
            mean = number(result.mean_turns, 1)
            parts.append(say("heading.turns", mean=mean, shortest=shortest, longest=longest))
        else:
            parts.append(say("heading.same-turns", turns=shortest))
    return " · ".join(parts)


def _figures(result: "Result") -> Table:
    scored, ranked = has_scores(result), hasattr(result, "cross_table")
    columns = ["bot", "win-rate", "interval", *["mean_score"] * scored, "faults"]
    table: Table = [[say(f"column.{column}") for column in columns]]
    for name, rank in result.ranks.items():
        win_rate, (low, high), score, score_interval, faults, _ = result.summary[name]
        interval = say("span", low=percent(low), high=percent(high))
        points = [with_margin(score, score_interval)] * scored
        label = f"{rank}. {name}" if ranked else name
        table.append([label, percent(win_rate), interval, *points, number(faults)])
    alone = len(table) == 2  # then there is nobody to win against
    return [[row[0], *row[3:]] for row in table] if alone else table


def _cross_table(rates: dict[str, dict[str, float]], ranks: dict[str, int]) -> Table:
    labels, sharing, seen = {}, Counter(ranks.values()), Counter[int]()
    for name, rank in ranks.items():  # a column needs a label of its own, so 1a and 1b
        letter = ascii_lowercase[seen[rank] % 26] if sharing[rank] > 1 else ""
        labels[name] = f"{rank}.{letter}"
        seen[rank] += 1
    table: Table = [[say("column.against"), *labels.values()]]
    for name, row in rates.items():
        table.append([f"{labels[name]} {name}", *(_shaded(row.get(other)) for other in rates)])
    return table


def _shaded(rate: float | None) -> Cell:
    if rate is None:
        return Cell("–")
    return Cell(
        percent(rate, 0), f"{BLUE if rate > 0.5 else ORANGE}{round(abs(rate - 0.5) * 200):02x}"
    )


def _write_plots(result: "Result", page: TextPage) -> None:
    from . import plots

    colours, seats = plots.colours_of(list(result.summary)), result._job.schedule.seats
    if result.games and seats > 1:
        rates = {name: result.summary[name][:2] for name in result.ranking}
        title = say("plot.win-rate")
        page.plot(title, partial(plots.shares, title, rates, colours, 1 / seats))
    if has_scores(result):
        shown = max(seats, 2)
        best = {n: result._scores[n] for n in result.ranking[:shown] if result._scores[n]}
        title = say("plot.scores" if len(colours) <= shown else "plot.best-scores")
        page.plot(title, partial(plots.spread, title, say("plot.points"), best, colours))
    if len(result._lengths) > 1:
        title, lengths = say("plot.length"), {"": result._lengths}
        page.plot(title, partial(plots.spread, title, say("plot.turns"), lengths, {}))
