from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options


def write(
    style: options.Style,
    output: Annotated[Path, Option("--output", "-o", help="A .png, .svg or .pdf file.")],
    text: Annotated[str | None, Argument(help="What to write.")] = None,
    file: Annotated[Path | None, Option(help="A text file to write.")] = None,
    encoding: options.Encoding = None,
    region: options.Region = None,
    forms: options.Forms = None,
    seed: options.Seed = 0,
    weight: options.Weight = 1.0,
) -> None:
    """Write a text as a finished work."""
    result = bimo.write(
        text,
        style,
        output,
        file=file,
        encoding=encoding,
        region=region,
        forms=forms,
        seed=seed,
        weight=weight,
    )
    print(f"Wrote {result.path}. Characters: {result.count:,}.")
