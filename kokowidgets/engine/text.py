"""Reading text as people type and save it, and writing files so that nothing is lost."""

import codecs
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

MAX_FILE_BYTES = 32 * 2**20
FilePath = str | os.PathLike[str]

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a"))
QUOTES = "\"'“”„‘’"
_MARKER = re.compile(r"""\s*(?:\(?\d+(?:[.):]|(?=[\s,;]))|"\d+\.?"|[-*•](?=\s))\s*[,;]?""")
_WRAPPING = re.compile(r"```\w*|sep=.")  # what a chat or a spreadsheet puts around the content
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: FilePath) -> str:
    """A file's text, in whichever encoding Notepad or a spreadsheet chose."""
    with open(Path(path).expanduser(), "rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"{path} is larger than {MAX_FILE_BYTES // 2**20} MB, which is the limit.")
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
    raise ValueError(f"{path} is not a text file, or is cut short. Save it as UTF-8 text.")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if 0 in data[:2]:
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]


def write_text(path: FilePath, text: str) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"Can't save {path}: there is no folder {target.parent}.")
    if target.is_dir():
        raise IsADirectoryError(f"Can't save {path}: it is a folder. Add a file name.")
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise PermissionError(f"Can't save {path}: it may not be replaced. Choose another name.")
    draft = target.with_name(f".kokowidgets-{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def tidy(text: str) -> str:
    """Lower case, with plain spaces and nothing invisible."""
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).casefold().strip()


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """The tidied lines that say something, by number, less comments."""
    for number, raw in enumerate(text.splitlines(), 1):
        line = tidy(raw.partition("#")[0])
        if line and not _WRAPPING.fullmatch(line):
            yield number, line


def unnumbered(line: str) -> str:
    """A line without its number or bullet."""
    marker = _MARKER.match(line)
    return line[marker.end() :].strip() if marker else line


def closest(word: Any, choices: Iterable[Any]) -> str | None:
    if not isinstance(word, str) or len(word) > 100:
        return None
    by_spelling = {str(choice).casefold(): str(choice) for choice in choices}
    matches = get_close_matches(word.casefold(), by_spelling, n=1)
    return by_spelling[matches[0]] if matches else None


def way_out(word: Any, choices: Iterable[Any]) -> str:
    """The end of an error message: a guess at what was meant, and what would work."""
    choices = list(choices)
    guess = closest(word, choices)
    listing = f"Choose from: {', '.join(map(repr, choices))}." if choices else "There are none."
    return f"Did you mean {guess!r}? {listing}" if guess else listing


def shown(value: Any, width: int = 60) -> str:
    """A repr that is short enough for a message."""
    text = "a huge number" if isinstance(value, int) and value.bit_length() > 999 else repr(value)
    return text if len(text) <= width else text[: width - 1] + "…"
