"""Reading files within limits, and writing them so that a failure never damages what was there."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from errno import EACCES
from functools import cache
from hashlib import file_digest
from pathlib import Path
from stat import S_IWUSR
from tempfile import TemporaryFile
from uuid import uuid4

from bimo.errors import BimoError

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(target: Path, new: bool = False) -> Iterator[Path]:
    """Yield a path beside `target`, which takes its place if the block succeeds.

    A `new` one fails if the name has been taken meanwhile.
    """
    draft = target.with_name(f".{uuid4().hex[:12]}{target.suffix}")
    try:
        _respect_read_only(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        if target.exists():  # or a power cut could leave neither the old file nor the new
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
        if new:
            target.touch(exist_ok=False)
        draft.replace(target)
    except OSError as error:
        raise BimoError(f"Cannot write {target}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def output_path(output: PathLike, suffixes: Collection[str] = ()) -> Path:
    """Refuse an output of the wrong kind, or one that cannot be written, before long work."""
    path = Path(output)
    if suffixes and path.suffix.lower() not in suffixes:
        raise BimoError(f"The output must end in {' or '.join(suffixes)}, not {path.name!r}.")
    if path.is_dir():
        raise BimoError(f"The output {path} is a folder; give a file name.")
    try:
        _respect_read_only(path)
        TemporaryFile(dir=next(p for p in path.absolute().parents if p.exists())).close()
    except OSError as error:
        raise BimoError(f"Cannot write {path}: {error.strerror}.") from error
    return path


def _respect_read_only(path: Path) -> None:
    """A rename would replace a file that its owner has protected."""
    if path.exists() and not path.stat().st_mode & S_IWUSR:
        raise PermissionError(EACCES, os.strerror(EACCES))


@cache
def fingerprint(path: Path) -> str:
    """The hash of a file that does not change while the program runs."""
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def read_bytes(path: Path, limit: int) -> bytes:
    """A user's file, unless it is missing or has more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BimoError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > limit:
        raise BimoError(f"{path} is larger than the limit of {limit // 10**6} MB.")
    return data
