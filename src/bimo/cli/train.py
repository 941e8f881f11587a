from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options


def train(
    engine: Annotated[str, Argument(help="brush, zigan or calliffusion.")],
    data: Annotated[
        Path, Argument(help="A corpus as <script>/<hand>/永.png; for zigan, one hand.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The run's folder; resumed if there.")],
    preset: Annotated[
        str | None, Option(help="By default as shipped; paper; tiny for a trial.")
    ] = None,
    seed: options.Seed = 0,
) -> None:
    """Train an engine's base model."""
    print(f"Wrote {bimo.train(engine, data, output, preset=preset, seed=seed)}.")
