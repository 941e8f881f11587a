from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options


def recogniser(
    corpus: Annotated[Path, Argument(help="A corpus laid out as <script>/<hand>/永.png.")],
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A .safetensors file. By default, in the cache folder."),
    ] = None,
    benchmark: Annotated[
        Path | None, Option(help="Also train on each <style>/rest in this folder.")
    ] = None,
    extra: Annotated[
        Path | None, Option(help="A second corpus, whose commonest characters are held out.")
    ] = None,
    steps: Annotated[int, Option(min=1, help="Batches of 256 glyphs to train on.")] = 1500,
    seed: options.Seed = 0,
) -> None:
    """Train the character and script classifier that evaluate uses. Resumes if stopped."""
    result = bimo.recogniser(
        corpus, output, benchmark=benchmark, extra=extra, steps=steps, seed=seed
    )
    for script, held in result.held_out.items():
        found = held and (
            f"character {held.character:.3f}, script {held.script:.3f}, "
            f"on {held.glyphs:,} held-out glyphs"
        )
        print(f"{script}: {found or 'no glyph could be held out'}")
    print(f"Wrote {result.path}, which knows {result.chars:,} characters.")
