"""A notebook as one HTML file whose boards are replays, which need no kernel and no network."""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbconvert import HTMLExporter

from kokowidgets.course.copies import write_whole
from kokowidgets.widgets.replay import boards

from .notebook_file import read_notebook

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"

# nbconvert's own page, without the scripts that it takes from CDNs.
OFFLINE_PAGE = """
{%- extends "index.html.j2" -%}
{%- block html_head_js -%}{%- endblock -%}
{%- block html_head_js_mathjax -%}{%- endblock -%}
{%- block html_head_js_mermaidjs -%}{%- endblock -%}
{%- block jupyter_widgets -%}{%- endblock -%}
"""


class ExportError(ValueError):
    """The notebook can't be read or run."""


def export_html(path: Path, *, run: bool = False) -> Path:
    """Write the page beside the notebook. One that has never run is run first, on a copy."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {path}. Name a notebook (.ipynb).")
    notebook = read_notebook(path, ExportError, "Name a file that Jupyter saved.")
    resources = {"metadata": {"name": path.stem, "path": str(path.parent)}}
    has_run = any(cell.get("outputs") for cell in notebook.cells)
    replays = _run(notebook, path, resources) if run or not has_run else {}
    if pictures := sum(_replace_boards(cell, replays) for cell in notebook.cells):
        print(
            f"Boards that stay pictures: {pictures}. Their moves were not saved with the notebook. "
            "With --run, it is run afresh and they become replays.",
            file=sys.stderr,
        )
    # With no widget state to draw from, any other board falls back on its picture.
    notebook.metadata.pop("widgets", None)
    exporter = HTMLExporter(raw_template=OFFLINE_PAGE, embed_images=True)
    html, _ = exporter.from_notebook_node(notebook, resources)
    page = path.with_suffix(".html")
    write_whole(page, html.encode())
    return page


def _run(notebook: Any, path: Path, resources: dict[str, Any]) -> dict[str, str]:
    """Run the cells, and then ask the kernel for the replay of each widget that they showed."""
    question = nbformat.v4.new_code_cell()

    def fill_in(cell: Any, **_: Any) -> None:
        if cell is question:
            outputs = (output for each in notebook.cells for output in each.get("outputs", ()))
            ids = sorted(set(filter(None, map(_model_id, outputs))))
            cell.source = f"import {boards.__name__} as boards\nboards.publish_replays({ids!r})"

    notebook.cells.append(question)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        allow_errors=True,
        resources=resources,
        on_cell_start=fill_in,
    )
    # What an Output widget shows then lands in its cell. nbclient's stand-in for that widget
    # would hide it, and at times waits for ever.
    client.widget_registry.clear()
    try:
        client.execute()
    except DeadKernelError as error:
        raise ExportError(
            f"Python died while running {path}. Open it in JupyterLab to find the cell."
        ) from error
    for answer in notebook.cells.pop().outputs:
        if boards.REPLAYS_MIME in answer.get("data", ()):
            return answer.data[boards.REPLAYS_MIME]
        if answer.output_type == "error":
            cause = f"{answer.ename}: {answer.evalue}"
            print(f"The kernel could make no replays ({cause}).", file=sys.stderr)
    return {}


def _replace_boards(cell: Any, replays: dict[str, str]) -> int:
    """Put a replay in place of each board and its picture. Return how many stay pictures."""
    outputs, pictures = cell.get("outputs", []), 0
    for index in reversed(range(len(outputs))):
        if not (model_id := _model_id(outputs[index])):
            continue
        first = index - 1 if index and "koko-still" in _html(outputs[index - 1]) else index
        picture = _html(outputs[first])
        if replay := replays.get(model_id) or boards.replay_from_picture(picture):
            shown = nbformat.v4.new_output("display_data", {"text/html": replay})
            outputs[first : index + 1] = [shown]
        else:
            pictures += first < index
    return pictures


def _model_id(output: Any) -> str:
    return output.get("data", {}).get(WIDGET_MIME, {}).get("model_id", "")


def _html(output: Any) -> str:
    return output.get("data", {}).get("text/html", "")
