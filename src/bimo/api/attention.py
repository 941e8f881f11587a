"""bimo attention."""

from pathlib import Path

from bimo.api.common import wanted_chars
from bimo.engines import load_engine
from bimo.errors import BimoError
from bimo.files import PathLike, output_path, replacing
from bimo.glyph.forms import Forms, lacking
from bimo.style.finding import StyleLike, find_style

MOST_CHARACTERS = 64


def attention(style: StyleLike, output: PathLike, *, chars: str = "永和春風國人書道") -> Path:
    """Draw where a ZiGAN style's discriminators look, over the glyphs that it makes, as a PNG."""
    from bimo.engines.zigan.attention import attention_sheet
    from bimo.engines.zigan.drawing import ZiganWriter

    path, wanted = output_path(output, [".png"]), wanted_chars(chars, (), None)
    if not 0 < len(wanted) <= MOST_CHARACTERS:
        raise BimoError(f"Give from 1 to {MOST_CHARACTERS} characters, not {len(wanted)}.")
    if (hand := find_style(style)).engine != "zigan":
        raise BimoError("Only a style that was learned with --engine zigan has attention maps.")
    forms = load_engine(hand.engine).forms(Forms(hand.region, hand.forms))
    if missing := [char for char in wanted if char not in forms]:
        raise lacking(missing)
    real = {sample.char: sample.ink for sample in reversed(hand.samples) if not sample.doubtful}
    with replacing(path) as draft:
        attention_sheet(ZiganWriter(hand.weights), wanted, forms, real).save(draft)
    return path
