import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import bimo
from bimo.cli import options

if TYPE_CHECKING:
    from bimo.api.review import ReviewResult

Pairs = list[str] | None


def review(
    style: options.Style,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Work on a new copy, as a built-in style needs.")
    ] = None,
    charset: Annotated[
        list[str] | None, Option(help="Look at gb2312 (the default), gbk, big5 or standard.")
    ] = None,
    chars: Annotated[str, Option(help="Characters to look at.")] = "",
    file: Annotated[list[Path] | None, Option(help="A text file of characters to look at.")] = None,
    encoding: options.Encoding = None,
    sheet: Annotated[
        Path | None, Option(help="A .png, .svg or .pdf of the worst, with numbered redraws.")
    ] = None,
    accept: Annotated[list[str] | None, Option(help="Characters to keep as they are.")] = None,
    pick: Annotated[Pairs, Option(help="Take a redraw from the sheet: 永=2.")] = None,
    replace: Annotated[Pairs, Option(help="Use the writing in an image: 永=photo.jpg.")] = None,
    weight: Annotated[Pairs, Option(help="Scale the strokes, from 0.5 to 1.5: 永=1.1.")] = None,
    size: Annotated[Pairs, Option(help="Scale the glyph, from 0.7 to 1.3: 永=0.9.")] = None,
    undo: Annotated[list[str] | None, Option(help="Characters whose decisions to drop.")] = None,
    region: options.Region = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """List a style's doubtful glyphs, worst first, and accept, redraw, adjust or replace any."""
    result = bimo.review(
        style,
        output,
        charset=charset or (),
        chars=chars,
        file=file or (),
        encoding=encoding,
        sheet=sheet,
        accept="".join(accept or ()),
        pick=_pairs(pick, int, "--pick 永=2"),
        replace=_pairs(replace, lambda name: Path(name).expanduser(), "--replace 永=photo.jpg"),
        weight=_pairs(weight, float, "--weight 永=1.1"),
        size=_pairs(size, float, "--size 永=0.9"),
        undo="".join(undo or ()),
        region=region,
    )
    print(_as_json(result) if as_json else _as_text(result, copied=output is not None))


def _pairs[T](given: Pairs, read: Callable[[str], T], example: str) -> dict[str, T]:
    """A Chinese keyboard types the sign at full width."""
    found = {}
    for pair in given or ():
        try:
            if pair[1:2] not in ("=", "＝") or not pair[2:] or pair[0] in found:
                raise ValueError(pair)
            found[pair[0]] = read(pair[2:])
        except ValueError:
            raise bimo.BimoError(
                f"Expected one character, once, as in {example}, not {pair!r}."
            ) from None
    return found


def _as_text(result: ReviewResult, copied: bool) -> str:
    lines = [f"{g.char}  U+{ord(g.char):04X}  {g.doubt.reason}" for g in result.glyphs if g.doubt]
    lines.append(f"Looked at: {len(result.glyphs):,}. In doubt: {len(result.doubts):,}.")
    if result.changed or copied:
        lines.append(f"Saved {result.path}.")
    if result.decisions:
        lines.append(f"Decided so far: {''.join(result.decisions)}")
    if result.sheet:
        example = f"--pick {result.glyphs[0].char}=1 --region {result.region}"
        lines.append(f"Wrote {result.sheet}. Take a redraw from it like this: {example}")
    return "\n".join(lines)


def _as_json(result: ReviewResult) -> str:
    doubts = [{"char": g.char} | vars(g.doubt) for g in result.glyphs if g.doubt]
    decisions = [
        {"char": char, "kind": d.kind, "weight": d.weight, "size": d.size}
        for char, d in result.decisions.items()
    ]
    found = {"style": str(result.path), "count": len(result.glyphs)}
    return json.dumps(found | {"doubts": doubts, "decisions": decisions}, indent=2, default=float)
