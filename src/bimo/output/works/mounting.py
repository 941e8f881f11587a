"""Mounting (装裱): silk around a sheet, and rods for one that hangs."""

import math

from bimo.output.page.scene import Page, Shape, rectangle

SILK, DARK_SILK = (205, 196, 170), (112, 122, 116)
THREAD, WOOD = (96, 70, 48), (62, 40, 30)


def framed(sheet: Page) -> Page:
    """On an even border of silk, in a thin frame."""
    border = 0.075 * math.sqrt(sheet.width * sheet.height)
    width, height, rim = sheet.width + 2 * border, sheet.height + 2 * border, 0.16 * border
    frame = Shape(rectangle(0, 0, width, height), WOOD, grain=2)
    silk = Shape(rectangle(rim, rim, width - rim, height - rim), SILK, grain=1.5)
    return Page(width, height, [frame, silk, *sheet.centred_on(width, height)])


def hung(sheet: Page) -> Page:
    """As a hanging scroll, with more silk above (天) than below (地), in the ratio of 3 to 2."""
    unit = 0.05 * math.sqrt(sheet.width * sheet.height)
    left, right = 0.7 * unit, sheet.width + 2.9 * unit
    width, top = right + left, 5.4 * unit
    foot = top + sheet.height + 3.6 * unit
    x, line = (width - sheet.width) / 2, 0.05 * unit
    boxes = [
        ((left, 0, right, foot), DARK_SILK),
        ((left, top - 1.9 * unit, right, top + sheet.height + 1.3 * unit), SILK),
        ((x - line, top - line, width - x + line, top + sheet.height + line), THREAD),
        ((left, 0, right, 0.25 * unit), WOOD),
        ((0, foot - 0.1 * unit, width, foot + 0.5 * unit), WOOD),
        ((left, foot - 0.15 * unit, right, foot + 0.55 * unit), (92, 102, 97)),
    ]
    shapes = [Shape(rectangle(*box), colour, grain=1.5) for box, colour in boxes]
    return Page(width, foot + 0.55 * unit, [*shapes, *sheet.at(x, top)])
