"""The command line: options and messages, over the functions of `import bimo`."""

import signal
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from bimo.cli.console import complain, reporting
from bimo.errors import BimoError

COMMANDS = (
    "styles",
    "write",
    "practice",
    "learn",
    "template",
    "scan",
    "font",
    "glyphs",
    "check",
    "review",
    "serve",
    "train",
    "attention",
    "survey",
    "evaluate",
    "recogniser",
    "benchmark",
)

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for _name in COMMANDS:
    app.command()(getattr(import_module(f"bimo.cli.{_name}"), _name))


def _show_version(asked: bool) -> None:
    if asked:
        print(f"bimo {version('bimo')}")
        raise typer.Exit


@app.callback()
def _about(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Learn a Chinese calligrapher's hand from a few characters, and write any character in it."""


def main() -> None:
    """Run a command. Bad input, or a disk that fails, gets one line and a non-zero exit."""
    for stop in signal.Signals:  # as Ctrl+C does, so that drafts are removed; nohup is respected
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
    try:
        with reporting():
            app(prog_name="bimo")
    except BimoError as error:
        complain(str(error))
        sys.exit(1)
    except MemoryError:
        complain("There is not enough memory. Close other programs, or give less at once.")
        sys.exit(1)
    except UnicodeEncodeError:
        complain("This system's encoding cannot spell a file's name. Set PYTHONUTF8=1.")
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
        sys.exit(1)
