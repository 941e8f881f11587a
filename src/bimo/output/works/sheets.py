"""Works on one rectangular sheet."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby

from bimo.output.page.scene import Page, rectangle
from bimo.output.works.breaking import Misfit, broken, wrapped
from bimo.output.works.design import Design, Work
from bimo.output.works.mounting import framed, hung
from bimo.output.works.papers import sheet_of
from bimo.output.works.pieces import Line, length_of
from bimo.output.works.signature import signature_scale
from bimo.output.works.spacing import ROWS, columns, row, rows


def hall(lines: Sequence[Line], design: Design) -> Work:
    """中堂: an upright sheet, with a line of verse to a column where that suits."""
    motto = len(lines) == 1 and length_of(lines[0]) <= 5
    block = _in_columns(lines, design, 3 if motto else 1.5)
    return _finished(block, design, hangs=True, least=1.15 * (block.height > 0.9 * block.width))


def scroll(lines: Sequence[Line], design: Design) -> Work:
    """条幅: tall and narrow."""
    block = _in_columns(lines, design, 3.2)
    return _finished(block, design, hangs=True, least=2)


def square(lines: Sequence[Line], design: Design) -> Work:
    """斗方."""
    design = replace(design, aspect=design.aspect or 1)
    return _finished(_in_columns(lines, design, 1), design)


def banner(lines: Sequence[Line], design: Design) -> Work:
    """横批: a few characters in a row, or else a hand scroll of short columns."""
    if design.vertical:
        return _finished(_in_columns(lines, design, 0.36), design)
    line = list(chain(*lines))
    return _finished(signed(banner_row(line, design), design, len(line)), design)


def plain_columns(lines: Sequence[Line], design: Design) -> Work:
    spacing = replace(design.spacing, along=min(design.spacing.along, 1.12), flowing=False)
    design = replace(design, spacing=replace(spacing, across=max(spacing.across, 1.35)))
    return _finished(_in_columns(lines, design, 1.4), design)


def plain_rows(lines: Sequence[Line], design: Design) -> Work:
    def misfit(count: int, length: float) -> float:
        short = count > 1 and length < 10 and not design.verse
        return _misfit(length * ROWS.along, count * ROWS.across, design.aspect or 0.9) + 9 * short

    block = rows(_broken(lines, design, misfit))
    if design.signature:
        name = design.signature.below(block.width)
        width, top = max(block.width, name.width), block.height + 0.6
        block = Page(width, top + name.height, [*block.shapes, *name.at(width - name.width, top)])
    return _finished(block, design)


def banner_row(line: Line, design: Design) -> Page:
    """From the right, unless asked otherwise. Latin words still read from the left."""
    if not design.left_to_right:
        runs = [(latin, list(run)) for latin, run in groupby(line, lambda p: p.text < "\u2e80")]
        line = [piece for latin, run in runs[::-1] for piece in (run if latin else run[::-1])]
    return row(line, 1.12)


def signed(block: Page, design: Design, count: int) -> Page:
    """With the signature after the last column."""
    if not design.signature:
        return block
    scale = signature_scale(count)
    if design.vertical and block.height < 1.3:  # a lone character leaves room above and below
        block = Page(block.width, 1.3, block.centred_on(block.width, 1.3))
    name = design.signature.beside(block.height, scale, design.random, design.left_to_right)
    first, second = (block, name) if design.left_to_right else (name, block)
    start = first.width + 0.65 * scale
    return Page(start + second.width, block.height, [*first.shapes, *second.at(start, 0)])


def on_paper(block: Page, width: float, height: float, design: Design) -> Page:
    paper = sheet_of(design.paper, rectangle(0, 0, width, height), design.random)
    return Page(width, height, [*paper, *block.centred_on(width, height)])


def _in_columns(lines: Sequence[Line], design: Design, aspect: float) -> Page:
    spacing, aspect = design.spacing, design.aspect or aspect
    beside = 0.5 * bool(design.signature)

    def misfit(count: int, length: float) -> float:
        return _misfit(count * spacing.across + beside, length * spacing.along, aspect)

    lines = _broken(lines, design, misfit)
    if design.aspect and len(lines) > 1:  # spread out towards the paper's edges
        width = len(lines) * spacing.across + beside
        slack = spacing.along * max(map(length_of, lines)) / (width * aspect)
        along, across = (min(max(1, share), 1.25) for share in (1 / slack, slack))
        spacing = replace(spacing, along=spacing.along * along, across=spacing.across * across)
    block = columns(lines, spacing, design.random, design.left_to_right)
    return signed(block, design, sum(map(len, lines)))


def _broken(lines: Sequence[Line], design: Design, misfit: Misfit) -> list[Line]:
    if design.per_line:
        return wrapped([list(chain(*lines))] if design.verse else lines, design.per_line)
    return broken(lines, design.verse, misfit)


def _with_margins(width: float, height: float) -> tuple[float, float]:
    margin = 0.16 + 0.11 * math.sqrt(width * height)
    return width + 2 * margin, height + 2 * margin * (1.25 if height > width else 1)


def _misfit(width: float, height: float, aspect: float) -> float:
    width, height = _with_margins(width, height)
    return abs(math.log(height / width / aspect))


def _finished(block: Page, design: Design, hangs: bool = False, least: float = 0) -> Work:
    width, height = _with_margins(block.width, block.height)
    aspect = design.aspect or max(least, height / width)
    sheet = on_paper(block, max(width, height / aspect), max(height, width * aspect), design)
    return Work.single((hung if hangs else framed)(sheet) if design.mount else sheet)
