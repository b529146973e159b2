"""The report of `playtest`."""

from functools import partial
from math import isnan
from typing import TYPE_CHECKING

from kokowidgets.text.language import current_language

from ..wording import counted, listing, number, percent, say, with_margin
from . import incidents
from .page import BLUE, Cell, HtmlPage, Table, TextPage

if TYPE_CHECKING:
    from .playtest import Difference, Playtest, VariantSummary

MEASURES = ("mean_turns", "mean_score", "first_seat")


def write(result: "Playtest", page: TextPage) -> None:
    schedule = result._job.schedule
    counts = [counted(schedule.seats, "bots"), counted(len(result.games), "games")]
    page.heading(" · ".join([*incidents.setting(result), *counts]))
    page.verdict(result.verdict)
    for note in incidents.notes(result):
        page.notice(note)
    if len(result.summary) != 2:  # or the table of differences says it all
        page.table(_overview(result))
    if isinstance(page, HtmlPage):
        _write_plots(result, page)
    for name in result.differences:
        _write_differences(result, name, page)
    if not result.differences:
        ((name, summary),) = result.summary.items()
        rows: Table = [[_label(result, r), _figure(summary, r, 2)] for r in _fired(result, name)]
        page.table([[say("column.fired"), name], *rows])
    incidents.write_faults(result, page)
    incidents.write_prints(result, page)
    keys = ["deals", "fired", "intervals", *["many-rows"] * bool(result.differences)]
    page.small_print(" ".join(say(f"small-print.{key}") for key in keys))


def verdict(result: "Playtest") -> str:
    if not any(summary.games for summary in result.summary.values()):
        return say("verdict.nothing")
    lines = [_verdict_on(result, name) for name in result.differences]
    if not lines:
        ((name, summary),) = result.summary.items()
        lines = [say("playtest.alone", name=name, turns=number(summary.mean_turns, 1))]
    if "first_seat" in _measures(result):
        lines.append(_verdict_on_seats(result))
    return "\n".join(lines)


def _verdict_on(result: "Playtest", name: str) -> str:
    differences, facts = result.differences[name], {"name": name, "first": _baseline(result)}
    if (
        all(_is_nothing(each) for measure, each in differences.items() if measure != "first_seat")
        and not differences["first_seat"].mean
    ):
        return say("playtest.same", **facts)
    clear, unclear = [], []
    for measure in _measures(result):
        change = differences[measure]
        if not change.could_be_luck:
            amount = number(
                abs(change.mean) * (100 if measure == "first_seat" else 1),
                1 if abs(change.mean) >= 1 or measure == "first_seat" else 2,
            )
            clear.append(
                say(f"playtest.{measure}.{'more' if change.mean > 0 else 'less'}", amount=amount)
            )
        elif change.mean:
            unclear.append(say(f"playtest.{measure}.noun"))
    if not clear:
        rules_differ = any(not differences[rule].could_be_luck for rule in result._rules)
        advice = say("playtest.see-rules" if rules_differ else "verdict.play-more")
        return f"{say('playtest.all-luck', **facts)} {advice}"
    words = say("playtest.clear", changes=listing(clear), **facts)
    return f"{words} {say('playtest.unclear', measures=listing(unclear))}" if unclear else words


def _verdict_on_seats(result: "Playtest") -> str:
    even, sentences = 1 / result._job.schedule.seats, []
    spans = {name: summary.intervals["first_seat"] for name, summary in result.summary.items()}
    if ahead := [name for name, (low, _) in spans.items() if low > even]:
        sentences.append(say("playtest.advantage", names=listing(ahead)))
    if behind := [name for name, (_, high) in spans.items() if high < even]:
        sentences.append(say("playtest.disadvantage", names=listing(behind)))
    return " ".join(sentences) or say("playtest.no-advantage")


def _baseline(result: "Playtest") -> str:
    return next(iter(result.summary))


def _measures(result: "Playtest") -> list[str]:
    """Those that mean something in this game."""
    matters = (True, result._has_scores, result._job.schedule.seats > 1)
    return [measure for measure, counts in zip(MEASURES, matters, strict=True) if counts]


