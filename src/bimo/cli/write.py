from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import bimo
from bimo.cli import options
from bimo.cli.check import doubts

FORMATS = "hall, scroll, banner, couplet, spring, square, fan, columns or rows"


def _under(panel: str, text: str, *names: str) -> Any:
    return Option(*names, help=text, rich_help_panel=panel)


def write(
    style: options.Style,
    output: Annotated[Path, Option("--output", "-o", help="A .png, .svg or .pdf file.")],
    text: Annotated[str | None, Argument(help="What to write.")] = None,
    file: options.TextFile = None,
    encoding: options.Encoding = None,
    engine: options.Engine = None,
    sampler: options.Sampler = "",
    convert: options.Convert = None,
    keep: options.Keep = "",
    format: Annotated[
        str | None, _under("Layout", f"{FORMATS}. By default, one that suits the text.")
    ] = None,
    per_line: Annotated[int | None, _under("Layout", "Characters in a column or row.")] = None,
    left_to_right: Annotated[
        bool, _under("Layout", "Run columns and banners from the left.", "--left-to-right")
    ] = False,
    banner: Annotated[str, _under("Layout", "The banner of a Spring Festival set.")] = "",
    diamond: Annotated[str, _under("Layout", "Its diamond's character, if not 福.")] = "",
    signature: Annotated[str, _under("Finish", "A smaller line after the text (落款).")] = "",
    seal: Annotated[str, _under("Finish", "The text of a red seal.")] = "",
    seal_font: Annotated[Path | None, _under("Finish", "A font to cut the seal from.")] = None,
    relief: Annotated[
        bool, _under("Finish", "Cut the seal with red characters (朱文).", "--relief")
    ] = False,
    paper: Annotated[
        str | None, _under("Finish", "rice, white, red, rubbing or transparent.")
    ] = None,
    ink: Annotated[str | None, _under("Finish", "black, gold, red, white or #rrggbb.")] = None,
    mount: Annotated[bool, _under("Finish", "Show the work mounted on silk.", "--mount")] = False,
    size: Annotated[
        str | None, _under("Size", "Millimetres, as 340x1360 or the long side; or A4, A3, Letter.")
    ] = None,
    cell: Annotated[float | None, _under("Size", "Or a character's size, in millimetres.")] = None,
    dpi: Annotated[float | None, _under("Size", "A PNG's dots per inch.")] = None,
    pixels: Annotated[int | None, _under("Size", "Or a PNG's long side, in pixels.")] = None,
    tile: Annotated[
        str | None, _under("Size", "Spread a PDF over sheets of A4, A3 or Letter.")
    ] = None,
    separate: Annotated[
        bool, _under("Size", "Give each sheet of a couplet or set a PDF page.", "--separate")
    ] = False,
    specimens: options.Specimens = True,
    check: options.Check = True,
    add_specimens: options.AddSpecimens = None,
    mark: Annotated[
        bool, Option("--mark", help="Mark which characters are specimens, and which generated.")
    ] = False,
    region: options.Region = None,
    forms: options.Forms = None,
    seed: options.Seed = 0,
    weight: options.Weight = 1.0,
) -> None:
    """Write a text as a finished work: a scroll, a couplet, a fan."""
    given: dict[str, Any] = {**locals(), "add_specimens": add_specimens or ()}
    result = bimo.write(**given)
    pages = f" on {result.pages} pages" if result.pages > 1 else ""
    own = f", {len(result.specimens):,} of them specimens" if result.specimens else ""
    made = f"{result.format}, {result.width:.0f} x {result.height:.0f} mm{pages}"
    counts = f"Characters: {result.count:,}{own}.{doubts(result.doubts, check)}"
    print(f"Wrote {result.path}: {made}. {counts}")
    if result.dropped:
        print("Punctuation is left out, by custom; --format columns or rows keeps it.")
