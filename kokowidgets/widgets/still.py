"""Showing a board together with a picture that stands in for it once its kernel is gone.

In a reopened notebook that it trusts, JupyterLab ignores a widget's own fallback and prints
"model not found". So the picture is an output of its own, just before the widget's.
"""

from typing import Any

from IPython.display import publish_display_data

from kokowidgets.drawing.svg import escape

# The picture gives way to a live board, and covers the message of a dead one. Hosts that are
# not built like JupyterLab can't tell these apart, so there it stays hidden. Each `:has`
# follows a class: a bare one is tried on every node of the page, and slows each move.
_STYLE = """
.koko-still { display: none }
.jp-OutputArea .koko-still { display: block }
.jp-OutputArea-child:has(.koko-still):has(+ * [data-kokowidgets]),
.jp-OutputArea-child:has(.koko-still)
  + .jp-OutputArea-child:has(> .jupyter-widgets, > .jp-RenderedText) { display: none }
"""


def display_with_still(bundle: dict[str, Any], advice: str) -> None:
    widget = dict(bundle)
    picture = f"<em>{escape(advice)}</em><br>{widget.pop('text/html')}"
    html = f'<style>{_STYLE}</style><div class="koko-still">{picture}</div>'
    publish_display_data({"text/html": html})
    publish_display_data(widget)
