from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options


def benchmark(
    data: Annotated[Path, Argument(help="Styles laid out as <style>/test and <style>/shots-N.")],
    output: Annotated[Path, Option("--output", "-o", help="A folder; resumed if there.")],
    row: Annotated[
        list[str] | None,
        Option(help="Only this row: source, source-thickened or ENGINE-SHOTS[-PRESET]. Repeats."),
    ] = None,
    style: Annotated[list[str] | None, Option(help="Only this style of DATA. Repeats.")] = None,
    metrics: options.Metrics = None,
    recogniser: options.Recogniser = None,
    run: Annotated[
        bool, Option("--run/--table-only", help="Run rows, or only tabulate those that are done.")
    ] = True,
    seed: options.Seed = 0,
) -> None:
    """Learn, draw and score every method on the same split, and write a table and a figure."""
    result = bimo.benchmark(
        data,
        output,
        rows=row or (),
        styles=style or (),
        metrics=metrics,
        recogniser=recogniser,
        run=run,
        seed=seed,
    )
    if result.rows:
        print(f"Wrote {result.table}, with its .json and .png. Rows: {len(result.rows)}.")
    if result.failed:
        raise bimo.BimoError(f"Failed, and left out: {', '.join(result.failed)}.")
