"""bimo write."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from bimo.api.common import doubted
from bimo.api.wording import converted, given_text, mention_twins, with_specimens
from bimo.errors import BimoError, name_chars
from bimo.files import PathLike, output_path
from bimo.glyph.face import Face
from bimo.glyph.ink import Ink
from bimo.glyph.raster import rasterise
from bimo.output.page.saving import SUFFIXES, save_pages
from bimo.output.page.scene import Shape
from bimo.output.page.sizes import parse_size, sheet_size
from bimo.output.works.delivery import Delivery
from bimo.output.works.design import Design
from bimo.output.works.formats import find_format
from bimo.output.works.papers import Paper, find_paper
from bimo.output.works.pieces import pieces_of
from bimo.output.works.signature import Signature
from bimo.output.works.spacing import SPACINGS
from bimo.output.works.wording import Wording, word
from bimo.style.finding import StyleLike
from bimo.style.prompted import prompted
from bimo.style.scribe import Scribe
from bimo.text.prompts import Prompt
from bimo.text.regions import region_of
from bimo.text.typed import tidy

MOST_CHARACTERS = 10_000
SEAL_EM = 160  # pixels


@dataclass(frozen=True)
class WriteResult:
    """The work's file, its size in millimetres, and what became of the text.

    `count` is the characters written, signature included, and `specimens` are those of them that
    are the hand's own. `dropped` is the punctuation left out, and `converted` each change made.
    `doubts` are the characters that still fail the check, worst first.
    """

    path: Path
    format: str
    width: float
    height: float
    pages: int
    count: int
    specimens: str
    dropped: str
    converted: list[tuple[str, str]]
    doubts: str


def write(
    text: str | None,
    style: StyleLike,
    output: PathLike,
    *,
    file: PathLike | None = None,
    encoding: str | None = None,
    engine: str | None = None,
    sampler: str = "",
    convert: str | None = None,
    keep: str = "",
    format: str | None = None,
    per_line: int | None = None,
    left_to_right: bool = False,
    banner: str = "",
    diamond: str = "",
    signature: str = "",
    seal: str = "",
    seal_font: PathLike | None = None,
    relief: bool = False,
    paper: str | None = None,
    ink: str | None = None,
    mount: bool = False,
    size: str | float | None = None,
    cell: float | None = None,
    dpi: float | None = None,
    pixels: int | None = None,
    tile: str | None = None,
    separate: bool = False,
    specimens: bool = True,
    add_specimens: PathLike | Sequence[PathLike] = (),
    mark: bool = False,
    region: str | None = None,
    forms: PathLike | None = None,
    seed: int = 0,
    weight: float = 1.0,
    check: bool = True,
) -> WriteResult:
    """Write `text`, or with None the text in `file`, as a PNG, SVG or PDF.

    With no `format`, one is chosen to suit the text. docs/works.md describes every option.
    """
    path = output_path(output, SUFFIXES)
    typed = [given_text(text, file, encoding, MOST_CHARACTERS)]
    texts, changed = converted(
        [*typed, *map(tidy, (signature, seal, banner, diamond))], convert, keep
    )
    chosen = find_format(format, texts[0])
    wording = word(chosen, *texts, per_line=per_line, mount=mount)
    stock = find_paper(paper or ("white" if tile else chosen.paper), ink)
    measure = None if size is None else parse_size(size, chosen.wide)
    delivery = Delivery(measure, cell, dpi, pixels, sheet_size(tile) if tile else None, separate)
    delivery.check(path.suffix.lower())

    hand = with_specimens(prompted(Prompt(), engine, style), add_specimens)
    region = region_of("".join(texts), region)
    scribe = Scribe(
        hand,
        region,
        forms=forms,
        seed=seed,
        weight=weight,
        specimens=specimens,
        check=check,
        sampler=sampler,
    )
    stamp = _seal(wording, seal_font, relief, scribe, stock)
    glyphs = scribe.draw(wording.written, vertical=chosen.name != "rows")
    if specimens:
        mention_twins(hand, glyphs)
    supply, signs = iter(glyphs), stock.seal if mark else None
    lines, names = (
        [pieces_of(list(islice(supply, len(t))), stock.ink, down, signs) for t, down in part]
        for part in (wording.lines, wording.signature)
    )
    sides = measure.sides if measure and not mount else None
    design = Design(
        stock,
        SPACINGS.get(scribe.script, SPACINGS["regular"]),
        np.random.default_rng(abs(seed)),
        Signature(names, stamp),
        wording.verse,
        wording.lines[0][1],
        sides[1] / sides[0] if sides else None,
        per_line,
        left_to_right,
        mount,
    )
    whole, pages = delivery.pages(chosen.lay_out(lines, design), bool(stock.colour), mark)
    resolution = delivery.resolution(whole) if path.suffix.lower() == ".png" else 0
    save_pages(pages, path, " ".join(texts[0].split())[:60], resolution)
    return WriteResult(
        path,
        chosen.name,
        whole.width,
        whole.height,
        len(pages),
        sum(bool(glyph.outline) for glyph in glyphs),
        "".join(glyph.char for glyph in glyphs if glyph.specimen),
        wording.dropped,
        changed,
        doubted(glyphs),
    )


def _seal(
    wording: Wording, font: PathLike | None, relief: bool, scribe: Scribe, paper: Paper
) -> Shape | None:
    if not wording.seal:
        if font or relief:
            raise BimoError("Give the seal's text with --seal.")
        return None
    from bimo.output.works.seal import cut_seal

    inks: list[Ink]
    if font:
        face = Face.open(font)
        if missing := [char for char in dict.fromkeys(wording.seal) if char not in face]:
            raise BimoError(f"The seal font {face.name} lacks {name_chars(missing)}.")
        inks = [face.form(char, SEAL_EM) for char in wording.seal]
    else:
        outlines = [g.outline.placed(SEAL_EM, (20, 20)) for g in scribe.draw(wording.seal)]
        inks = [rasterise(outline, 2 * SEAL_EM, 2 * SEAL_EM) for outline in outlines]
    return Shape(cut_seal(inks, relief, abs(scribe.seed)), paper.seal, grain=6, label=wording.seal)
