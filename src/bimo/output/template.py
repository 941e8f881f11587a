"""The blank template, as pages to print."""

import cv2
import numpy as np

from bimo.glyph.forms import Forms
from bimo.glyph.marks import draw_mark
from bimo.output.page.printing import CENTRE, printed
from bimo.output.page.scene import Page, Shape, polygons, rules
from bimo.text.regions import MAINLAND
from bimo.text.template import BOX, DICTIONARY, HEIGHT, LABEL, MARKER, MARKERS, SHEETS, WIDTH, box

BLACK, BOX_GREY, LABEL_GREY = (0, 0, 0), (165, 165, 165), (60, 60, 60)
_ADVICE = (
    ("用深色笔，在格内写出上方的字", "用深色筆，在格內寫出上方的字"),
    ("Write each character in its box, in dark ink.",) * 2,
    ("拍照时，六个黑方块都要入镜", "拍照時，六個黑方塊都要入鏡"),
    ("Keep all six black squares in the photo.",) * 2,
)


def template_pages(numbers: list[int], forms: Forms) -> list[Page]:
    """A page for each of those `SHEETS`."""
    pages = []
    for page, number in enumerate(numbers, 1):
        shapes = [_marker(len(MARKERS) * number + n, *at) for n, at in enumerate(MARKERS)]
        for n, char in enumerate(SHEETS[number].chars):
            shapes += _box(char, *box(n), forms)
        for n, advice in enumerate(_ADVICE):
            x, y, size = 62.6 + 84.75 * (n // 2), 15.5 + 5.5 * (n % 2), 4.2 - 0.8 * (n % 2)
            shapes.append(printed(advice[forms.region != MAINLAND], x, y, size, CENTRE, within=66))
        shapes.append(printed(f"bimo  {page} / {len(numbers)}", 62.6, 275, 3.6, CENTRE))
        pages.append(Page(WIDTH, HEIGHT, shapes))
    return pages


def _box(char: str, x: float, y: float, forms: Forms) -> list[Shape]:
    ends = np.array([(0, 0), (BOX, 0), (BOX, BOX), (0, BOX), (0, 0)])
    sides = rules(np.stack([ends[:-1], ends[1:]], axis=1), 0.25)
    label = draw_mark(char, forms, 0.055).outline
    return [
        Shape(sides, BOX_GREY, x, y),
        Shape(label, LABEL_GREY, x, y - LABEL - 0.7, LABEL - 0.4, label=char),
    ]


def _marker(number: int, x: float, y: float) -> Shape:
    known = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))
    bits = cv2.aruco.generateImageMarker(known, number, known.markerSize + 2)
    squares = np.argwhere(bits.T == 0)[:, None] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return Shape(polygons(squares / len(bits)), BLACK, x, y, MARKER)
