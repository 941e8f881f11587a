"""Noticing samples that are filed under the wrong character."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bimo.glyph.forms import Forms
from bimo.samples.likeness import Printed, Shapes, shapes
from bimo.samples.sample import Sample
from bimo.samples.twins import spellings
from bimo.text.charsets import is_han

log = logging.getLogger(__name__)
POOR_FIT = 0.5  # as a share of the hand's usual fit
RIVAL_LEAD = 0.38
LEGIBLE_FIT, LEGIBLE_RIVAL = 0.43, 0.55  # seal and cursive hands reach neither
MOST_NAMED = 20


def vet(samples: Sequence[Sample], forms: Forms) -> list[Sample]:
    """The same samples, with those that look like another character marked doubtful and logged."""
    rows = [n for n, s in enumerate(samples) if is_han(s.char) and s.char in forms]
    if not rows:
        return list(samples)
    chars, printed = [samples[n].char for n in rows], Printed(forms)
    written = shapes(samples[n].ink for n in rows)
    spelt = spellings(chars, written, printed)
    readings = dict(enumerate(spelt)) | mistakes(spelt, written, printed)
    doubts = {rows[n]: char for n, char in readings.items() if char != chars[n]}
    for n, char in list(doubts.items())[:MOST_NAMED]:
        source, label = samples[n].source, samples[n].char
        log.warning("Set aside %s: it is labelled %s, but looks more like %s.", source, label, char)
    if rest := [samples[n].char for n in doubts][MOST_NAMED:]:
        log.warning("Also set aside, as unlike their labels: %s.", "".join(rest))
    return [replace(s, doubtful=True) if n in doubts else s for n, s in enumerate(samples)]


def mistakes(chars: Sequence[str], written: Shapes, printed: Printed) -> dict[int, str]:
    """The glyphs that fit their label poorly and another character far better, with that one."""
    fits = (written * printed.shapes(chars)).sum(1)
    usual = np.median(fits)
    if usual < LEGIBLE_FIT:  # either the script is far from print, or most labels are wrong
        usual = np.median(printed.nearest(written[:: len(fits) // 200 or 1])[1])
        if usual < LEGIBLE_RIVAL:
            return {}
    found = {}
    for n in np.flatnonzero(fits < POOR_FIT * usual).tolist():
        (rival,), (fit,) = printed.nearest(written[n : n + 1])
        if fit - fits[n] > RIVAL_LEAD:
            found[n] = rival
    return found
