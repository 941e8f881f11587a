from pathlib import Path
from typing import Annotated

from typer import Option

import bimo
from bimo.cli import options
from bimo.cli.check import doubts


def glyphs(
    style: options.Style,
    output: Annotated[Path, Option("--output", "-o", help="The folder for the images.")],
    chars: options.Chars = "",
    file: options.Files = None,
    encoding: options.Encoding = None,
    size: Annotated[int, Option(help="The side of each image, in pixels.")] = 256,
    region: options.Region = None,
    forms: options.Forms = None,
    seed: options.Seed = 0,
    weight: options.Weight = 1.0,
    specimens: options.Specimens = True,
    check: options.Check = True,
) -> None:
    """Draw characters as one image each."""
    result = bimo.glyphs(
        style,
        output,
        chars=chars,
        file=file or (),
        encoding=encoding,
        size=size,
        region=region,
        forms=forms,
        seed=seed,
        weight=weight,
        specimens=specimens,
        check=check,
    )
    print(f"Wrote {output}. Images: {len(result.paths):,}.{doubts(result.doubts, check)}")
