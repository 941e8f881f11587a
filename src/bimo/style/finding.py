"""From what a user calls a style to one that is ready to draw."""

import logging
from pathlib import Path

from bimo.engines import load_engine
from bimo.errors import BimoError, unknown
from bimo.files import PathLike
from bimo.style.catalogue import BUILT_IN, OTHER_MASTERS, built_in, spelling
from bimo.style.file import Style, load_style, save_style
from bimo.style.learning import learned

log = logging.getLogger(__name__)
StyleLike = Style | PathLike


def find_style(style: StyleLike) -> Style:
    """A built-in style by any of its names, or a style file, with weights that fit the base."""
    if isinstance(style, Style):
        return style
    path = _locate(style)
    found = load_style(path)
    if found.base == load_engine(found.engine).base_id():
        return found
    if not found.samples:
        raise BimoError(
            f"{path} was made for another base model, and has no samples to learn from."
        )
    log.warning("%s was learned on another base model. Learning it again from its samples.", path)
    before = path.stat().st_mtime_ns
    found, _ = learned(found)
    try:
        if path.stat().st_mtime_ns == before:
            save_style(found, path.resolve())
    except OSError as error:
        log.warning("Cannot keep the new weights in %s: %s.", path, error.strerror)
    return found


def _locate(style: PathLike) -> Path:
    name, path = str(style), Path(style)
    if isinstance(style, str) and (entry := built_in(name)):
        return entry.path
    if path.is_dir() and name:
        raise BimoError(f"{path} is a folder. Learn a style from it: bimo learn {path} -o my.style")
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return path
    advice = "To write in another hand, learn it from samples: bimo learn SAMPLES -o my.style"
    if spelling(name) in map(spelling, OTHER_MASTERS):
        raise BimoError(f"{name} is not among the built-in styles. {advice}")
    names = [n for s in BUILT_IN for n in (s.name, s.chinese)]
    raise BimoError(f"{unknown('style', name, names)} {advice}")
