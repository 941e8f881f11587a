"""Warnings, kept apart for each request or job that caused them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MOST = 200

_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


class Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        notes = _notes.get()
        if notes is not None and record.levelno >= logging.WARNING and len(notes) < MOST:
            notes.append(record.getMessage())


@contextmanager
def noting(notes: list[str]) -> Iterator[list[str]]:
    """Add the warnings of whatever runs inside the block to `notes`."""
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)
