"""Python source, coloured."""

from functools import lru_cache

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from ..elements import Element, el

_LEXER = PythonLexer(ensurenl=False)
_CLASSES = (
    (Comment, "comment"),
    (String.Doc, "comment"),
    (String, "string"),
    (Number, "number"),
    (Keyword, "keyword"),
    (Operator.Word, "keyword"),
    (Name.Function, "function"),
    (Name.Decorator, "function"),
)


@lru_cache(maxsize=128)
def highlighted(source: str, label: str) -> Element:
    runs: list[list[str]] = []
    for token, text in _LEXER.get_tokens(source):
        name = next((name for kind, name in _CLASSES if token in kind), "")
        if runs and runs[-1][0] == name:
            runs[-1][1] += text
        else:
            runs.append([name, text])
    spans = (el(f"span.{name}", text) if name else text for name, text in runs)
    return el("pre.code", spans, tabindex=0, role="group", aria_label=label)
