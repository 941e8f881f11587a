"""The formats of a work, and which one suits a text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bimo.errors import unknown
from bimo.output.works import couplets, fan, sheets
from bimo.output.works.design import Design, Work
from bimo.output.works.pieces import Line
from bimo.text.verse import bare, is_punctuation, is_verse, is_western

LONGEST_MOTTO = 16  # characters


@dataclass(frozen=True)
class Format:
    """A `plain` format keeps punctuation. A `wide` one turns a sheet of A4 on its side."""

    name: str
    chinese: tuple[str, ...]
    lay_out: Callable[[Sequence[Line], Design], Work]
    plain: bool = False
    wide: bool = False
    paper: str = "rice"


FORMATS = {
    format.name: format
    for format in (
        Format("hall", ("中堂",), sheets.hall),
        Format("scroll", ("条幅", "條幅"), sheets.scroll),
        Format("banner", ("横批", "橫批", "横幅", "橫幅"), sheets.banner, wide=True),
        Format("couplet", ("对联", "對聯"), couplets.couplet),
        Format("spring", ("春联", "春聯"), couplets.spring, paper="red"),
        Format("square", ("斗方",), sheets.square),
        Format("fan", ("扇面",), fan.fan, wide=True),
        Format("columns", ("竖排", "直排"), sheets.plain_columns, plain=True),
        Format("rows", ("横排", "橫排"), sheets.plain_rows, plain=True),
    )
}


def find_format(name: str | None, text: str) -> Format:
    """The format named in English or Chinese, or else the one that suits `text`."""
    name = _suited(text) if name is None else name
    for format in FORMATS.values():
        if name.lower() in (format.name, *format.chinese):
            return format
    raise unknown("format", name, FORMATS)


def _suited(text: str) -> str:
    """Verse and mottoes are hung. Prose, and anything with Latin in it, keeps its punctuation."""
    words = bare(text)
    if (western := sum(map(is_western, words))) or not words:
        return "rows" if western > len(words) / 2 else "columns"
    verse = any(is_verse(text.split("\n", title)[-1]) for title in range(3))  # with its author
    if verse or len(words) <= LONGEST_MOTTO or not any(map(is_punctuation, text)):
        return "square" if len(words) == 1 else "hall"
    return "columns"
