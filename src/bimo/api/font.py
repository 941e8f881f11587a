"""bimo font."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bimo.api.common import credit, drawable, listed, wanted_chars
from bimo.files import PathLike, output_path
from bimo.glyph.marks import VERTICAL
from bimo.output.font import SUFFIXES, check_size, save_font
from bimo.output.naming import family_name
from bimo.style.finding import StyleLike
from bimo.style.scribe import Scribe
from bimo.text import charsets
from bimo.text.regions import MAINLAND, TAIWAN, region_of


@dataclass(frozen=True)
class FontResult:
    """The font's file, its `count` of characters, and those asked for but `missing`."""

    path: Path
    name: str
    count: int
    specimens: int
    missing: str


def font(
    style: StyleLike,
    output: PathLike,
    *,
    charset: str | Sequence[str] = (),
    chars: str = "",
    file: PathLike | Sequence[PathLike] = (),
    encoding: str | None = None,
    name: str | None = None,
    region: str | None = None,
    forms: PathLike | None = None,
    seed: int = 0,
    weight: float = 1.0,
    specimens: bool = True,
) -> FontResult:
    """Write a TTF, OTF or WOFF2 font.

    `charset`, `chars` and `file` add up; with none of them, the font covers GB2312. A font for a
    character set also holds every one of the style's own glyphs. Every font holds punctuation,
    digits and Latin letters.
    """
    path = output_path(output, SUFFIXES)
    family = family_name(path.stem if name is None else name)
    typed = wanted_chars(chars, file, encoding)
    sets = [charsets.charset(n) for n in listed(charset) or ([] if chars or file else ["gb2312"])]
    if sets and region is None:
        region = TAIWAN if set(sets) == {charsets.charset("big5")} else MAINLAND
    check_size(len(set(typed).union(*sets)))

    region = region_of(typed, region)
    scribe = Scribe(style, region, forms=forms, seed=seed, weight=weight, specimens=specimens)
    own = [s.char for s in scribe.style.samples if sets and not s.doubtful]
    present, missing = drawable(scribe, sorted(set(typed).union(*sets, own)))
    glyphs = scribe.draw(sorted({*present, *charsets.ESSENTIALS}))
    vertical = scribe.draw([g.char for g in glyphs if g.char in VERTICAL], vertical=True)
    save_font(glyphs, vertical, family, credit(scribe, glyphs), path)
    return FontResult(path, family, len(glyphs), sum(g.specimen for g in glyphs), missing)
