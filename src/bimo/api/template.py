"""bimo template."""

from dataclasses import dataclass
from pathlib import Path

from bimo.errors import BimoError
from bimo.files import PathLike, output_path
from bimo.glyph.forms import Forms
from bimo.output.page.saving import save_pages
from bimo.output.template import template_pages
from bimo.text.regions import region_of
from bimo.text.template import COUNTS, SHEETS


@dataclass(frozen=True)
class TemplateResult:
    """The PDF, and the characters on each of its pages."""

    path: Path
    pages: list[str]


def template(
    output: PathLike, *, count: int = 100, latin: bool = False, region: str | None = None
) -> TemplateResult:
    """Write a PDF of boxes to fill in, whose photos `learn` and `scan` read with no text.

    It has `count` characters, traditional for the region "taiwan" and otherwise simplified. With
    `latin`, pages of digits, letters and punctuation follow.
    """
    path = output_path(output, [".pdf"])
    if count not in COUNTS:
        choices = f"{', '.join(map(str, COUNTS[:-1]))} or {COUNTS[-1]}"
        raise BimoError(f"A template has {choices} characters, not {count}.")
    region = region_of("", region)
    names = [f"{region} {count}", *["latin"] * latin]
    numbers = [n for name in names for n, sheet in enumerate(SHEETS) if sheet.name == name]
    save_pages(template_pages(numbers, Forms(region)), path, "bimo template")
    return TemplateResult(path, [SHEETS[n].chars for n in numbers])
