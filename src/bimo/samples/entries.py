"""The files in a folder or a zip file. A zip file is read in memory, and never unpacked."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bimo.errors import BimoError
from bimo.samples.images import LARGEST_FILE
from bimo.text.reading import decode

log = logging.getLogger(__name__)
MOST_FILES = 200_000  # in one folder or zip file
LARGEST_UNPACKED = 4_000_000_000

_CLUTTER = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "@eadir", "icon\r"}
_CUTS = re.compile(r"/cuts/page-\d{3,}\.jpg$")  # the pictures that `scan` draws for checking
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1  # a zip member's flags


class Entry(NamedTuple):
    """A file. Its `name` starts with that of the folder or zip file, and has forward slashes.

    Its `place` on the disk is the same however its folder was named. One in a zip file has none.
    """

    name: str
    read: Callable[[], bytes]
    place: str = ""

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def stem(self) -> str:
        return self.name.rpartition("/")[2].rsplit(".", 1)[0]

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1].lower()  # noqa: PTH122 (a Path is slow to make)


def file_entry(path: Path) -> Entry:
    """One file, in a folder of its own that is named like the one it is in."""
    name = _text(f"{path.absolute().parent.name}/{path.name}")
    return Entry(name, partial(_read, str(path)), str(path.parent.resolve() / path.name))


def folder_entries(root: Path) -> list[Entry]:
    """The files at any depth, in natural order, less clutter. A linked folder is read once."""
    top = root.resolve()
    entries, seen = [], set()
    for folder, folders, files in os.walk(root, onerror=_report, followlinks=True):
        if (real := Path(folder).resolve()) in seen or real in top.parents:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(filter(is_wanted, folders))
        prefix = (top.name / Path(folder).relative_to(root)).as_posix()
        entries += [
            Entry(
                _text(f"{prefix}/{file}"),
                partial(_read, f"{folder}{os.sep}{file}"),
                f"{real}{os.sep}{file}",
            )
            for file in filter(is_wanted, files)
        ]
        _check_count(len(entries), root)
    return _listed(entries)


@contextmanager
def zip_entries(path: Path, encoding: str | None = None) -> Iterator[list[Entry]]:
    """The files in natural order, less clutter. They can be read while the block runs."""
    try:
        archive = ZipFile(path)
    except (BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise BimoError(f"{path} is not a zip file, or is damaged.") from error
    with archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_count(len(members), path)
        if sum(member.file_size for member in members) > LARGEST_UNPACKED:
            limit = LARGEST_UNPACKED // 10**9
            raise BimoError(f"{path} unpacks to more than the limit of {limit} GB.")
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise BimoError(f"{path} has a password. Unpack it, and give the folder.")
        entries = []
        for member, stored in zip(members, _names(members, path, encoding), strict=True):
            parts = [part for part in re.split(r"[/\\]", stored) if part not in ("", ".")]
            if parts and all(map(is_wanted, parts)):
                name = "/".join([_text(path.name), *parts])
                entries.append(Entry(name, partial(_unpack, archive, member, name)))
        yield _listed(entries)


def _listed(entries: Iterable[Entry]) -> list[Entry]:
    """As people count: page2 comes before page10, and 永.png before 永 (2).png."""

    def key(entry: Entry) -> tuple[list[str], str]:
        runs = re.split(r"([0-9]+)", entry.name.rsplit(".", 1)[0].lower())
        runs[1::2] = [digits.zfill(20) for digits in runs[1::2]]
        return runs, entry.name

    return sorted((entry for entry in entries if not _CUTS.search(entry.name)), key=key)


def _names(members: list[ZipInfo], path: Path, encoding: str | None) -> list[str]:
    """Windows stores names in its own code page, and macOS in UTF-8, and neither says so."""
    raw = [m.orig_filename.encode("cp437") for m in members if not m.flag_bits & _UTF8_NAME]
    raw = [name.replace(b"\n", b" ") for name in raw]
    told = iter(decode(b"\n".join(raw), f"the list of files in {path}", encoding).split("\n"))
    return [m.filename if m.flag_bits & _UTF8_NAME else next(told, m.filename) for m in members]


def is_wanted(name: str) -> bool:
    """Whether a file or folder is neither hidden nor a system's clutter."""
    return not name.startswith((".", "~$")) and name.lower() not in _CLUTTER


def _text(name: str) -> str:
    """A file name that can be printed and saved, whatever bytes it had."""
    return name.encode("utf-8", "replace").decode()


def _read(name: str) -> bytes:
    path = Path(name)
    try:
        _check_size(size := path.stat().st_size, name)
        return path.read_bytes() if size else b""  # a pipe has no size, and would never end
    except OSError as error:
        raise BimoError(f"Cannot read {name}: {error.strerror}.") from error


def _unpack(archive: ZipFile, member: ZipInfo, name: str) -> bytes:
    _check_size(member.file_size, name)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a bound
        raise BimoError(f"{name} is packed by an unusual method. Unpack the zip file first.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except Exception as error:  # zipfile and zlib raise many kinds
        raise BimoError(f"{name} is damaged.") from error


def _check_size(size: int, name: str) -> None:
    if size > LARGEST_FILE:
        raise BimoError(f"{name} is larger than the limit of {LARGEST_FILE // 10**6:,} MB.")


def _check_count(count: int, path: Path) -> None:
    if count > MOST_FILES:
        raise BimoError(f"{path} holds more than the limit of {MOST_FILES:,} files.")


def _report(error: OSError) -> None:
    log.warning("Cannot read %s: %s.", error.filename, error.strerror)
