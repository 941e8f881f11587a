from pathlib import Path
from typing import Annotated

from typer import Option

import bimo


def template(
    output: Annotated[Path, Option("--output", "-o", help="The PDF to write.")],
    count: Annotated[int, Option(help="How many characters: 30, 100 or 300.")] = 100,
    latin: Annotated[bool, Option("--latin", help="Add digits, letters and punctuation.")] = False,
    region: Annotated[
        str, Option(help="mainland for simplified characters, or taiwan for traditional.")
    ] = "mainland",
) -> None:
    """Make a template to print, fill in and photograph."""
    result = bimo.template(output, count=count, latin=latin, region=region)
    print(f"Wrote {result.path}. Pages: {len(result.pages)}.")
    print("Print it, fill it in, and give a photo of each page to bimo learn.")
