"""A page with its cuts and labels drawn over it, so that mistakes show."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from bimo.glyph.forms import Forms
from bimo.samples.pages.cut import Cut
from bimo.samples.pages.lifting import Pixels

KEPT, SET_ASIDE = (0, 140, 70), (230, 60, 0)
FEWEST_PIXELS, MOST_PIXELS = 1_000_000, 5_000_000


def picture(page: Pixels, cuts: Sequence[Cut], forms: Forms) -> Image.Image:
    """Kept glyphs are boxed in green. Doubtful ones are boxed in orange, and struck through."""
    height, width = page.shape[:2]
    scale = float(np.clip(height * width, FEWEST_PIXELS, MOST_PIXELS) / (height * width)) ** 0.5
    size = max(1, round(width * scale)), max(1, round(height * scale))
    image = Image.fromarray(page).resize(size, Image.Resampling.BILINEAR)
    if not cuts:
        return image
    usual = scale * np.median([np.ptp(cut.corners, axis=0).max() for cut in cuts])
    side, pen = int(np.clip(0.3 * usual, 18, 64)), max(2, round(usual / 70))
    draw = ImageDraw.Draw(image)
    for cut in cuts:
        order = [0, 1, 2, 3, 0, 2] if cut.doubtful else [0, 1, 2, 3, 0]
        draw.line((scale * cut.corners[order]).ravel().tolist(), _colour(cut), pen)
    for cut in cuts:
        at = (scale * cut.corners[0] - 0.6 * side).clip(0, np.subtract(size, side))
        x, y = at.astype(int).tolist()
        image.paste(_colour(cut), (x, y, x + side, y + side))
        if cut.char in forms:
            image.paste("white", (x, y), Image.fromarray(forms.form(cut.char, side)))
    return image


def _colour(cut: Cut) -> tuple[int, int, int]:
    return SET_ASIDE if cut.doubtful else KEPT
