"""Reading a notebook that somebody has named."""

from pathlib import Path
from typing import Any

import nbformat

from kokowidgets.text.files import MAX_FILE_BYTES, read_text


def read_notebook(path: Path, refusal: type[Exception], way_out: str) -> Any:
    """A valid notebook of version 4. For anything else, `refusal` is raised with the cause."""
    try:
        if path.suffix.lower() != ".ipynb":
            raise ValueError("its name does not end in .ipynb")
        is_huge = path.stat().st_size > MAX_FILE_BYTES  # with many pictures, as Jupyter saved it
        text = path.read_text("utf-8-sig") if is_huge else read_text(path)
        notebook = nbformat.reads(text, as_version=4)
        nbformat.validate(notebook)  # `reads` only logs what it finds
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        cause = str(error).partition("\n")[0]
        raise refusal(f"{path} is no notebook ({cause}). {way_out}") from error
    return notebook
