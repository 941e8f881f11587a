"""bimo practice."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bimo.api.common import doubted
from bimo.api.wording import converted, given_text, mention_twins, with_specimens
from bimo.errors import BimoError
from bimo.files import PathLike, output_path
from bimo.output.page.saving import save_pages
from bimo.output.page.sizes import sheet_size
from bimo.output.practice.drawing import Models, draw_pages
from bimo.output.practice.grids import find_grid
from bimo.output.practice.plan import Plan
from bimo.style.catalogue import built_in
from bimo.style.file import Style
from bimo.style.finding import StyleLike
from bimo.style.scribe import Scribe
from bimo.text.regions import region_of
from bimo.text.typed import tidy
from bimo.text.verse import is_punctuation

MOST_CHARACTERS, MOST_STYLES = 20_000, 24


@dataclass(frozen=True)
class PracticeResult:
    """The PDF, the `chars` that it has models for, in order, and their `pinyin` if asked for.

    `specimens` are the characters whose model, in any style, is the hand's own. `dropped` is the
    punctuation left out, and `converted` each change made.
    `doubts` are the characters that still fail the check, worst first.
    """

    path: Path
    pages: int
    chars: str
    pinyin: list[str]
    specimens: str
    dropped: str
    converted: list[tuple[str, str]]
    doubts: str


def practice(
    text: str | None,
    style: StyleLike | Sequence[StyleLike],
    output: PathLike,
    *,
    file: PathLike | None = None,
    encoding: str | None = None,
    convert: str | None = None,
    keep: str = "",
    page: str = "A4",
    landscape: bool = False,
    grid: str = "mi",
    cell: float = 30,
    copies: int | None = None,
    blanks: int | None = None,
    trace: str = "pale",
    large: bool = False,
    title: str | None = None,
    pinyin: bool = False,
    reading: Mapping[str, str] | None = None,
    specimens: bool = True,
    add_specimens: PathLike | Sequence[PathLike] = (),
    region: str | None = None,
    forms: PathLike | None = None,
    seed: int = 0,
    weight: float = 1.0,
    check: bool = True,
) -> PracticeResult:
    """Write practice sheets for `text`, or with None the text in `file`, as a PDF.

    Several styles stand side by side. `reading` corrects pinyin, as in {"长大": "zhǎng dà"}.
    docs/practice.md describes every option.
    """
    path = output_path(output, [".pdf"])
    styles = [style] if isinstance(style, Style | str | os.PathLike) else list(style)
    if not 1 <= len(styles) <= MOST_STYLES:
        raise BimoError(f"Give from 1 to {MOST_STYLES} styles, not {len(styles)}.")
    if add_specimens and len(styles) > 1:
        raise BimoError("A folder of specimens belongs to one hand, so give one --style with it.")
    pinyin = pinyin or bool(reading)
    sheet = sheet_size(page, landscape)
    plan = Plan(sheet, find_grid(grid), cell, len(styles), copies, blanks, trace, pinyin, large)
    (text,), changed = converted([given_text(text, file, encoding, MOST_CHARACTERS)], convert, keep)
    places = [n for n, char in enumerate(text) if not (char.isspace() or is_punctuation(char))]
    if not (chars := "".join(text[n] for n in places)):
        raise BimoError("The text is all punctuation, and has no characters to practise.")
    cells = plan.pages(len(chars))
    syllables = []
    if pinyin:
        from bimo.text.pinyin import readings

        found = readings(text, reading or {})
        syllables = [found[n] for n in places]

    region, distinct, hands = region_of(chars, region), list(dict.fromkeys(chars)), []
    for hand in [with_specimens(each, add_specimens) for each in styles]:
        scribe = Scribe(
            hand, region, forms=forms, seed=seed, weight=weight, specimens=specimens, check=check
        )
        drawn = dict(zip(distinct, scribe.draw(distinct), strict=True))
        hands.append(Models(_name(hand), [drawn[char] for char in chars]))
        if specimens:
            mention_twins(hand, drawn.values())
    title = "　".join(hand.name for hand in hands) if title is None else title
    title = " ".join(tidy(title[:200]).split("\n"))
    save_pages(draw_pages(plan, cells, hands, syllables, title), path, title)
    real = {glyph.char: None for hand in hands for glyph in hand.glyphs if glyph.specimen}
    dropped = "".join(dict.fromkeys(filter(is_punctuation, text)))
    doubts = doubted(glyph for hand in hands for glyph in hand.glyphs)
    return PracticeResult(
        path, len(cells), chars, syllables, "".join(real), dropped, changed, doubts
    )


def _name(style: Style) -> str:
    """A built-in style is after (仿) its master, not by him."""
    entry = built_in(style.name)
    return f"仿{entry.chinese}" if entry else style.name
