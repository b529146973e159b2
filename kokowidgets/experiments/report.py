"""A result as plain text and as HTML. Both show the same tables."""

from base64 import b64encode
from collections.abc import Iterator
from math import isnan
from typing import TYPE_CHECKING, NamedTuple

from kokowidgets.drawing.svg import escape

from .records import BotFault
from .verdict import has_scores, notes, plural

if TYPE_CHECKING:
    from .result import Result

FAULTS_SHOWN = 3  # kinds of mistake for each bot
FILES_NOTE = "The bots' files were run as ordinary code, with all your rights."
CELL = "padding:5px 12px;background:none;border-bottom:1px solid #8884;"
NOTICE = "margin:8px 0;padding:6px 12px;border-left:4px solid {0};background-color:{0}1a"
Table = list[list[str]]


class Mistake(NamedTuple):
    heading: str
    reason: str
    line: str = ""
    way_in: str = ""  # the Python that leads to the position


def as_text(result: "Result") -> str:
    parts = [_heading(result), "\n".join([result.verdict, *notes(result)])]
    parts += [_text_table(table) for table in (_figures(result), _cross_table(result)) if table]
    parts += ["\n    ".join(filter(None, mistake)) for mistake in _mistakes(result)]
    return "\n\n".join([*parts, _small_print(result)])


def as_html(result: "Result") -> str:
    parts = [
        f'<div style="opacity:.8">{escape(_heading(result))}</div>',
        f'<div style="font-size:1.15em;font-weight:600;margin:4px 0 10px">'
        f"{escape(result.verdict)}</div>",
        *(f'<div style="{NOTICE.format("#d99a00")}">{escape(n)}</div>' for n in notes(result)),
        _html_table(_figures(result)),
    ]
    if table := _cross_table(result):
        parts.append(_html_table(table, shaded=True))
    for title, svg in _plots(result):
        source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
        style = "max-width:100%;vertical-align:top;margin:4px 8px 4px 0;background:none"
        parts.append(f'<img src="{source}" alt="{title}" width="430" style="{style}">')
    for heading, reason, *code in _mistakes(result):
        style = "white-space:pre-wrap;background:none;padding:0"
        lines = "".join(f'<br><code style="{style}">{escape(c)}</code>' for c in code if c)
        parts.append(
            f'<div style="{NOTICE.format("#dc4f5c")}"><b>{escape(heading)}</b><br>'
            f"{escape(reason)}{lines}</div>"
        )
    parts.append(f'<div style="opacity:.8;font-size:.9em">{escape(_small_print(result))}</div>')
    # The classes keep MathJax from reading a name such as $x$ as a formula.
    return (
        '<div class="kokowidgets-result tex2jax_ignore mathjax_ignore" '
        f'style="max-width:900px;line-height:1.45">{"".join(parts)}</div>'
    )


def _heading(result: "Result") -> str:
    options = [f"{name}={value!r:.40}" for name, value in result._plan.options.shared().items()]
    parts = [result._plan.game_class.shared().title, *options, f"seed={result.seed}"]
    parts.append(plural(len(result.games), "game"))
    if result._lengths:
        shortest, longest = min(result._lengths), max(result._lengths)
        spread = f" on average ({shortest:,} to {longest:,})" if shortest < longest else " each"
        parts.append(f"{round(result.mean_turns, 1):,g} turns{spread}")
    return " · ".join(parts)


def _small_print(result: "Result") -> str:
    words = (
        "Each deal was played from every seat, and a shared win is split. "
        "An interval holds the true figure in about 95 of 100 such runs."
    )
    return f"{words} {FILES_NOTE}" if getattr(result, "_from_files", False) else words


