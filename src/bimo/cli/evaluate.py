import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options


def evaluate(
    glyphs: Annotated[
        Path | None, Argument(help="A font, or a folder of images like 永.png.")
    ] = None,
    truth: Annotated[Path | None, Option(help="A folder of real glyphs to score against.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    sheet: Annotated[Path | None, Option(help="A .png to draw a comparison in.")] = None,
    metrics: options.Metrics = None,
    recogniser: options.Recogniser = None,
    engine: Annotated[
        str | None, Option(help="Instead, run Calliffusion's objective test on this engine.")
    ] = None,
    chars: Annotated[str, Option(help="With --engine: test only these characters.")] = "",
    script: Annotated[
        list[str] | None, Option(help="With --engine: test only this script. May be repeated.")
    ] = None,
    seed: options.Seed = 0,
) -> None:
    """Score any method's glyphs against real ones: IoU, SSIM, L1, top-1 and FID."""
    result = bimo.evaluate(
        glyphs,
        truth,
        metrics=metrics,
        sheet=sheet,
        recogniser=recogniser,
        engine=engine,
        chars=chars,
        scripts=script or (),
        seed=seed,
    )
    print(json.dumps(asdict(result), indent=2) if as_json else result.summary())
