"""Where the models that only evaluation needs are kept, and what is said when one is lacking."""

from pathlib import Path

from bimo.errors import BimoError
from bimo.files import PathLike


class Lacking(BimoError):
    """A score needs a model that is not here. The message says how to get it."""


def no_extra() -> Lacking:
    return Lacking('The evaluate extra is needed: pip install "bimo[evaluate]"')


def recogniser_path(chosen: PathLike | None = None) -> Path:
    """The file that was chosen, or else the one in the user's cache folder."""
    if chosen is not None:
        return Path(chosen)
    try:
        from platformdirs import user_cache_path
    except ModuleNotFoundError as error:
        raise no_extra() from error
    return user_cache_path("bimo", appauthor=False) / "recogniser.safetensors"
