"""Works on several sheets: a couplet (对联), and a Spring Festival set (春联)."""

from collections.abc import Sequence
from dataclasses import replace

from bimo.output.page.scene import Page, Shape, circle, moved, polygons, rectangle
from bimo.output.works.design import Design, Work
from bimo.output.works.mounting import hung
from bimo.output.works.papers import GOLD, sheet_of
from bimo.output.works.pieces import Line
from bimo.output.works.sheets import banner_row, on_paper
from bimo.output.works.spacing import Spacing, columns

WALL = 0.3  # ems around the sheets
DIAMOND, DIAMOND_CHARACTER = 3.5, 1.8  # ems from corner to corner, and the size of its 福


def couplet(lines: Sequence[Line], design: Design) -> Work:
    """The first line hangs on the right, and the second carries the signature."""
    pair = _pair(lines, design)
    if design.mount:
        pair = [hung(sheet) for sheet in pair]
    left, right = pair if design.left_to_right else pair[::-1]
    start = left.width + 0.45
    shapes = [*left.shapes, *right.at(start, 0)]
    return Work(Page(start + right.width, left.height, shapes).padded(WALL), pair)


def spring(lines: Sequence[Line], design: Design) -> Work:
    """As on a door: the two lines, a banner above that reads the same way, and a diamond."""
    *two, words, blessing = lines
    pair = [_bordered(sheet, design) for sheet in _pair(two, design)]
    block = banner_row(words, design).scaled(0.92)
    top = _bordered(on_paper(block, block.width + 0.7, 1.5, design), design)
    diamond = _diamond(blessing, design)
    left, right = pair if design.left_to_right else pair[::-1]
    width = max(top.width, diamond.width) + 0.5 + 2 * left.width
    drop = 0.75 * top.height
    height = drop + max(left.height, diamond.height + 1.2)
    middle = max(top.height + 0.3, drop + 0.45 * (height - drop) - diamond.height / 2)
    shapes = [
        *left.at(0, drop),
        *right.at(width - right.width, drop),
        *top.at((width - top.width) / 2, 0),
        *diamond.at((width - diamond.width) / 2, middle),
    ]
    return Work(Page(width, height, shapes).padded(WALL), [*pair, top, diamond])


def _pair(lines: Sequence[Line], design: Design) -> list[Page]:
    """Characters face each other across the pair, so even a flowing script keeps to the grid."""
    spacing = Spacing(max(1.14, design.spacing.along), 1)
    blocks = [columns([line], spacing, design.random) for line in lines]
    tall = max(block.height for block in blocks)
    name = Page(0, 0, [])
    if design.signature:
        name = design.signature.beside(tall, 0.21, design.random, design.left_to_right)
    width, height = 1 + 2 * max(0.32, name.width + 0.16), tall + 0.9
    first, second = (on_paper(block, width, height, design) for block in blocks)
    x = width / 2 + 0.54 if design.left_to_right else width / 2 - 0.54 - name.width
    return [first, Page(width, height, [*second.shapes, *name.at(x, 0.45)])]


def _bordered(sheet: Page, design: Design) -> Page:
    if not design.paper.colour:
        return sheet
    lines = [
        Shape(rectangle(inset, inset, sheet.width - inset, sheet.height - inset), GOLD, pen=pen)
        for inset, pen in ((0.07, 0.018), (0.11, 0.007))
    ]
    return replace(sheet, shapes=[*sheet.shapes, *lines])


def _diamond(line: Line, design: Design) -> Page:
    half = DIAMOND / 2

    def edge(inset: float) -> list[list[tuple[float, float]]]:
        near, far = inset, DIAMOND - inset
        return [[(half, near), (far, half), (half, far), (near, half)]]

    shapes = sheet_of(design.paper, polygons(edge(0)), design.random)
    if design.paper.colour:
        shapes += [Shape(polygons(edge(i)), GOLD, pen=p) for i, p in ((0.1, 0.018), (0.16, 0.007))]
        shapes.append(Shape(circle(half, half, 0.315 * DIAMOND), GOLD, pen=0.007))
    return Page(DIAMOND, DIAMOND, shapes + moved(line[0].shapes, half, half, DIAMOND_CHARACTER))
