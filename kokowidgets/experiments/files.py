"""Pupils' bots from a folder of Python files, however they were saved."""

import ast
import linecache
import re
import sys
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from textwrap import dedent
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from kokowidgets.guard import Fault, Watch
from kokowidgets.guard.watch import Heartbeat
from kokowidgets.text.files import read_text

from .packing import Packed, pack

LOADING_TIME = 5.0  # CPU seconds for whatever is not a move
LARGEST_FILE = 5_000_000  # bytes
_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000", " " * 5, "\ufeff\u200b\u00ad\x1a")
_QUOTES = str.maketrans("“”„‘’‚", '"' * 3 + "'" * 3)


class BotFile(NamedTuple):
    """The text travels, so that workers on other machines need no copy of the folder."""

    path: str
    source: str

    def fresh(self) -> Any:
        return _loaded(self).fresh()


def read_folder(folder: Path) -> tuple[dict[str, BotFile], dict[str, str]]:
    """The files by their bots' names, and what is wrong with those that can't be read."""
    if not folder.is_dir():
        raise ValueError(
            f"There is no folder {str(folder)!r}. Give the folder that holds the bots' "
            f"Python files, or a dict of bots. The current folder is {str(Path.cwd())!r}."
        )
    paths = [p for p in sorted(folder.resolve().iterdir()) if not p.name.startswith((".", "~$"))]
    scripts = [p for p in paths if re.search(r"\.py(\.txt|\.py)?$", p.name, re.IGNORECASE)]
    scripts = [p for p in scripts if p.name != "__init__.py" and not p.is_dir()]
    problems = {
        path.name: "It is a notebook. Save the bot's cell as a .py file."
        for path in paths
        if path.suffix.lower() == ".ipynb" and path.stem not in {p.stem for p in scripts}
    }
    stems = {p: re.sub(r"(\.py)+(\.txt)?$", "", p.name, flags=re.IGNORECASE) for p in scripts}
    stems = {p: " ".join(unicodedata.normalize("NFC", s).split()) for p, s in stems.items()}
    uses = Counter(stems.values())
    files = {}
    for path, stem in stems.items():
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise ValueError(f"It is larger than {LARGEST_FILE:,} bytes.")
            file = BotFile(str(path), tidy(read_text(path)))
        except (OSError, ValueError) as error:
            problems[path.name] = str(error)
        else:
            files[stem if stem and uses[stem] == 1 else path.name] = file
            # Faults are quoted from this text: Python itself could not read a UTF-16 file.
            lines = [line + "\n" for line in file.source.split("\n")]
            linecache.cache[file.path] = (len(file.source), None, lines, file.path)
    return files, problems


def tidy(source: str) -> str:
    """Undo what editors and pasting do to code. Valid Python is left as it is."""
    source = re.sub(r"\r+\n?", lambda m: "\n" if m[0][-1] == "\n" else "\n" * len(m[0]), source)
    for repaired in _repairs(source):
        if _parsed(repaired):
            return repaired
        readings = {_parsed(_untabbed(repaired, width)): width for width in (8, 4)}
        readings.pop("", None)
        if len(readings) > 1:
            line = next(i for i, text in enumerate(repaired.split("\n"), 1) if "\t" in text)
            raise ValueError(
                f"It mixes tabs and spaces, first on line {line}, so its indentation can be "
                "read in two ways. Indent with spaces alone."
            )
        if readings:
            return _untabbed(repaired, *readings.values())
    # Beyond repair: let Python name the true mistake, not an invisible space before it.
    return source.replace("\u00a0", " ")


def _repairs(source: str) -> Iterator[str]:
    """Ever bolder repairs, none of which moves a line."""
    yield source
    source = source.translate(_SPACES)
    source = re.sub(r"\A%%writefile.*", "", source)
    lines = source.split("\n")
    if all(re.match(r"\s*\d", line) for line in lines if line.strip()):
        width = max((len(m[0]) for line in lines if (m := re.match(r" *\d+", line))), default=0)
        # Numbers stand either before one separator, or left-aligned in a column.
        yield dedent("\n".join(re.sub(r"^ *\d+[.:)|]?[ \t]?", "", line) for line in lines))
        source = "\n".join(line[width:] for line in lines)
    yield dedent(source)
    yield dedent(source).translate(_QUOTES)


def _untabbed(source: str, width: int) -> str:
    return re.sub(r"(?m)^[ \t]+", lambda match: match[0].expandtabs(width), source)


def _parsed(source: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.dump(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""


def try_file(
    file: BotFile, journal: Path | None = None, on_tick: Heartbeat | None = None
) -> Fault | None:
    """Run a file under the guard, and say why it gives no bot."""
    try:
        Watch(LOADING_TIME, on_tick).run(file.fresh)
    except Fault as fault:
        if isinstance(fault.__cause__, _NoBot):
            return Fault("raised", str(fault.__cause__))
        if fault.kind == "timeout":
            hint = ' Put its own experiments under `if __name__ == "__main__":`.'
            return Fault(fault.kind, fault.reason + hint, fault.detail, fault.place)
        return Fault(*fault.args)
    return None


class _NoBot(Exception):
    pass


@lru_cache(maxsize=256)
def _loaded(file: BotFile) -> Packed:
    """A file runs once in each process, and each game gets a copy of its bot."""
    names = _run(compile(file.source, file.path, "exec", dont_inherit=True), file.path)
    spellings = ["bot"] if "bot" in names else [name for name in names if name.lower() == "bot"]
    if len(spellings) != 1:
        raise _NoBot("It defines no bot. It needs a function `def bot(view):`.")
    bot = names[spellings[0]]
    if not callable(bot) or isinstance(bot, type):
        raise _NoBot(f"Its `{spellings[0]}` is no function. It needs a function `def bot(view):`.")
    with suppress(Exception):
        return Packed(None, pack(bot))
    return Packed(bot)


def _run(code: CodeType, path: str) -> dict[str, Any]:
    module = ModuleType("pupils_bot")
    module.__file__, folder = path, str(Path(path).parent)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    sys.path.append(folder)  # last, so that a pupil's random.py hides nothing
    try:
        exec(code, vars(module))
    finally:
        sys.modules.pop(module.__name__, None)
        with suppress(ValueError):
            sys.path.remove(folder)
    return vars(module)
