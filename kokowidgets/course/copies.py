"""The course's notebooks, and copying them to where a learner works."""

import os
from pathlib import Path

# A wheel holds examples/ under this name. A checkout has the folder itself.
SHIPPED = Path(__file__).with_name("notebooks")
COURSE = SHIPPED if SHIPPED.is_dir() else Path(__file__).parents[2] / "examples"


def course_files(*, solutions: bool = False) -> list[Path]:
    """What a learner gets, relative to the course's folder."""
    left_out = {"source"} if solutions else {"source", "solutions"}
    files = (path.relative_to(COURSE) for path in COURSE.rglob("*") if path.is_file())
    return sorted(
        file
        for file in files
        if file.parts[0] not in left_out
        and not any(part.startswith(".") or part == "__pycache__" for part in file.parts)
    )


def first_notebook() -> str:
    return min(path.name for path in COURSE.glob("*.ipynb"))


def copy_course(folder: Path, *, solutions: bool = False) -> list[Path]:
    """Copy the files that `folder` lacks, and return them. What is there already stays as it is."""
    make_folder(folder)
    missing = [f for f in course_files(solutions=solutions) if not os.path.lexists(folder / f)]
    for file in missing:
        write_whole(folder / file, (COURSE / file).read_bytes())
    return missing


def make_folder(folder: Path) -> None:
    """Make a folder that git ignores. One that is in use keeps its own arrangements."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder instead.")
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        (folder / ".gitignore").write_text("# Delete this file to let git see this folder.\n*\n")


def write_whole(path: Path, content: bytes) -> None:
    """Write all or nothing: half a notebook would pass for a learner's work ever after."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
