import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options

MOST_LISTED = 30


def check(
    glyphs: Annotated[Path, Argument(help="A font, a UFO, or a folder of images like 永.png.")],
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            help="An .html or .png for pictures of the faults. Without --json, NAME-check.html.",
        ),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    region: Annotated[
        str | None, Option(help="Accept only mainland or taiwan forms. By default, either.")
    ] = None,
    forms: options.Forms = None,
    font_number: Annotated[int | None, Option(min=0, help="Which font of a collection.")] = None,
    encoding: options.Encoding = None,
) -> None:
    """Find wrong characters, missing or extra strokes, blots and specks, worst first."""
    if not (output or as_json):
        output = Path(f"{glyphs.resolve().stem}-check.html")
    result = bimo.check(
        glyphs, output, region=region, forms=forms, font_number=font_number, encoding=encoding
    )
    if as_json:
        keys = ("char", "reason", "kind", "score", "box", "source")
        suspects = [{key: getattr(suspect, key) for key in keys} for suspect in result.suspects]
        found = {"checked": result.checked, "unchecked": result.unchecked, "suspects": suspects}
        print(json.dumps(found, indent=2))
        return
    for suspect in result.suspects[:MOST_LISTED]:
        print(f"{suspect.char}  {suspect.source}: {suspect.reason}")
    if (more := len(result.suspects) - MOST_LISTED) > 0:
        print(f"and {more:,} more")
    print(
        f"Wrote {result.report}. Checked: {result.checked:,}. In doubt: {len(result.suspects):,}."
    )


def doubts(chars: str, checked: bool) -> str:
    """The end of the summary of a command that draws."""
    return f" Doubts remaining: {len(chars):,}." if checked else ""
