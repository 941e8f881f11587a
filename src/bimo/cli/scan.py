from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options


def scan(
    pages: Annotated[
        list[Path], Argument(help="Photos or PDF scans of pages, or folders or zip files of them.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The folder for the glyphs.")],
    text: Annotated[
        Path | None, Option(help="A text file of what the pages say. A template needs none.")
    ] = None,
    encoding: options.Encoding = None,
    region: options.Region = None,
    forms: options.Forms = None,
) -> None:
    """Cut pages into labelled glyphs, and draw the cuts over each page."""
    result = bimo.scan(pages, output, text=text, encoding=encoding, region=region, forms=forms)
    print(f"Wrote {output}. Glyphs: {len(result.glyphs):,}. Set aside: {len(result.set_aside):,}.")
    print(f"Check the cuts and labels in {result.pictures[0].parent}.")
