"""What a check leaves in a saved notebook, for `kw.progress` to read."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

# Its value is {"exercise": a name, "status": "passed", "failed" or "open"}, in every language.
CHECK_MIME = "application/vnd.kokowidgets.check+json"
STATUSES = ("open", "failed", "passed")  # from the least progress to the most

# 0.1.0 left only HTML, whose first line names the exercise, except after most questions.
_OLD_MARK = re.compile(r'<div class="kokowidgets-check kokowidgets-(\w+) [^>]*><div>(.*?)</div>')
_OLD_NAME = re.compile(r"<code>(.*?)</code>")
_CALL = re.compile(
    r"""^[^#\n]*?(?:(?<![\w.])(?:kw\.|kokowidgets\.)?check\(\s*["'](.+?)["']|(\w+)\.check\()""",
    re.MULTILINE,
)


def checks_saved_in(source: str, outputs: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """The exercise and the status of each check that a saved cell shows."""
    bundles = [data for output in outputs if isinstance(data := output.get("data"), dict)]
    for bundle in bundles:
        mark = bundle.get(CHECK_MIME) or _old_mark(source, bundle.get("text/html"))
        if (
            isinstance(mark, dict)
            and isinstance(mark.get("exercise"), str)
            and mark.get("status") in STATUSES
        ):
            yield mark["exercise"], mark["status"]


def _old_mark(source: str, html: Any) -> dict[str, str] | None:
    text = "".join(map(str, html)) if isinstance(html, list) else str(html)
    if not (mark := _OLD_MARK.match(text)):
        return None
    # A cell shows its last line. A teacher's own exercise goes by the name of its variable.
    names = _OLD_NAME.findall(mark[2]) or [a or b for a, b in _CALL.findall(source)[-1:]]
    return {"exercise": unescape(names[0]), "status": mark[1]} if names else None
