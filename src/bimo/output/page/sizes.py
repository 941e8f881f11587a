"""Sizes of paper, in millimetres."""

import re
from dataclasses import dataclass

from bimo.errors import BimoError, unknown

INCH = 25.4
SHEETS = {"a4": (210.0, 297.0), "a3": (297.0, 420.0), "letter": (215.9, 279.4)}
SHORTEST_SIDE, LONGEST_SIDE = 10, 5080  # PDF readers allow 200 inches
_MEASURES = re.compile(r"(\d+(?:\.\d+)?)(?:mm)?(?:[x×*](\d+(?:\.\d+)?)(?:mm)?)?")


@dataclass(frozen=True)
class Size:
    """A width and a height, or only the `long` side."""

    long: float
    sides: tuple[float, float] | None = None


def sheet_size(name: str, landscape: bool = False) -> tuple[float, float]:
    """The width and height of a printer's paper."""
    if name.lower() not in SHEETS:
        raise unknown("page size", name, SHEETS)
    width, height = SHEETS[name.lower()]
    return (height, width) if landscape else (width, height)


def parse_size(size: str | float, landscape: bool = False) -> Size:
    """From "340x1360", "600" or "A4", which lies on its side if `landscape`."""
    typed = "".join(str(size).lower().split())
    if typed in SHEETS:
        sides = sheet_size(typed, landscape)
    elif match := _MEASURES.fullmatch(typed):
        sides = float(match[1]), float(match[2] or match[1])
    else:
        raise BimoError(
            f"{size!r} is not a size. Give millimetres, as 340x1360 or as 600 for the long side, "
            "or A4, A3 or Letter."
        )
    if min(sides) < SHORTEST_SIDE or max(sides) > LONGEST_SIDE:
        raise BimoError(f"A side must be from {SHORTEST_SIDE} to {LONGEST_SIDE} mm, not {size}.")
    return Size(max(sides), sides if typed in SHEETS or (match and match[2]) else None)
