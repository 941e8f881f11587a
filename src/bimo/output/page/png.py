"""Pages as pixels."""

import math
from pathlib import Path

import numpy as np
from PIL import Image

from bimo.glyph.outline import Outline
from bimo.glyph.raster import rasterise
from bimo.output.page.scene import Page, Shape, rules
from bimo.output.page.sizes import INCH
from bimo.progress import track

BAND = 1_000_000  # pixels painted at a time, so that memory stays near the image's own
_CLOUDS = ((14, 0.5), (60, 0.5), (330, 0.7))  # patches along a shape's long side, and their weight


def save_png(page: Page, path: Path, dpi: float) -> None:
    """Where nothing is painted, the image is transparent."""
    image = render(page, dpi)
    if image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    image.save(path, "PNG", dpi=(dpi, dpi), compress_level=2)


def pixel_size(page: Page, dpi: float) -> tuple[int, int]:
    return max(1, round(page.width * dpi / INCH)), max(1, round(page.height * dpi / INCH))


def render(page: Page, dpi: float) -> Image.Image:
    image = Image.new("RGBA", pixel_size(page, dpi))
    stretch = np.float32(np.divide(image.size, (page.width, page.height)))  # to whole pixels
    for n, shape in enumerate(track(page.shapes, "painting", len(page.shapes))):
        if shape.outline:
            area = _area(shape)
            _paint(image, Outline(area.points * stretch, area.ends), shape, n)
    return image


def _area(shape: Shape) -> Outline:
    if not shape.pen:
        return shape.placed()
    points = shape.placed().flattened(4)
    return rules(np.stack([points[:, :-1], points[:, 1:]], axis=2), shape.pen)


def _paint(image: Image.Image, outline: Outline, shape: Shape, seed: int) -> None:
    left, top = map(int, np.floor(outline.points.min(axis=0)).clip(0))
    right, bottom = map(int, np.minimum(np.ceil(outline.points.max(axis=0)), image.size))
    width, height = right - left, bottom - top
    if width <= 0 or height <= 0:
        return
    tones = _mottled(shape, width / height, seed) if shape.grain else None
    step = max(1, BAND // width)
    for y in range(0, height, step):
        size = width, min(step, height - y)
        if tones:
            rows = tones.height * y / height, tones.height * (y + size[1]) / height
            band = tones.resize(size, Image.Resampling.BILINEAR, (0, rows[0], tones.width, rows[1]))
        else:
            band = Image.new("RGB", size, shape.colour)
        band.putalpha(Image.fromarray(rasterise(outline.placed(shift=(-left, -top - y)), *size)))
        image.alpha_composite(band, (left, top + y))


def _mottled(shape: Shape, aspect: float, seed: int) -> Image.Image:
    """The shape's colour, lighter and darker in clouds: the same at every resolution."""
    random = np.random.default_rng(seed)
    clouds = _CLOUDS[:2] if shape.label else _CLOUDS

    def size(patches: float) -> tuple[int, int]:
        return math.ceil(patches * min(1, aspect)), math.ceil(patches * min(1, 1 / aspect))

    finest = size(2 * clouds[-1][0])
    tone = np.zeros(finest[::-1], np.float32)
    for patches, weight in clouds:
        noise = Image.fromarray(random.standard_normal(size(patches)[::-1], np.float32))
        tone += weight * np.asarray(noise.resize(finest, Image.Resampling.BICUBIC))
    colours = np.array(shape.colour, np.float32) + shape.grain * tone[..., None]
    return Image.fromarray(np.rint(colours).clip(0, 255).astype(np.uint8))
