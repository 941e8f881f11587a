from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options
from bimo.cli.check import doubts


def glyphs(
    output: Annotated[Path, Option("--output", "-o", help="The folder for the images.")],
    prompt: Annotated[
        str | None, Argument(help='A character, script and master, such as "永字 隶书 伊秉绶".')
    ] = None,
    style: Annotated[str | None, options.STYLE] = None,
    engine: options.Engine = None,
    sampler: options.Sampler = "",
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
        prompt=prompt,
        engine=engine,
        sampler=sampler,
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
