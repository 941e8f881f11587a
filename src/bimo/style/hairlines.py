"""A fine pen in a large box leaves lines that would break up at the size of text."""

from collections.abc import Callable

import numpy as np

from bimo.glyph.forms import OWN_FORMS
from bimo.glyph.ink import Ink, grown, resized, stroke_width
from bimo.style.file import Style
from bimo.text.charsets import is_han

FINEST = 0.03  # of a character's side: about a tenth of a millimetre at 10.5 pt
SIDE = 300  # pixels, at which a line can grow in fine steps
MOST = 40  # samples to judge by


def thickener(style: Style) -> Callable[[Ink], Ink]:
    """What to do to each of its samples, both to learn from it and to draw it. Mostly nothing.

    A font that is being filled is matched as it is, and seal forms have no room to grow.
    """
    inks = [s.ink for s in style.samples if is_han(s.char) and not s.doubtful]
    if not inks or style.original or style.script in OWN_FORMS:
        return np.asarray
    width = np.median([stroke_width(i) / max(i.shape) for i in inks[:: len(inks) // MOST or 1]])
    if (reach := round((FINEST - width) * SIDE / 2)) < 1:
        return np.asarray
    return lambda ink: grown(np.pad(resized(ink, SIDE), reach), reach)
