"""A notebook as one HTML file that shows its boards with no kernel and no network."""

from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbconvert import HTMLExporter

from kokowidgets.course.copies import write_whole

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
    notebook = _read(path)
    resources = {"metadata": {"name": path.stem, "path": str(path.parent)}}
    if run or not any(cell.get("outputs") for cell in notebook.cells):
        client = NotebookClient(
            notebook, kernel_name="python3", allow_errors=True, resources=resources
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
    # With no widget state to draw from, each board falls back on its picture.
    notebook.metadata.pop("widgets", None)
    exporter = HTMLExporter(raw_template=OFFLINE_PAGE, embed_images=True)
    html, _ = exporter.from_notebook_node(notebook, resources)
    page = path.with_suffix(".html")
    write_whole(page, html.encode())
    return page


def _read(path: Path) -> Any:
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {path}. Name a notebook (.ipynb).")
    try:
        if path.suffix.lower() != ".ipynb":
            raise ValueError("its name does not end in .ipynb")
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        nbformat.validate(notebook)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        cause = str(error).partition("\n")[0]
        raise ExportError(
            f"{path} is no notebook ({cause}). Name a file that Jupyter saved."
        ) from error
    return notebook
