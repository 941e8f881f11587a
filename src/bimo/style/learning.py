"""From samples to a style."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bimo.engines import Lesson, Manner, load_engine
from bimo.errors import BimoError, name_chars
from bimo.evaluation.overlap import Overlap, overlap
from bimo.glyph.forms import Forms
from bimo.samples.sample import Sample
from bimo.style.file import Style
from bimo.style.hairlines import thickener
from bimo.text.charsets import is_han

log = logging.getLogger(__name__)
MOST_HELD_OUT = 64


@dataclass(frozen=True)
class Trial:
    """How well samples were drawn before they were taught, beside their printed forms' score."""

    chars: str
    drawn: Overlap
    printed: Overlap


def learned(style: Style, run: Path | None = None) -> tuple[Style, Trial | None]:
    """The style with fresh weights, and a trial if the engine makes one and samples are enough.

    Long learning keeps its checkpoints in the folder `run`, and resumes from them.
    """
    engine = load_engine(style.engine)
    forms = engine.forms(Forms(style.region, style.forms, style.script))
    thicker = thickener(style)
    sure = [replace(s, ink=thicker(s.ink)) for s in style.samples if not s.doubtful]
    usable = [s for s in sure if engine.can_learn(s.char, forms)]
    known = {s.char for s in usable}
    if formless := dict.fromkeys(s.char for s in sure if is_han(s.char) and s.char not in known):
        log.warning(
            "Kept, but not learned from for want of a source form: %s.", name_chars(formless)
        )
    if not usable:
        raise BimoError("None of the samples is a Chinese character with a source form.")
    held_out = _held_out(usable, style.seed) if engine.holds_out else []
    chars = "".join(dict.fromkeys(s.char for s in held_out))
    taught, preset = [s for s in usable if s.char not in chars], engine.preset(style.preset)
    manner = Manner(style.script, style.master)
    result = engine.learn(Lesson(taught, forms, held_out, style.seed, preset, manner, run))
    style = replace(style, weights=result.weights, base=engine.base_id(), preset=preset)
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
