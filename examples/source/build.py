"""Make the learners' notebooks and the solutions from the Markdown files beside this one.

    python examples/source/build.py

A ```python block is a code cell. Four marks set an answer apart, which only the solutions show:

    def double(x):
        # answer              the rest of this function becomes `return ...`
        return 2 * x
    guess = 4  # answer       becomes `guess = ...`
    ```python answer          the whole cell becomes an invitation to write one
    > **Answer.** Because…    this paragraph is left out
"""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

SOURCE = Path(__file__).parent
COURSE = SOURCE.parent
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
OPEN_CELL = "# This one is open: there is no single right answer. Your code goes here."

CODE_BLOCK = re.compile(r"^```python( answer)?\n(.*?)\n```$", re.MULTILINE | re.DOTALL)
ANSWER_BODY = re.compile(r"^( +)# answer\n((?:\n*\1.*$)+)", re.MULTILINE)
ANSWER_VALUE = re.compile(r"^(\w+ = )(.*)  # answer$", re.MULTILINE)
ANSWER_TEXT = re.compile(r"^> \*\*Answer\.\*\*.*(\n>.*)*\n*", re.MULTILINE)


def cells_of(text: str, solved: bool) -> Iterator[nbformat.NotebookNode]:
    prose, *rest = CODE_BLOCK.split(text)
    yield from prose_cells(prose, solved)
    for is_answer, code, prose in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield new_code_cell(OPEN_CELL if is_answer and not solved else code_of(code, solved))
        yield from prose_cells(prose, solved)


def prose_cells(prose: str, solved: bool) -> Iterator[nbformat.NotebookNode]:
    for section in re.split(r"(?m)^(?=##+ )", prose if solved else ANSWER_TEXT.sub("", prose)):
        if section.strip():
            yield new_markdown_cell(section.strip())


def code_of(code: str, solved: bool) -> str:
    if not solved:
        return ANSWER_VALUE.sub(r"\1...", ANSWER_BODY.sub(r"\1return ...", code))
    code = re.sub(r"\bsample-bots\b", "../sample-bots", code)  # solutions lie one folder down
    return ANSWER_VALUE.sub(r"\1\2", ANSWER_BODY.sub(r"\2", code))


def notebooks() -> Iterator[tuple[Path, str]]:
    """Where each notebook belongs, and its content."""
    for source in sorted(SOURCE.glob("[0-9]*.md")):
        for folder, solved in ((COURSE, False), (COURSE / "solutions", True)):
            cells = list(cells_of(source.read_text("utf-8"), solved))
            for number, cell in enumerate(cells):
                cell.id = f"cell-{number}"  # else every build would differ
            notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
            yield folder / f"{source.stem}.ipynb", nbformat.writes(notebook) + "\n"


if __name__ == "__main__":
    for path, content in notebooks():
        path.parent.mkdir(exist_ok=True)
        path.write_text(content, "utf-8", newline="\n")
