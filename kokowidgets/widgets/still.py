"""The picture that stands in for a board where there is no kernel: in exports and saved notebooks.

In a reopened notebook that it trusts, JupyterLab ignores a widget's own fallback and prints
"model not found". So in a cell the picture is an output of its own, just before the widget's.
That also lets it be replaced as the game goes on.
"""

import inspect
from typing import Any

from IPython.display import publish_display_data

from kokowidgets.drawing.svg import escape

# A live board hides its picture (see surroundings.js). The picture hides the message of a dead
# board. Each `:has` follows a class: a bare one is tried on every node, and slows each move.
_STYLE = (
    ".jp-OutputArea-child:has(.koko-still):has(+ * [data-kokowidgets]), "
    ".jp-OutputArea-child:has(.koko-still) + .jp-OutputArea-child:has(> .jupyter-widgets, "
    "> .jp-RenderedText):not(:has([data-kokowidgets])) { display: none }"
)


def publish_still(board_id: str, picture: str, advice: str, *, update: bool = False) -> None:
    """With `update`, replace every picture that this board has published."""
    html = (
        f'<div class="koko-still koko-still-{board_id}"><style>{_STYLE}</style>'
        f"<em>{escape(advice)}</em><br>{picture}</div>"
    )
    more: dict[str, Any] = {"update": True} if update else {}
    publish_display_data({"text/html": html}, transient={"display_id": board_id}, **more)


def caller_needs_one_output() -> bool:
    """Whether IPython's formatter was called for anything but a cell's plain output.

    A display handle or `Output.append_display_data` takes one MIME bundle, and IPython tells
    `_ipython_display_` nothing about who is asking.
    """
    frame = inspect.currentframe()
    while frame and frame.f_code.co_qualname != "DisplayFormatter.format":
        frame = frame.f_back
    caller = frame and frame.f_back
    if caller is None or caller.f_code.co_name == "compute_format_data":  # a cell's last line
        return False
    is_display = caller.f_code.co_name == "display" and "display_id" in caller.f_locals
    return not is_display or caller.f_locals["display_id"] is not None
