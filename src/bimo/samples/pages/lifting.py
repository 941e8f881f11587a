"""Lifting the writing off a page, without its shade, tilt, ruling, seals and specks."""

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink, stroke_width
from bimo.samples.pages.blots import blots, distance_from, only
from bimo.samples.pages.cut import corners, moved
from bimo.samples.pages.ruling import erase_ruling

Pixels = NDArray[np.uint8]
"""Red, green and blue: (height, width, 3)."""

WORKING_PIXELS = 5_000_000
SURVEY_PIXELS = 300_000  # enough to see the light and the tilt
STEEPEST = 25  # degrees
FAINTEST = 28  # of 255: anything paler is a mark in the paper


def lift(page: Pixels) -> tuple[Ink, NDArray[np.float64]]:
    """The page's writing set straight, and the matrix from its pixels to the page's."""
    small = reduced(page, WORKING_PIXELS)
    dark = darkness(~small if _is_rubbing(small) else small)
    dark, turn = _straightened(dark)
    erase_ruling(dark)
    scale = page.shape[1] / small.shape[1]
    return inked(in_pen_colour(dark)), np.diag([scale, scale, 1]) @ np.linalg.inv(turn)


def reduced(image: Pixels, pixels: int) -> Pixels:
    """Scaled down in proportion, if it has more pixels than that."""
    scale = (pixels / (image.shape[0] * image.shape[1])) ** 0.5
    if scale >= 1:
        return image
    size = [max(1, round(n * scale)) for n in image.shape[1::-1]]
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)


def darkness(page: Pixels) -> Pixels:
    """The share of each colour that is missing beside the paper nearby, out of 255."""
    small = reduced(page, SURVEY_PIXELS)
    side = max(min(small.shape[:2]), 48)
    rough = _grey(_beside(small, _paper(small, side // 4)))
    depth = distance_from(_marks(rough) == 0)
    spines = depth[(depth > 0) & (depth >= cv2.dilate(depth, np.ones((3, 3))))]
    reach = 6 * np.percentile(spines, 95) if spines.size else 0
    paper = _paper(small, int(np.clip(reach, side // 8, side // 3)))
    level = np.percentile(_grey(paper), 90)
    paper[_grey(paper) < 0.35 * level] = 0  # the desk, or the mount of a rubbing
    paper[cv2.erode(_grey(paper), np.ones((5, 5))) == 0] = 0
    grain = np.median(_beside(small, paper)[_grey(paper) >= 0.35 * level], axis=0)
    paper = (paper * (1 - grain / 255)).astype(np.uint8)
    return _beside(page, np.asarray(cv2.resize(paper, page.shape[1::-1]), np.uint8))


def in_pen_colour(dark: Pixels) -> Ink:
    """Darkness in every colour that the pen darkens. Red seals and green grids have none."""
    sample = dark[::2, ::2].reshape(-1, 3)
    sample = sample[_marks(_grey(dark[::2, ::2])).ravel() > 0]
    if not len(sample):
        return np.zeros(dark.shape[:2], np.uint8)
    weight = sample.sum(1)
    pen = np.median(sample[weight >= np.percentile(weight, 85)], axis=0)
    planes = [
        cv2.convertScaleAbs(plane, alpha=pen.max() / share)
        for plane, share in zip(cv2.split(dark), pen, strict=True)
        if share > 0.6 * pen.max()
    ]
    return np.minimum.reduce(planes)


def inked(dark: Ink) -> Ink:
    """Ink with soft edges, where it is half as dark as the stroke nearby, and with no specks."""
    marks = _marks(dark)
    if not marks.any():
        return marks
    level = float(np.percentile(dark[marks > 0], 75))
    reach = np.ones((int(np.clip(stroke_width(marks * 255), 2, 15)) | 1,) * 2)
    peak = np.clip(cv2.dilate(dark, reach), int(max(0.7 * level, FAINTEST)), int(level))
    ramp = np.clip(2.5 * np.arange(256) - 175, 0, 255).astype(np.uint8)
    ink = np.asarray(cv2.LUT(cv2.divide(dark, peak, scale=255), ramp), np.uint8)
    labels, stats = blots(ink)
    count, area, extent = len(stats), stats[:, 4], stats[:, 2:4].max(1)
    large = area >= np.percentile(area[labels[labels > 0]], 30) if count > 1 else area < 0
    width = stroke_width(ink * large[labels])
    solid = np.bincount(labels[dark > 0.7 * level], minlength=count)
    kept = (solid > 0) & (area > 0.4 * width**2) & (extent > 1.1 * width)
    kept[0] = False
    return only(ink, kept[labels])


def _is_rubbing(page: Pixels) -> bool:
    """Whether what stands out from its surroundings is lighter than they are."""
    grey = _grey(reduced(page, SURVEY_PIXELS))
    around = cv2.medianBlur(grey, int(np.clip(min(grey.shape) // 3, 3, 101)) | 1)
    lighter, darker = cv2.subtract(grey, around), cv2.subtract(around, grey)
    return bool(lighter.clip(20, 60).sum() > darker.clip(20, 60).sum())


def _paper(page: Pixels, reach: int) -> Pixels:
    """The page with every mark narrower than `reach` filled in."""
    padded = np.pad(cv2.blur(page, (3, 3)), [(reach, reach), (reach, reach), (0, 0)], "edge")
    closed = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((reach | 1,) * 2))
    return np.array(closed[reach:, reach:][: page.shape[0], : page.shape[1]], np.uint8)


def _beside(page: Pixels, paper: Pixels) -> Pixels:
    return np.asarray(cv2.divide(cv2.subtract(paper, page), paper, scale=255), np.uint8)


def _grey(pixels: Pixels) -> Ink:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)


def _marks(dark: Ink) -> Ink:
    """One where it is dark, by Otsu's threshold."""
    threshold, _ = cv2.threshold(dark, 0, 1, cv2.THRESH_OTSU)
    return (dark > max(threshold, FAINTEST)).view(np.uint8)


def _straightened(dark: Pixels) -> tuple[Pixels, NDArray[np.float64]]:
    """Turned to where its rows or columns stand out most, with the matrix that did so."""
    y, x = np.nonzero(_marks(_grey(reduced(dark, SURVEY_PIXELS))))
    if not len(x):
        return dark, np.eye(3)
    chance = np.random.default_rng(0)  # jitter, or the grid of pixels would line up best
    points = (x + 1j * y)[chance.integers(len(x), size=12000)] + chance.random((12000, 2)) @ [1, 1j]

    def sharpness(degrees: float) -> float:
        turned = points * np.exp(-1j * np.radians(degrees))
        counts = [np.bincount((p - p.min()).astype(int) // 2) for p in (turned.real, turned.imag)]
        return float(sum(c @ c for c in counts))

    angle = max(np.arange(-STEEPEST, STEEPEST + 0.1, 0.5), key=sharpness)
    if abs(angle) < 1.1 or sharpness(angle) < 1.04 * sharpness(0):
        return dark, np.eye(3)
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), float(angle), 1), [0, 0, 1]])
    box = moved(corners(0, 0, *dark.shape[1::-1]), turn)
    turn[:2, 2] = -box.min(0)
    size = np.ceil(np.ptp(box, axis=0)).astype(int).tolist()
    return np.asarray(cv2.warpAffine(dark, turn[:2], size), np.uint8), turn
