"""From what a user calls a style to one that is ready to draw."""

import logging
import re
from dataclasses import replace
from pathlib import Path

from bimo.engines import load_engine
from bimo.errors import BimoError, unknown
from bimo.files import PathLike
from bimo.style.catalogue import BUILT_IN, built_in
from bimo.style.file import Style, load_style, locked, save_style
from bimo.style.learning import learned
from bimo.text.masters import OTHER_MASTERS, spelling
from bimo.text.regions import MAINLAND

log = logging.getLogger(__name__)
StyleLike = Style | PathLike
_BLEND = re.compile(r"([^+]+?) *\+ *([^+]+?)(?:@([0-9]{1,3})%?)?")


def find_style(style: StyleLike) -> Style:
    """A built-in style by any of its names, or a style file, with weights that fit the base.

    "A+B" is half way between two styles, and "A+B@30" is 30% of the way.
    """
    if isinstance(style, Style):
        return style
    if isinstance(style, str) and (parts := _BLEND.fullmatch(style)) and not Path(style).exists():
        return _blend(find_style(parts[1]), find_style(parts[2]), int(parts[3] or 50))
    path = locate(style)
    found = load_style(path)
    if not is_stale(found):
        return _sound(found, path)
    if not found.samples:
        return _after_built_in(found, path)
    log.warning("%s was learned on another base model. Learning it again from its samples.", path)
    fresh, _ = learned(found)
    try:
        with locked(path):
            latest = load_style(path)  # learning takes minutes, and its owner may have been busy
            fresh.decisions = latest.decisions
            if (latest.base, latest.weights) == (found.base, found.weights):
                save_style(fresh, path.resolve())
    except (OSError, BimoError) as error:
        log.warning("The new weights are not kept. %s", error)
    return fresh


def _sound(style: Style, path: Path) -> Style:
    """Its checksums cannot tell if it was saved with weights that draw nothing."""
    from safetensors import SafetensorError
    from safetensors.torch import load

    try:
        if all(weight.isfinite().all() for weight in load(style.weights).values()):
            return style
    except SafetensorError as error:
        raise damaged_weights(path) from error
    raise damaged_weights(path)


def damaged_weights(name: PathLike) -> BimoError:
    return BimoError(f"The weights of {name} are damaged. Give it to bimo learn, to mend them.")


def _blend(first: Style, second: Style, percent: int) -> Style:
    """Weights alone. It has no samples, and is made afresh from its two styles each time."""
    if percent > 100:
        raise BimoError(f"The second style's share must be from 0% to 100%, not {percent}%.")
    for style in first, second:
        if style.forms or style.original or style.engine != first.engine:
            raise BimoError(
                f"{style.name} rests on a font or engine of its own, and cannot be blended."
            )
    weights = load_engine(first.engine).blend(first.weights, second.weights, percent / 100)
    script = (second if percent > 50 else first).script
    region = MAINLAND if MAINLAND in (first.region, second.region) else first.region
    return Style(f"{first.name}+{second.name}", first.engine, first.base, weights, script, region)


def is_stale(style: Style) -> bool:
    """Whether its weights were learned on another base model than the one installed."""
    return style.base != load_engine(style.engine).base_id()


def _after_built_in(style: Style, path: Path) -> Style:
    """A reviewed copy of a built-in style has no samples, and takes that style's new weights."""
    if (entry := built_in(style.name)) and not is_stale(current := load_style(entry.path)):
        return replace(current, decisions=style.decisions)
    raise BimoError(f"{path} was made for another base model, and has no samples to learn from.")


def locate(style: PathLike) -> Path:
    """The file of a style that is named or given by its path."""
    name, path = str(style), Path(style)
    if isinstance(style, str) and (entry := built_in(name)):
        return entry.path
    if path.is_dir() and name:
        raise BimoError(f"{path} is a folder. Learn a style from it: bimo learn {path} -o my.style")
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return path
    if _BLEND.fullmatch(name):
        raise BimoError(f"{name} is a blend, which has no file to keep decisions in.")
    advice = "To write in another hand, learn it from samples: bimo learn SAMPLES -o my.style"
    if spelling(name) in map(spelling, OTHER_MASTERS):
        raise BimoError(f"{name} is not among the built-in styles. {advice}")
    names = [n for s in BUILT_IN for n in (s.name, s.chinese)]
    raise BimoError(f"{unknown('style', name, names)} {advice}")
