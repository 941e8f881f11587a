"""bimo font."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bimo.api.common import credit, doubted, drawable, listed, sets_and_region, wanted_chars
from bimo.files import PathLike, output_path
from bimo.glyph.marks import VERTICAL
from bimo.glyph.outline import Glyph
from bimo.output.font import SUFFIXES, check_size, save_font
from bimo.output.naming import family_name
from bimo.style.finding import StyleLike, find_style
from bimo.style.scribe import Scribe
from bimo.text import charsets


@dataclass(frozen=True)
class FontResult:
    """The font's file, its `count` of characters, and those asked for but `missing`.

    `kept` counts those that come unchanged from a font that was there before. `doubts` are the
    generated characters that still fail the check, worst first.
    """

    path: Path
    name: str
    count: int
    specimens: int
    missing: str
    doubts: str
    kept: int = 0

    @property
    def added(self) -> int:
        return self.count - self.kept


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
    check: bool = True,
) -> FontResult:
    """Write a TTF, OTF or WOFF2 font, or a UFO for a font editor.

    `charset`, `chars` and `file` add up; with none of them, the font covers GB2312. A font for a
    character set also holds every one of the style's own glyphs. Every font holds punctuation,
    digits and Latin letters.

    If the style was learned from a font, that font is kept and only what it lacks is drawn, unless
    `specimens` is off. So are the glyphs of a UFO at the output, save those that bimo drew.
    """
    path = font_path(output)
    family = family_name(path.stem if name is None else name)
    typed = wanted_chars(chars, file, encoding)
    sets, region = sets_and_region(listed(charset), typed, region)
    check_size(len(wanted := set(typed).union(*sets)))

    style = find_style(style)
    wanted.update(s.char for s in style.samples if sets and not s.doubtful)
    wanted.update(style.decisions if sets else ())
    original = style.original if specimens else None
    hand = replace(style, original=None) if original else style  # its glyphs are kept, not drawn
    scribes = partial(Scribe, hand, region, forms=forms, check=check)
    scribe = scribes(seed=seed, weight=weight, specimens=specimens)
    if not original and path.suffix.lower() != ".ufo":
        glyphs, vertical, missing = _draw(scribe, wanted, ())
        save_font(glyphs, vertical, family, _credit(scribe, glyphs), path)
        own = sum(g.specimen for g in glyphs)
        return FontResult(path, family, len(glyphs), own, missing, doubted(glyphs))

    from bimo.api.gaps import Base  # which other fonts need not wait for

    base = Base(style, original, path)
    wanted.update(() if charset or chars or file else base.gaps())
    fit, matched = base.match(lambda trial: scribes(weight=trial, specimens=False, check=False))
    scribe = scribes(seed=seed, weight=min(max(matched * weight, 0.5), 1.5), specimens=specimens)
    glyphs, vertical, missing = _draw(scribe, wanted, base)
    glyphs, vertical = [*map(fit, glyphs)], [*map(fit, vertical)]
    notices = credit(scribe, glyphs) if original else _credit(scribe, glyphs)
    kept = len(base.chars() - set(base.gaps()) - {glyph.char for glyph in glyphs})
    family = base.save(glyphs, vertical, family, notices, rename=name is not None)
    own = sum(g.specimen for g in glyphs)
    return FontResult(path, family, kept + len(glyphs), own, missing, doubted(glyphs), kept)


def font_path(output: PathLike) -> Path:
    """The output, if a font can be written there. A UFO is a folder."""
    if Path(output).suffix.lower() == ".ufo":
        return output_path(Path(output) / "metainfo.plist").parent
    return output_path(output, [*SUFFIXES, ".ufo"])


def _draw(
    scribe: Scribe, wanted: set[str], had: Container[str]
) -> tuple[list[Glyph], list[Glyph], str]:
    """The glyphs that are not `had` already, their forms for columns, and what cannot be drawn."""
    lacking = sorted(char for char in wanted if char not in had)
    present, missing = drawable(scribe, lacking) if lacking else ([], "")
    glyphs = scribe.draw(sorted({*present, *(c for c in charsets.ESSENTIALS if c not in had)}))
    vertical = scribe.draw([g.char for g in glyphs if g.char in VERTICAL], vertical=True)
    return glyphs, vertical, missing


def _credit(scribe: Scribe, glyphs: Sequence[Glyph]) -> list[str]:
    """A font that is drawn afresh carries the notice of any that its style was learned from."""
    notices = credit(scribe, glyphs)
    if original := scribe.style.original:
        from bimo.output.gaps.typeface import open_typeface

        notices.append(f"Learned from {original.name}. {open_typeface(original).notice}".strip())
    return notices
