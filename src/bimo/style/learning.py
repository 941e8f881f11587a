"""From samples to a style."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bimo.engines import load_engine
from bimo.errors import BimoError, name_chars
from bimo.evaluation.overlap import Overlap, overlap
from bimo.glyph.forms import Forms
from bimo.samples.sample import Sample
from bimo.style.file import Style
from bimo.text.charsets import is_han

log = logging.getLogger(__name__)
MOST_HELD_OUT = 64


@dataclass(frozen=True)
class Trial:
    """How well samples were drawn before they were taught, beside their printed forms' score."""

    chars: str
    drawn: Overlap
    printed: Overlap


def learned(style: Style) -> tuple[Style, Trial | None]:
    """The style with fresh weights, and a trial if there are characters enough to spare one."""
    engine, forms = load_engine(style.engine), Forms(style.region, style.forms)
    han = [s for s in style.samples if is_han(s.char) and not s.doubtful]
    usable = [s for s in han if s.char in forms]
    if formless := dict.fromkeys(s.char for s in han if s.char not in forms):
        log.warning(
            "Kept, but not learned from for want of a source form: %s.", name_chars(formless)
        )
    if not usable:
        raise BimoError("None of the samples is a Chinese character with a source form.")
    held_out = _held_out(usable, style.seed)
    chars = "".join(dict.fromkeys(s.char for s in held_out))
    result = engine.learn([s for s in usable if s.char not in chars], held_out, forms, style.seed)
    style = replace(style, weights=result.weights, base=engine.base_id())
    if not held_out:
        return style, None
    real = [s.ink for s in held_out]
    drawn = [(127.5 + 64 * field).clip(0, 255).astype(np.uint8) for field in result.trials]
    printed = [forms.form(s.char, 128) for s in held_out]
    return style, Trial(chars, overlap(drawn, real), overlap(printed, real))


def _held_out(samples: Sequence[Sample], seed: int) -> list[Sample]:
    """Every sample of a tenth of the characters, and of at least one in five or more."""
    chars = sorted({s.char for s in samples})
    count = min(MOST_HELD_OUT, (len(chars) + 5) // 10)
    chosen = {chars[n] for n in np.random.default_rng(seed).permutation(len(chars))[:count]}
    return [s for s in samples if s.char in chosen]
