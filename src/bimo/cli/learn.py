from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options
from bimo.cli.font import summary


def learn(
    samples: Annotated[
        list[Path], Argument(help="Images, folders, zip files, pages, fonts or styles, in any mix.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The style file to write.")],
    text: Annotated[Path | None, Option(help="A text file of what the pages say.")] = None,
    encoding: options.Encoding = None,
    engine: Annotated[
        str | None, Option(help="brush (the default), zigan or calliffusion.")
    ] = None,
    preset: Annotated[
        str | None, Option(help="ZiGAN's: small, paper, an ablation or a baseline.")
    ] = None,
    master: Annotated[
        str | None, Option("--master", "--style", help="For Calliffusion: whose hand it is.")
    ] = None,
    script: Annotated[
        str | None,
        Option(help="regular, semi-cursive, cursive, clerical or seal. Else worked out."),
    ] = None,
    region: options.Region = None,
    forms: options.Forms = None,
    font_number: Annotated[
        int | None, Option(min=0, help="Which font of a .ttc file, from 0.")
    ] = None,
    font: Annotated[Path | None, Option(help="A font to write too, as bimo font would.")] = None,
    seed: options.Seed = 0,
    force: Annotated[bool, Option("--force", help="Replace an existing style file.")] = False,
) -> None:
    """Learn a hand from samples of it."""
    result = bimo.learn(
        samples,
        output,
        text=text,
        encoding=encoding,
        engine=engine,
        preset=preset,
        script=script,
        master=master,
        region=region,
        forms=forms,
        font_number=font_number,
        font=font,
        seed=seed,
        force=force,
    )
    doubtful = sum(sample.doubtful for sample in result.style.samples)
    aside = f" Set aside among them: {doubtful}." if doubtful else ""
    print(f"Wrote {result.path}. Samples: {len(result.style.samples)}.{aside}")
    if script is None and result.style.engine == "brush":
        print(f"Its script is taken to be {result.style.script}. --script names another.")
    if result.font:
        print(summary(result.font))
    elif original := result.style.original:
        print(f"It holds {original.name}, whose gaps bimo font will fill.")
    if trial := result.trial:
        print(
            f"Characters held out: {len(trial.chars)}. Drawn unseen, they overlap the real ones by "
            f"{trial.drawn.iou:.2f} (IoU) with {trial.drawn.ink:.2f} times the ink; the printed "
            f"forms overlap by {trial.printed.iou:.2f}."
        )
    elif result.style.engine == "brush":
        print("None was held out to measure the result: that takes five different characters.")
    if result.helpful:
        print(f"Samples of these characters would help most: {result.helpful}")
