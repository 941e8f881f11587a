"""bimo glyphs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import is_normalized

from PIL import Image

from bimo.api.common import doubted, drawable, wanted_chars
from bimo.errors import BimoError
from bimo.files import PathLike, output_path, replacing
from bimo.glyph.raster import rasterise
from bimo.progress import track
from bimo.style.finding import StyleLike
from bimo.style.prompted import prompted
from bimo.style.scribe import Scribe
from bimo.text.charsets import is_han
from bimo.text.prompts import EXAMPLE, Prompt, parse_prompt
from bimo.text.regions import region_of

SIZES = range(16, 4097)


@dataclass(frozen=True)
class GlyphsResult:
    """Each character's image, those asked for but `missing`, and the check's `doubts`."""

    paths: dict[str, Path]
    missing: str
    doubts: str


def glyphs(
    style: StyleLike | None,
    output: PathLike,
    *,
    prompt: str | None = None,
    engine: str | None = None,
    sampler: str = "",
    chars: str = "",
    file: PathLike | Sequence[PathLike] = (),
    encoding: str | None = None,
    size: int = 256,
    region: str | None = None,
    forms: PathLike | None = None,
    seed: int = 0,
    weight: float = 1.0,
    specimens: bool = True,
    check: bool = True,
) -> GlyphsResult:
    """Write each character as a PNG of `size` pixels square, black on white, in a folder.

    A `prompt` such as "永字 隶书 伊秉绶" names the characters, and can name a script and a master
    in place of a `style`. What it asks for is always generated.
    """
    if size not in SIZES:
        raise BimoError(f"The size must be from {SIZES[0]} to {SIZES[-1]} pixels, not {size}.")
    asked = Prompt() if prompt is None else parse_prompt(prompt)
    if not (wanted := wanted_chars(asked.chars + chars, file, encoding)):
        raise BimoError("Say which characters to draw, with a prompt, --chars or --file.")
    if style is None and prompt is None and engine is None:
        raise BimoError(f"Name a --style, or give a prompt such as {EXAMPLE}.")
    folder = output_path(Path(output) / _file_name(wanted[0])).parent
    region = region_of(wanted, region)
    scribe = Scribe(
        prompted(asked, engine, style),
        region,
        forms=forms,
        seed=seed,
        weight=weight,
        specimens=specimens and prompt is None,
        check=check,
        sampler=sampler,
    )
    marks = [c for c in wanted if c in asked.chars and not (is_han(c) or scribe.drawn_as(c))]
    if marks and not scribe.writer.follows_forms:  # a printed letter would pass for its work
        raise scribe.writer.refusal(marks)
    present, missing = drawable(scribe, wanted)
    paths = {char: folder / _file_name(char) for char in present}
    drawn = scribe.draw(present)
    for glyph in track(drawn, "saving", len(present)):
        outline = glyph.outline.placed(size, ((1 - glyph.advance) * size / 2, 0))
        with replacing(paths[glyph.char]) as draft:
            Image.fromarray(255 - rasterise(outline, size, size)).save(draft, compress_level=2)
    return GlyphsResult(paths, missing, doubted(drawn))


def _file_name(char: str) -> str:
    """By code point where a file system could refuse the character, or take it for another."""
    safe = (is_han(char) and is_normalized("NFD", char)) or char in "0123456789，。、"
    return f"{char}.png" if safe else f"U+{ord(char):04X}.png"
