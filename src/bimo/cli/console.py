"""Results go to standard output; progress, warnings and errors go to standard error."""

import io
import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, TaskID

from bimo.progress import listening

LOG_EVERY = 10.0  # seconds between lines of progress, where there is no terminal for a bar

_errors = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def complain(message: str) -> None:
    _errors.print(f"bimo: {message}")


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


class _Bars:
    """A bar for each unfinished task on a terminal, and a line now and then anywhere else."""

    def __init__(self) -> None:
        self.progress = Progress(console=_errors, transient=True, redirect_stdout=False)
        self.tasks: dict[str, TaskID] = {}
        self.logged = time.monotonic()

    def __call__(self, label: str, done: int, total: int) -> None:
        if not _errors.is_terminal:
            if time.monotonic() > self.logged + LOG_EVERY:
                _errors.print(f"{label}: {done / max(total, 1):.0%}")
                self.logged = time.monotonic()
        elif done < total:
            if label not in self.tasks:
                self.tasks[label] = self.progress.add_task(label, total=total, completed=done)
                self.progress.start()
            self.progress.update(self.tasks[label], completed=done)
        elif label in self.tasks:
            self.progress.remove_task(self.tasks.pop(label))
            if not self.tasks:
                self.progress.stop()


@contextmanager
def reporting() -> Iterator[None]:
    """Show the warnings and progress of whatever runs inside the block."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may not speak Chinese
    bars, handler = _Bars(), _Warnings(logging.WARNING)
    logging.getLogger("bimo").addHandler(handler)
    try:
        with listening(bars):
            yield
    finally:
        if bars.tasks:
            bars.progress.stop()
        logging.getLogger("bimo").removeHandler(handler)
