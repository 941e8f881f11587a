from pathlib import Path
from typing import Annotated

from typer import Option

import bimo
from bimo.cli import options


def attention(
    style: Annotated[Path, Option("--style", "-s", help="A style learned with --engine zigan.")],
    output: Annotated[Path, Option("--output", "-o", help="A .png file.")],
    chars: options.Chars = "永和春風國人書道",
) -> None:
    """Show where ZiGAN's discriminators look."""
    print(f"Wrote {bimo.attention(style, output, chars=chars)}.")
