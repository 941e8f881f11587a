from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options


def train(
    engine: Annotated[str, Argument(help="The engine to train: brush.")],
    data: Annotated[Path, Argument(help="A corpus laid out as <script>/<hand>/永.png.")],
    output: Annotated[Path, Option("--output", "-o", help="The run's folder; resumed if there.")],
    preset: Annotated[str, Option(help="shipped, or tiny for a trial.")] = "shipped",
    seed: options.Seed = 0,
) -> None:
    """Train an engine's base model."""
    print(f"Wrote {bimo.train(engine, data, output, preset=preset, seed=seed)}.")
