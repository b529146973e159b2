"""Zips, unpacked into a temporary folder and within limits."""

import re
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from ..wording import say

MOST_ENTRIES = 20_000  # in all the zips of one class together
MOST_MEGABYTES = 500  # unpacked
DEEPEST = 3  # zips within one another
_NAME_IS_UTF8 = 0x800


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


class Unpacker:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._entries = self._bytes = 0
        self._depths: dict[Path, int] = {}  # of the folders that it has made

    def unpack(self, path: Path) -> Path:
        """A new folder with the zip's contents, or a ValueError that says why not."""
        depth = next((self._depths[each] for each in path.parents if each in self._depths), 0)
        if depth >= DEEPEST:
            raise ValueError(say("hand-in.deep-zip", file=path.name, limit=DEEPEST))
        folder = Path(mkdtemp(dir=self._scratch))
        self._depths[folder] = depth + 1
        try:
            self._admit(path, 0, path.stat().st_size)
            with zipfile.ZipFile(path) as archive:
                entries = archive.infolist()
                size = sum(entry.file_size for entry in entries)  # zipfile reads no further
                self._admit(path, len(entries), size)
                self._entries, self._bytes = self._entries + len(entries), self._bytes + size
                for entry in entries:
                    _extract(archive, entry, folder)
        except _PastTheLimit:
            raise
        except Exception as error:  # each kind of compression has errors of its own
            cause = str(error).replace(str(folder), "")[:100]
            raise ValueError(say("hand-in.bad-zip", file=path.name, error=cause)) from None
        return folder

    def _admit(self, path: Path, entries: int, size: int) -> None:
        if self._entries + entries > MOST_ENTRIES:
            raise _PastTheLimit(say("hand-in.full-zip", file=path.name, limit=MOST_ENTRIES))
        if self._bytes + size > MOST_MEGABYTES * 10**6:
            raise _PastTheLimit(say("hand-in.large-zip", file=path.name, limit=MOST_MEGABYTES))


class _PastTheLimit(ValueError):
    pass


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: Path) -> None:
    name = entry.filename
    if not entry.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 and doesn't say so
            name = name.encode("cp437").decode()
    # No name may lead out of the folder, or be one that Windows refuses.
    parts = [re.sub(r'[:*?"<>|]', "_", part).rstrip(". ") for part in re.split(r"[/\\]", name)]
    target = folder.joinpath(*filter(None, parts))
    if name.endswith(("/", "\\")):
        target.mkdir(parents=True, exist_ok=True)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(entry) as source, target.open("wb") as file:
        shutil.copyfileobj(source, file)
