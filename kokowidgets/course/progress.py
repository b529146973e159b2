"""How far a class has come, read from the outputs that are saved in its notebooks."""

from collections import Counter

from kokowidgets.experiments.hand_ins.notebooks import code_cells, is_notebook
from kokowidgets.experiments.hand_ins.pupils import HandIn, opened
from kokowidgets.experiments.results.page import (
    BLUE,
    GREEN,
    ORANGE,
    RED,
    Cell,
    HtmlPage,
    Table,
    TextPage,
)
from kokowidgets.experiments.results.spreadsheet import write_csv
from kokowidgets.experiments.wording import listing, say
from kokowidgets.text.files import FilePath

from .exercises import exercises
from .marks import STATUSES, checks_saved_in
from .puzzles import puzzles

_SIGNS = {
    "passed": Cell("✓", GREEN + "55"),
    "failed": Cell("✗", ORANGE + "88"),
    "open": Cell("○", BLUE + "22"),
}


def progress(folder: FilePath) -> "Progress":
    """Who has passed which exercise, by the saved outputs of handed-in notebooks.

    `folder` is a folder or a zip, as for `tournament`. None of the pupils' code is run.
    A saved output can be stale or forged, so this is no basis for marks.
    """
    table: dict[str, dict[str, str]] = {}
    skipped: dict[str, str] = {}
    with opened(folder) as hand_ins:
        if not hand_ins:
            raise ValueError(f"{folder} is empty. Put the pupils' notebooks into it.")
        for hand_in in hand_ins:
            checks, problems = _read(hand_in)
            for exercise, status in checks:  # of several notebooks, the one that got furthest
                row = table.setdefault(hand_in.pupil, {})
                row[exercise] = max(status, row.get(exercise, status), key=STATUSES.index)
            if problems:
                skipped[hand_in.label] = " ".join(problems)
    pupils = sorted(dict.fromkeys(hand_in.pupil for hand_in in hand_ins), key=str.casefold)
    return Progress({name: table[name] for name in pupils if name in table}, skipped, pupils)


def _read(hand_in: HandIn) -> tuple[list[tuple[str, str]], list[str]]:
    checks: list[tuple[str, str]] = []
    problems, notebooks = list(hand_in.problems), list(filter(is_notebook, hand_in.files))
    for path in notebooks:
        try:
            found = [
                each
                for cell in code_cells(path)
                for each in checks_saved_in(cell.source, cell.outputs)
            ]
            checks += dict(found).items()  # within a notebook, the last check counts
        except (OSError, ValueError) as error:
            problems.append(str(error) if hand_in.is_loose else f"{hand_in.name_of(path)}: {error}")
    if not checks and not problems:
        cause = "progress.no-checks" if notebooks else "progress.no-notebook"
        problems.append(say(cause, files=hand_in.list_of(notebooks or hand_in.files)))
    return checks, problems


class Progress:
    """`table[pupil][exercise]` is a check's status. One that was never run is not in it."""

    def __init__(
        self, table: dict[str, dict[str, str]], skipped: dict[str, str], pupils: list[str]
    ) -> None:
        self.table, self._pupils = table, pupils
        self.skipped = skipped  # a file or a pupil -> what could not be read
        seen = dict.fromkeys(exercise for row in table.values() for exercise in row)
        self.exercises = [
            name for name in dict.fromkeys([*puzzles, *exercises, *seen]) if name in seen
        ]

    def to_csv(self, path: FilePath, language: str | None = None) -> None:
        """Write one row a pupil, also for those with no checks. "de" writes semicolons."""
        rows = ([name, *map(self.table.get(name, {}).get, self.exercises)] for name in self._pupils)
        write_csv(path, [["pupil", *self.exercises], *rows], language)

    def __repr__(self) -> str:
        return self._report(TextPage())

    def _repr_html_(self) -> str:
        return self._report(HtmlPage())

    def _report(self, page: TextPage) -> str:
        page.heading(say("progress.heading", pupils=len(self.table), exercises=len(self.exercises)))
        page.verdict(self._verdict())
        if self.skipped:
            page.notice(say("progress.skipped", count=len(self.skipped)))
        if self.table:
            page.table(self._grid(), compact=True)
            page.heading(say("progress.key"))
        for name, reason in self.skipped.items():
            page.box(RED, say("progress.unread", name=name), (reason, ""))
        page.small_print(say("progress.caution"))
        return str(page)

    def _count(self, status: str) -> Counter[str]:
        rows = self.table.values()
        return Counter(
            {name: sum(row.get(name) == status for row in rows) for name in self.exercises}
        )

    def _verdict(self) -> str:
        if not self.table:
            return say("progress.nothing")
        failed = self._count("failed")
        if not (most := max(failed.values())):
            return say("progress.none-failed")
        hardest = [name for name, count in failed.items() if count == most]
        names = listing(hardest, most=3)
        return say("progress.hardest", names=names, count=most, pupils=len(self.table))

    def _stuck_at(self, row: dict[str, str]) -> str:
        """Where the pupil's last run of failed checks begins."""
        stuck, before = "", "passed"
        for name in self.exercises:
            if row.get(name, "open") != "open":
                stuck = name if (before, row[name]) == ("passed", "failed") else stuck
                before = row[name]
        return stuck

    def _grid(self) -> Table:
        heads = [Cell(name, upright=True) for name in self.exercises]
        grid: Table = [[*(say(f"progress.{key}") for key in ("pupil", "passed", "stuck")), *heads]]
        for pupil, row in self.table.items():
            passed = str(sum(status == "passed" for status in row.values()))
            signs = [_SIGNS[row[name]] if name in row else "" for name in self.exercises]
            grid.append([pupil, passed, self._stuck_at(row), *signs])
        for status in ("passed", "failed"):
            label = f"{_SIGNS[status].text} {say(f'progress.{status}')}"
            grid.append([label, "", "", *map(str, self._count(status).values())])
        return grid
