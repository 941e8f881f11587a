from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import bimo
from bimo.cli import options
from bimo.cli.check import doubts
from bimo.errors import BimoError


def practice(
    style: Annotated[
        list[str],
        Option("--style", "-s", help="A built-in style or a style file. Repeat it to compare."),
    ],
    output: Annotated[Path, Option("--output", "-o", help="A .pdf file.")],
    text: Annotated[str | None, Argument(help="The characters to practise.")] = None,
    file: options.TextFile = None,
    encoding: options.Encoding = None,
    convert: options.Convert = None,
    keep: options.Keep = "",
    page: Annotated[str, Option(help="A4, A3 or Letter.")] = "A4",
    landscape: Annotated[bool, Option("--landscape", help="Turn the page on its side.")] = False,
    grid: Annotated[
        str,
        Option(help="mi (米字格), tian (田字格), jiugong (九宫格), huigong (回宫格) or square."),
    ] = "mi",
    cell: Annotated[float, Option(help="The side of a cell, in millimetres.")] = 30,
    copies: Annotated[int | None, Option(help="Copies to trace after each model.")] = None,
    blanks: Annotated[
        int | None, Option(help="Empty cells after those. By default, to the end of the row.")
    ] = None,
    trace: Annotated[str, Option(help="The copies: pale, or outline (双钩).")] = "pale",
    large: Annotated[bool, Option("--large", help="One large character a page.")] = False,
    title: Annotated[str | None, Option(help="The heading. By default, the style.")] = None,
    pinyin: Annotated[bool, Option("--pinyin", help="Print pinyin above each model.")] = False,
    reading: Annotated[
        list[str] | None, Option(help='Correct the pinyin, as in 还=huán or "长大=zhang3 da4".')
    ] = None,
    specimens: options.Specimens = True,
    check: options.Check = True,
    add_specimens: options.AddSpecimens = None,
    region: options.Region = None,
    forms: options.Forms = None,
    seed: options.Seed = 0,
    weight: options.Weight = 1.0,
) -> None:
    """Make practice sheets: a model, copies to trace, and empty cells."""
    given: dict[str, Any] = dict(locals())
    given |= {"add_specimens": add_specimens or (), "reading": _pairs(reading or [])}
    result = bimo.practice(**given)
    own = f", {len(result.specimens):,} with specimens" if result.specimens else ""
    counts = f"Characters: {len(result.chars):,}{own}.{doubts(result.doubts, check)}"
    print(f"Wrote {result.path}. Pages: {result.pages:,}. {counts}")
    if result.dropped:
        print("Punctuation gets no cells.")


def _pairs(readings: list[str]) -> dict[str, str]:
    pairs = [reading.replace("＝", "=").partition("=") for reading in readings]
    if not all(equals for _, equals, _ in pairs):
        raise BimoError("Give each --reading as characters=pinyin, such as 还=huán.")
    return {phrase.strip(): syllables for phrase, _, syllables in pairs}
