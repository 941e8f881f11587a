"""Reading a photo of the printed template. Its markers say which sheet it is, and how it lies."""

import logging
from collections import defaultdict
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink, box_of
from bimo.samples.pages.blots import blots, distance_from, only
from bimo.samples.pages.cut import Cut, Points, corners, moved
from bimo.samples.pages.lifting import Pixels, darkness, in_pen_colour, inked, reduced
from bimo.samples.pages.ruling import erase
from bimo.text import template
from bimo.text.charsets import is_han

log = logging.getLogger(__name__)
SCALE = 10  # pixels in a millimetre, which is the unit of the lengths below
BOX, LABEL = round(template.BOX * SCALE), round(template.LABEL * SCALE)
CURL = 25  # how far a box may be from its place, on paper that is not flat
SPILL = 30  # how far a stroke is followed outside its box
RIM = 8  # a blot must reach this far inside
SMALLEST = 25  # a Chinese character's long side
FAINTEST = 45  # of 255


def read_template(name: str, page: Pixels) -> list[Cut] | None:
    """The glyphs in the boxes that are filled in, or None if the page is not a template."""
    page, scale = (small := reduced(page, 13_000_000)), page.shape[1] / small.shape[1]
    sheets = _markers(page)
    if not sheets:
        return None
    cuts = []
    for number, markers in sorted(sheets.items()):
        if len(markers) < 3 or len({template.MARKERS[n][1] for n in markers}) < 2:
            log.warning("Left out: %s, a template whose black squares are not all in view.", name)
            continue
        chars = template.SHEETS[number].chars
        found = _read_sheet(page, chars, markers)
        cuts += [replace(cut, corners=cut.corners * scale) for cut in found]
        if not found:
            log.warning("Left out: %s, a template with nothing written in its boxes.", name)
        elif empty := "".join(c for c in chars if c not in {cut.char for cut in found}):
            log.warning("Not filled in on %s: %s", name, empty)
        if partial := "".join(cut.char for cut in found if cut.doubtful):
            log.warning("Set aside on %s, as partly out of view: %s", name, partial)
    return cuts


def _markers(page: Pixels) -> dict[int, dict[int, Points]]:
    """For each sheet with two or more in view, the corners of its markers."""
    small = reduced(page, 2_000_000)
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = 15, 55
    settings.adaptiveThreshWinSizeStep, settings.minMarkerPerimeterRate = 40, 0.025
    known = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, template.DICTIONARY))
    quads, numbers, _ = cv2.aruco.ArucoDetector(known, settings).detectMarkers(small)
    sheets: dict[int, dict[int, Points]] = defaultdict(dict)
    for quad, number in zip(quads, np.ravel(numbers) if quads else (), strict=True):
        sheet, place = divmod(int(number), len(template.MARKERS))
        sheets[sheet][place] = (quad.reshape(4, 2) + 0.5) * page.shape[1] / small.shape[1] - 0.5
    return {n: found for n, found in sheets.items() if len(found) > 1 and n < len(template.SHEETS)}


def _read_sheet(page: Pixels, chars: str, markers: dict[int, Points]) -> list[Cut]:
    side = template.MARKER
    places = [corners(0, 0, side, side) + template.MARKERS[n] for n in markers]
    to_page = np.asarray(
        cv2.findHomography(np.vstack(places) * SCALE, np.vstack([*markers.values()]))[0], float
    )
    size, flags = (template.WIDTH * SCALE, template.HEIGHT * SCALE), cv2.INTER_CUBIC
    flat = cv2.warpPerspective(
        page, to_page, size, flags=flags | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE
    )
    dark = darkness(np.asarray(flat, np.uint8))
    origins = [_located(dark, *template.box(n)) for n in range(len(chars))]
    for x, y in origins:
        _erase_box(dark, x, y)
    cuts = []
    for char, (x, y) in zip(chars, origins, strict=True):
        ink = _written(dark[y - SPILL : y + BOX + SPILL, x - SPILL : x + BOX + SPILL])
        left, top, width, height = box_of(ink)
        if max(width, height) > SMALLEST * is_han(char):
            box = corners(left, top, left + width, top + height) + np.array([x, y]) - SPILL
            ink, box = ink[top : top + height, left : left + width], moved(box, to_page)
            hidden = (box < 0).any() or (box > page.shape[1::-1]).any()
            cuts.append(Cut(char, ink, box, bool(hidden), max(width, height) / BOX))
    return cuts


def _located(dark: Pixels, left: float, top: float) -> tuple[int, int]:
    """The top left corner of the box that should be at some millimetres."""
    x, y = round(left * SCALE), round(top * SCALE)
    near = dark[y - CURL : y + BOX + CURL + 1, x - CURL : x + BOX + CURL + 1, 1]
    fits = cv2.matchTemplate(np.minimum(near, 30), _outline(), cv2.TM_CCORR)
    _, best, _, (across, down) = cv2.minMaxLoc(fits)
    return (x + across - CURL, y + down - CURL) if best > 4 * _outline().sum() else (x, y)


@cache
def _outline() -> NDArray[np.uint8]:
    return np.pad(np.zeros((BOX - 3,) * 2, np.uint8), 2, constant_values=1)


def _erase_box(dark: Pixels, x: int, y: int) -> None:
    """Erase its four sides, each where it really runs, and the character printed above it."""
    dark[y - LABEL - 12 : y - 5, x - 6 : x + LABEL + 8] = 0
    for plane, start, first in ((dark, x, y), (dark.swapaxes(0, 1), y, x)):
        along = np.arange(start - 8, start + BOX + 9)
        for edge in (first, first + BOX):
            halves = np.array_split(plane[edge - 7 : edge + 8, along, 1], 2, axis=1)
            one, other = (np.percentile(half, 35, axis=1).argmax() - 7 for half in halves)
            slope = np.clip(other - one, -4, 4) * np.linspace(-1, 1, len(along))
            erase(plane, along, edge + (one + other) / 2 + slope, 6)


def _written(dark: Pixels) -> Ink:
    """The ink of one box and its surroundings, less whatever hardly enters the box."""
    inside = (slice(SPILL + RIM, -SPILL - RIM),) * 2
    pen = in_pen_colour(dark)
    if cv2.blur(pen[inside], (3, 3)).max() < FAINTEST:
        return np.zeros_like(pen)
    ink = inked(pen)
    labels, stats = blots(ink)
    count, area = len(stats), stats[:, 4]
    own = np.bincount(labels[inside].ravel(), minlength=count) > 0.15 * area
    if own[1:].any():  # a dot beside the character may have fallen on the line
        apart = distance_from(own[labels] & (labels > 0))
        boxed = np.bincount(labels[SPILL:-SPILL, SPILL:-SPILL].ravel(), minlength=count)
        own[labels[apart < SMALLEST]] |= (boxed > 0.5 * area)[labels[apart < SMALLEST]]
    own[0] = False
    return only(ink, own[labels])
