"""Whether an outline crosses itself, as two fitted curves can along a hairline or a slit."""

import numpy as np

from bimo.glyph.outline import Outline

STEPS = 5  # straight pieces to a curve


def crosses_itself(outline: Outline) -> bool:
    """Compare the pieces of curves whose boxes meet."""
    points = outline.flattened(STEPS)
    x, y = np.ascontiguousarray(points.T)
    reaches = (x.max(axis=0)[:, None] >= x.min(axis=0)) & (y.max(axis=0)[:, None] >= y.min(axis=0))
    first, second = np.nonzero(reaches & reaches.T)
    once = first < second
    z = points.view(np.complex128)[..., 0]
    ours, theirs = z[first[once]], z[second[once]]
    return bool((_straddles(ours, theirs) & _straddles(theirs, ours).transpose(0, 2, 1)).any())


def _straddles(lines: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Whether each piece of `others` has an end on each side of each piece of `lines`."""
    side = ((others[:, None] - lines[:, :-1, None]) * np.diff(lines).conj()[:, :, None]).imag
    return side[..., :-1] * side[..., 1:] < -1e-12  # touching, as neighbours do, is not crossing
