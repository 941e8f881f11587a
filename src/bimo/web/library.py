"""The styles that the page can use: the built-in ones, and the files in one folder."""

from functools import lru_cache
from itertools import count
from pathlib import Path

from flask import abort, current_app

from bimo.api.styles import styles
from bimo.errors import BimoError
from bimo.style.file import Style, load_style
from bimo.style.finding import find_style, is_stale
from bimo.web.asking import file_name


class Library:
    """A style's key is its file's name, or a built-in style's own name, which has no suffix."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def own(self) -> dict[str, Path]:
        """The user's styles."""
        paths = sorted(self.folder.glob("*.style"))
        return {p.name: p for p in paths if p.is_file() and not p.name.startswith(".")}

    def path(self, key: str, own: bool = False) -> Path:
        """A key is only ever looked up, so that none can lead to another file."""
        known = self.own() | ({} if own else {entry.name: entry.path for entry in styles()})
        return known.get(key) or abort(404, f"There is no style {key!r} to use for that.")

    def style(self, key: str) -> Style:
        """As its file is now, and ready to draw."""
        path = self.path(key)
        style = _loaded(path, version(path))
        return find_style(path) if is_stale(style) else style

    def named(self, name: str) -> Path:
        """Where a style of this name belongs."""
        if not (name := name.strip().removesuffix(".style")):
            raise BimoError("Give the style a name.")
        if name != file_name(name) or name.startswith("."):
            raise BimoError(f"A style cannot be called {name!r}. Use a short, plain name.")
        return self.folder / f"{name}.style"

    def unused(self, name: str) -> Path:
        """The same, with a number after the name if it is taken."""
        paths = (self.named(name + f" {n}" * (n > 1)) for n in count(1))
        return next(path for path in paths if not path.exists())


def library() -> Library:
    return current_app.extensions["library"]


def version(path: Path) -> tuple[int, ...]:
    """What changes whenever a file is saved."""
    status = path.stat()
    return status.st_mtime_ns, status.st_size, status.st_ino


@lru_cache(4)
def _loaded(path: Path, version: tuple[int, ...]) -> Style:
    return load_style(path)
