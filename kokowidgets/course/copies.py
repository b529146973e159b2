"""The course's notebooks, and copying them to where a learner works."""

import os
from pathlib import Path

from kokowidgets.text.checks import one_of
from kokowidgets.text.language import LANGUAGES

from .notebooks import Lesson

# A wheel holds examples/ under this name. A checkout has the folder itself.
SHIPPED = Path(__file__).with_name("lessons")
COURSE = SHIPPED if SHIPPED.is_dir() else Path(__file__).parents[2] / "examples"
IGNORE_ALL = "# Delete this file to let git see this folder.\n*\n"


def lessons(language: str = "en") -> list[Lesson]:
    """In the course's order. What has no translation stays English."""
    folders = (COURSE, COURSE / one_of("language", language, LANGUAGES))
    files = (file for folder in folders for file in sorted(folder.glob("[0-9]*.md")))
    return list({lesson.original: lesson for lesson in map(Lesson.read, files)}.values())


def course_files(*, solutions: bool = False, language: str = "en") -> dict[Path, bytes]:
    """What a learner gets: each file's place in their folder, and its content."""
    chosen = lessons(language)
    names = {lesson.original: lesson.name for lesson in chosen}
    programs = [*COURSE.glob("sample-bots/*.py"), *COURSE.glob("games/*.py")]
    files = {program.relative_to(COURSE): program.read_bytes() for program in programs}
    for lesson in chosen:
        file = Path(f"{lesson.name}.ipynb")
        files[file] = lesson.notebook(False, names).encode()
        if solutions:
            files["solutions" / file] = lesson.notebook(True, names).encode()
    return dict(sorted(files.items()))


def first_notebook(language: str = "en") -> str:
    return f"{lessons(language)[0].name}.ipynb"


def copy_course(folder: Path, *, solutions: bool = False, language: str = "en") -> list[Path]:
    """Write the files that `folder` lacks, and return them. What is there stays as it is."""
    files = course_files(solutions=solutions, language=language)
    make_folder(folder)
    missing = [file for file in files if not os.path.lexists(folder / file)]
    for file in missing:
        write_whole(folder / file, files[file])
    return missing


def make_folder(folder: Path) -> None:
    """Make a folder that git ignores. One that is in use keeps its own arrangements."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder instead.")
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        (folder / ".gitignore").write_text(IGNORE_ALL)


def write_whole(path: Path, content: bytes) -> None:
    """Write all or nothing: half a notebook would pass for a learner's work ever after."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
