"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

STYLE = Option("--style", "-s", help="A built-in style, in pinyin or Chinese, or a style file.")
Style = Annotated[str, STYLE]
Engine = Annotated[
    str | None, Option(help="brush (the default), or calliffusion to use its styles.")
]
Sampler = Annotated[str, Option(help="Calliffusion's: fast (the default), or the paper's ddpm.")]
Chars = Annotated[str, Option(help="Characters to draw.")]
Files = Annotated[list[Path] | None, Option("--file", help="A text file of characters to draw.")]
Encoding = Annotated[str | None, Option(help="A text file's encoding, if it cannot be told.")]
Region = Annotated[
    str | None, Option(help="Whose forms to use: mainland or taiwan. By default, as the text is.")
]
Forms = Annotated[Path | None, Option(help="A font to take printed forms from first.")]
Seed = Annotated[int, Option(min=0, help="Another number gives another result.")]
Weight = Annotated[float, Option(help="Scale the width of strokes, from 0.5 to 1.5.")]
Specimens = Annotated[bool, Option(help="Use the hand's own glyph where the style holds one.")]
Check = Annotated[bool, Option(help="Check generated glyphs, and redraw those that fail.")]
TextFile = Annotated[Path | None, Option("--file", help="A text file, instead of TEXT.")]
Convert = Annotated[
    str | None, Option(help="Convert the text, by phrase, to traditional or simplified.")
]
Keep = Annotated[str, Option(help="Characters that --convert leaves as typed.")]
AddSpecimens = Annotated[
    list[Path] | None, Option(help="A folder of real glyphs, named like 永.png, to use first.")
]
Metrics = Annotated[
    str | None, Option(help="Some of iou,ssim,l1,top1,fid. By default, all; fid is the slow one.")
]
Recogniser = Annotated[
    Path | None, Option(help="A file from `bimo recogniser`. By default, the cache folder's.")
]
