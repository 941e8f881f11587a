from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import bimo
from bimo.cli import options
from bimo.cli.check import doubts

if TYPE_CHECKING:
    from bimo.api.font import FontResult


def font(
    style: options.Style,
    output: Annotated[Path, Option("--output", "-o", help="A .ttf, .otf, .woff2 or .ufo.")],
    charset: Annotated[
        list[str] | None,
        Option(help="gb2312, gbk, big5 or standard. Adds up with --chars and --file."),
    ] = None,
    chars: options.Chars = "",
    file: options.Files = None,
    encoding: options.Encoding = None,
    name: Annotated[str | None, Option(help="The font's name. By default, the file's.")] = None,
    region: options.Region = None,
    forms: options.Forms = None,
    seed: options.Seed = 0,
    weight: options.Weight = 1.0,
    specimens: options.Specimens = True,
    check: options.Check = True,
) -> None:
    """Make a font in a style: of GB2312, unless other characters are asked for.

    A style that was learned from a font keeps that font, and adds what it lacks.
    """
    result = bimo.font(
        style,
        output,
        charset=charset or (),
        chars=chars,
        file=file or (),
        encoding=encoding,
        name=name,
        region=region,
        forms=forms,
        seed=seed,
        weight=weight,
        specimens=specimens,
        check=check,
    )
    print(summary(result) + doubts(result.doubts, check))


def summary(result: FontResult) -> str:
    own = f", {result.specimens:,} of them the hand's own" if result.specimens else ""
    if result.kept:
        own = f", {result.kept:,} kept and {result.added:,} added"
    return f"Wrote {result.path}: {result.name}, {result.count:,} characters{own}."
