"""Receiving many files at once."""

from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import IO

from flask import request
from werkzeug.datastructures import MultiDict

from bimo.samples import images, tables
from bimo.web.asking import file_name

LOOSE = "uploads"  # the folder for images and tables that come in none


def receive(folder: Path) -> tuple[MultiDict[str, str], list[Path]]:
    """The request's form, and the files and folders that it sent, which are now in `folder`.

    `request.files` would hold every large file open, and macOS allows 256.
    """
    tops: dict[Path, None] = {}

    def opened(
        total_content_length: int | None,
        content_type: str | None,
        filename: str | None,
        content_length: int | None = None,
    ) -> IO[bytes]:
        last.close()
        path = _place(filename or "", folder)
        path.parent.mkdir(parents=True, exist_ok=True)
        tops[folder / path.relative_to(folder).parts[0]] = None
        return last.enter_context(path.open("wb"))

    parser = request.make_form_data_parser()
    parser.stream_factory = opened
    with ExitStack() as last:
        _, form, files = parser.parse(
            request.stream, request.mimetype, request.content_length, request.mimetype_params
        )
    return form, list(tops) if files else []  # a damaged request gives none


def _place(name: str, folder: Path) -> Path:
    """A file keeps the name that it had, since that may be its label."""
    parts = [file_name(part) for part in name.split("/")[-12:]]
    if len(parts) == 1 and Path(parts[0]).suffix.lower() in (*images.SUFFIXES, *tables.SUFFIXES):
        parts.insert(0, LOOSE)
    first = folder.joinpath(*parts)
    paths = (first.with_stem(first.stem + f" ({n})" * (n > 1)) for n in count(1))
    return next(path for path in paths if not path.exists())