def _fired(result: "Playtest", name: str) -> list[str]:
    both = result.summary[_baseline(result)], result.summary[name]
    return [rule for rule in result._rules if any(summary.fired[rule] > 0 for summary in both)]


def _is_nothing(change: "Difference") -> bool:
    return change.interval == (0, 0)


def _digits(value: float, measure: str) -> int:
    return 1 if measure == "first_seat" or abs(value) >= 10 else 2


def _label(result: "Playtest", measure: str) -> str:
    if measure in MEASURES:
        return say(f"column.{measure}")
    return result._rules[measure].title(current_language())


def _value(summary: "VariantSummary", measure: str) -> float:
    return getattr(summary, measure) if measure in MEASURES else summary.fired[measure]


def _figure(summary: "VariantSummary", measure: str, digits: int = 1) -> str:
    low, high = interval = summary.intervals[measure]
    if measure == "first_seat":
        span = say("span", low=percent(low, 0), high=percent(high, 0))
        return f"{percent(summary.first_seat)} ({span})"
    return with_margin(_value(summary, measure), interval, digits)


def _overview(result: "Playtest") -> Table:
    measures = _measures(result)
    table: Table = [[say(f"column.{key}") for key in ("variant", *measures, "unfinished")]]
    for name, summary in result.summary.items():
        table.append([name, *(_figure(summary, m) for m in measures), number(summary.unfinished)])
    return table


def _write_differences(result: "Playtest", name: str, page: TextPage) -> None:
    first, differences = _baseline(result), result.differences[name]
    rules, fired = result._job.variants[name].shared().rules, _fired(result, name)
    heads = [first, name, say("column.difference"), say("column.luck")]

    def row(measure: str) -> list[str | Cell]:
        label, change = _label(result, measure), differences[measure]
        if measure in rules and rules[measure].changed:
            label = say("playtest.house-rule", rule=label)
        both = result.summary[first], result.summary[name]
        digits = _digits(_value(both[0], measure), measure)
        figures = [_figure(summary, measure, digits) for summary in both]
        return [label, *figures, _change(change, measure, digits), _luck(change)]

    page.table([["", *heads], *map(row, _measures(result))])
    if moved := [rule for rule in fired if not _is_nothing(differences[rule])]:
        page.table([[say("column.fired"), *heads], *map(row, moved)])
    if same := [rule for rule in fired if rule not in moved]:
        counts = (number(result.summary[name].fired[rule], 1) for rule in same)
        labels = [f"{_label(result, rule)} ({n})" for rule, n in zip(same, counts, strict=True)]
        page.small_print(say("playtest.unchanged", rules=listing(labels)))


def _change(change: "Difference", measure: str, digits: int) -> str:
    low, high = change.interval
    if measure == "first_seat":
        points = with_margin(100 * change.mean, (100 * low, 100 * high), sign="+")
        return say("percent", number=points)
    if _is_nothing(change):
        return "0"
    return with_margin(change.mean, change.interval, digits, "+")


def _luck(change: "Difference") -> Cell:
    if _is_nothing(change):
        return Cell(say("luck.same"))
    if isnan(change.interval[0]):
        return Cell(say("luck.too-few"))
    return (
        Cell(say("luck.maybe")) if change.could_be_luck else Cell(say("luck.hardly"), BLUE + "40")
    )


def _write_plots(result: "Playtest", page: TextPage) -> None:
    from . import plots

    colours = plots.colours_of(list(result.summary))
    for measure in _measures(result):
        figures = {
            name: (value, summary.intervals[measure])
            for name, summary in result.summary.items()
            if not isnan(value := getattr(summary, measure))
        }
        if (
            len(
                {
                    end
                    for value, span in figures.values()
                    for end in (value, *span)
                    if not isnan(end)
                }
            )
            < 2
        ):
            continue  # every game was alike in this
        title = say(f"plot.{measure}")
        if measure == "first_seat":
            even = 1 / result._job.schedule.seats
            page.plot(title, partial(plots.shares, title, figures, colours, even))
        else:
            page.plot(title, partial(plots.means, title, figures, colours))
