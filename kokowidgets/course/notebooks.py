"""From a lesson in Markdown to a learner's notebook, or to its solution.

A ```python block is a code cell. Four marks set an answer apart, which only the solutions show:

    def double(x):
        # answer              the rest of this function becomes `return ...`
        return 2 * x
    guess = 4  # answer       becomes `guess = ...`
    ```python answer          the whole cell becomes an invitation to write one
    > **Answer.** Because…    this paragraph is left out (in German: **Antwort.**)

A translation begins with the line `<!-- translates ../00-play.md -->`.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
OPEN_CELL = {
    "en": "# This one is open: there is no single right answer. Your code goes here.",
    "de": "# Hier gibt es nicht nur eine richtige Antwort. Schreib deinen Code in diese Zelle.",
}

TRANSLATES = re.compile(r"<!-- translates \.\./(.+)\.md -->\n")
LINK = re.compile(r"\]\((?:\.\./)?([\w-]+)\.md\)")
CODE_BLOCK = re.compile(r"^```python( answer)?\n(.*?)\n```$", re.MULTILINE | re.DOTALL)
ANSWER_BODY = re.compile(r"^( +)# answer\n((?:\n*\1.*$)+)", re.MULTILINE)
ANSWER_VALUE = re.compile(r"^(\w+ = )(.*)  # answer$", re.MULTILINE)
ANSWER_TEXT = re.compile(r"^> \*\*(Answer|Antwort)\.\*\*.*(\n>.*)*\n*", re.MULTILINE)

Cell = dict[str, Any]


@dataclass(frozen=True)
class Lesson:
    name: str
    original: str  # the name of the English lesson
    language: str
    text: str

    @classmethod
    def read(cls, path: Path) -> "Lesson":
        text = path.read_text("utf-8-sig")
        if mark := TRANSLATES.match(text):
            return cls(path.stem, mark[1], path.parent.name, text[mark.end() :])
        return cls(path.stem, path.stem, "en", text)

    def notebook(self, solved: bool, names: Mapping[str, str]) -> str:
        """The text of its .ipynb file. `names` turns an original's name into the one to link to."""
        text = LINK.sub(lambda link: f"]({names.get(link[1], link[1])}.ipynb)", self.text)
        if solved:  # solutions lie one folder down
            text = re.sub(r'(?<=["(])sample-bots\b', "../sample-bots", text)
        cells = [
            {**cell, "id": f"cell-{number}", "metadata": {}}
            for number, cell in enumerate(self._cells(text, solved))
        ]
        frame = {"metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}
        return json.dumps({"cells": cells, **frame}, indent=1, ensure_ascii=False) + "\n"

    def _cells(self, text: str, solved: bool) -> Iterator[Cell]:
        prose, *rest = CODE_BLOCK.split(text)
        yield from _prose_cells(prose, solved)
        for is_open, code, prose in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            source = OPEN_CELL[self.language] if is_open and not solved else _code(code, solved)
            yield {"cell_type": "code", "source": source, "execution_count": None, "outputs": []}
            yield from _prose_cells(prose, solved)


def _prose_cells(prose: str, solved: bool) -> Iterator[Cell]:
    for section in re.split(r"(?m)^(?=##+ )", prose if solved else ANSWER_TEXT.sub("", prose)):
        if section.strip():
            yield {"cell_type": "markdown", "source": section.strip()}


def _code(code: str, solved: bool) -> str:
    if not solved:
        return ANSWER_VALUE.sub(r"\1...", ANSWER_BODY.sub(r"\1return ...", code))
    return ANSWER_VALUE.sub(r"\1\2", ANSWER_BODY.sub(r"\2", code))
