from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options


def learn(
    samples: Annotated[list[Path], Argument(help="Folders of images named by character.")],
    output: Annotated[Path, Option("--output", "-o", help="The style file to write.")],
    engine: Annotated[str, Option(help="The method to learn with.")] = "brush",
    script: Annotated[str, Option(help="regular, semi-cursive or clerical.")] = "regular",
    region: options.Region = None,
    forms: options.Forms = None,
    seed: options.Seed = 0,
    force: Annotated[bool, Option("--force", help="Replace an existing style file.")] = False,
) -> None:
    """Learn a hand from samples of it."""
    result = bimo.learn(
        samples,
        output,
        engine=engine,
        script=script,
        region=region,
        forms=forms,
        seed=seed,
        force=force,
    )
    print(f"Wrote {result.path}. Samples: {len(result.style.samples)}.")
    if trial := result.trial:
        print(
            f"Characters held out: {len(trial.chars)}. Drawn unseen, they overlap the real ones by "
            f"{trial.drawn.iou:.2f} (IoU) with {trial.drawn.ink:.2f} times the ink; the printed "
            f"forms overlap by {trial.printed.iou:.2f}."
        )
    else:
        print("None was held out to measure the result: that takes five different characters.")