def _figures(result: "Result") -> Table:
    scored, ranked = has_scores(result), hasattr(result, "cross_table")
    table = [["bot", "win rate", "95% interval", *["mean score"] * scored, "faults"]]
    for rank, name in enumerate(result.ranking, 1):
        win_rate, (low, high), score, (_, best), faults, _ = result.summary[name]
        margin = "" if isnan(best) else f" ± {best - score:.1f}"
        points = "–" if isnan(score) else f"{score:.1f}{margin}"
        row = [f"{win_rate:.1%}", f"{low:.1%} to {high:.1%}", *[points] * scored, f"{faults:,}"]
        table.append([f"{rank}. {name}" if ranked else name, *row])
    alone = len(table) == 2  # then there is nobody to win against
    return [[row[0], *row[3:]] for row in table] if alone else table


def _cross_table(result: "Result") -> Table:
    rates = getattr(result, "cross_table", None)
    if not rates:
        return []
    table = [["win rate against", *(f"{rank}." for rank in range(1, len(rates) + 1))]]
    for rank, (name, row) in enumerate(rates.items(), 1):
        table.append([f"{rank}. {name}", *(f"{row[b]:.0%}" if b in row else "–" for b in rates)])
    return table


def _mistakes(result: "Result") -> Iterator[Mistake]:
    for name, reason in getattr(result, "skipped", {}).items():
        yield Mistake(f"{name} did not play", reason)
    firsts: dict[tuple[str, ...], tuple[int, BotFault]] = {}
    counts: dict[tuple[str, ...], int] = {}
    for index, fault in enumerate(result.faults):
        firsts.setdefault(fault.family, (index, fault))
        counts[fault.family] = counts.get(fault.family, 0) + 1
    for name in result.summary:
        families = [family for family in counts if family[0] == name]
        families.sort(key=lambda family: (family[1] == "retired", -counts[family]))
        for family in families[:FAULTS_SHOWN]:
            (index, fault), games = firsts[family], plural(counts[family], "game")
            if fault.kind == "retired":
                yield Mistake(f"{name} lost {games} without playing", fault.reason)
            else:
                way_in = f"kw.Explorer(result.faults[{index}].replay())  # shows the position"
                yield Mistake(f"{name} lost {games} by a fault", fault.reason, fault.line, way_in)
        if rest := sum(counts[family] for family in families[FAULTS_SHOWN:]):
            yield Mistake(f"{name} lost {plural(rest, 'game')} otherwise", "See result.faults.")


def _plots(result: "Result") -> Iterator[tuple[str, str]]:
    from . import plots

    colours, seats = plots.colours_of(list(result.summary)), result._plan.schedule.seats
    if result.games and seats > 1:
        summaries = {name: result.summary[name] for name in result.ranking}
        yield "Plot of the win rates in the table", plots.win_rates(summaries, colours, 1 / seats)
    if has_scores(result):
        shown = max(seats, 2)
        best = {
            name: result._scores[name] for name in result.ranking[:shown] if result._scores[name]
        }
        title = "Scores" if len(colours) <= shown else "Scores of the best two"
        yield "Histogram of the scores", plots.spread(title, "points", best, colours)
    if len(result._lengths) > 1:
        lengths = {"": result._lengths}
        yield "Histogram of the games' lengths", plots.spread("Game length", "turns", lengths, {})


def _text_table(table: Table) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in table
    )


def _html_table(table: Table, shaded: bool = False) -> str:
    def cell(text: str, row: int, column: int) -> str:
        style = CELL + ("text-align:right" if column else "text-align:left")
        if not row or not column:
            scope = "row" if row else "col"
            return f'<th scope="{scope}" style="{style}">{escape(text)}</th>'
        if shaded and text.endswith("%"):
            lead = int(text[:-1]) - 50
            style += f";background-color:{'#2f86d6' if lead > 0 else '#e0701a'}{abs(lead) * 2:02x}"
        return f'<td style="{style};white-space:nowrap">{escape(text)}</td>'

    rows = "".join(
        f'<tr style="background:none">{"".join(cell(t, r, c) for c, t in enumerate(row))}</tr>'
        for r, row in enumerate(table)
    )
    style = "border-collapse:collapse;margin:0;font-size:1em;table-layout:auto;color:inherit"
    return f'<div style="overflow-x:auto;margin:10px 0"><table style="{style}">{rows}</table></div>'
