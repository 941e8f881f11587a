"""Labels from a CSV file, as any spreadsheet saves one.

The columns are told by what they hold, so a header is optional, and a title or notes do no harm.
"""

import csv
import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from io import StringIO

from bimo.errors import BimoError
from bimo.samples.entries import Entry
from bimo.samples.images import SUFFIXES as IMAGES
from bimo.samples.names import char_of
from bimo.text.reading import LARGEST_FILE, decode

log = logging.getLogger(__name__)
SUFFIXES = (".csv", ".tsv")
DELIMITERS = ",;\t|， "
HEADINGS = {"char", "character", "label", "字", "汉字", "漢字", "字符", "文字", "标签", "標籤"}

Row = dict[int, str]  # the cells that are not empty, by column
Find = Callable[[str], str | None]  # the name of the image that a cell means


def read_tables(
    tables: Sequence[Entry], images: Sequence[Entry], encoding: str | None
) -> dict[str, str]:
    """The label of each image that a table lists, by name. It is empty if it cannot be used."""
    labels: dict[str, str] = {}
    if tables and images:
        index = _Index(images)
        for table in tables:
            labels |= _read(table, partial(index.find, _parts(table.folder)), encoding)
    return labels


def _read(table: Entry, find: Find, encoding: str | None) -> dict[str, str]:
    if len(data := table.read()) > LARGEST_FILE:
        raise BimoError(f"{table.name} is larger than the limit of {LARGEST_FILE // 10**6} MB.")
    text = decode(data, table.name, encoding)
    layouts = [_layout(text, d, find, table.name) for d in DELIMITERS if d in text]
    score, rows, files = max(layouts, key=lambda layout: layout[0], default=(0, [], 0))
    if not score:
        log.warning("%s is not used: none of its rows names an image beside it.", table.name)
        return {}
    found = [find(row.get(files, "")) for row in rows]
    column = _label_column(rows, found, files, table.name)
    labels: dict[str, str] = {}
    for number, (row, name) in enumerate(zip(rows, found, strict=True), 1):
        where, cell = f"{table.name}, row {number}", row.get(column, "")
        char = char_of(cell) or ""
        if name is None:
            if _is_image(row.get(files, "")) or (char and cell not in HEADINGS and files in row):
                log.warning("%s: no one image is called %s.", where, row[files])
            continue
        if not char or char == "?":  # what a spreadsheet saves for one that its encoding lacks
            log.warning("%s: %r is not one character, so %s is left out.", where, cell, name)
            char = ""
        elif labels.get(name, char) != char:
            log.warning("%s: %s has another label above, so it is left out.", where, name)
            char = ""
        labels[name] = char
    return labels


class _Index:
    """Finds an image by the end of its path, in any case, with or without its suffix."""

    def __init__(self, images: Sequence[Entry]) -> None:
        self.names: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for image in images:
            whole, bare = _parts(image.name), _parts(image.name[: -len(image.suffix) or None])
            for key in {parts[start:] for parts in (whole, bare) for start in range(len(parts))}:
                self.names[key].append(image.name)

    def find(self, folder: tuple[str, ...], cell: str) -> str | None:
        parts = _parts(cell)
        for key in (folder + parts, *(parts[n:] for n in range(len(parts)))):
            if parts and len(names := self.names.get(key, [])) == 1:
                return names[0]
        return None


def _parts(path: str) -> tuple[str, ...]:
    """A spreadsheet takes the name 0012 for the number 12, and macOS stores ā in two parts."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", path.lower()))
    return tuple(re.sub(r"^0+(?=\d+$)", "", part) for part in parts if part not in ("", "."))


def _is_image(cell: str) -> bool:
    return cell.lower().endswith(tuple(IMAGES))


def _layout(text: str, delimiter: str, find: Find, name: str) -> tuple[int, list[Row], int]:
    """How well a delimiter finds images, the rows that it gives, and the column of file names."""
    try:
        lines = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        rows = [{n: cell.strip() for n, cell in enumerate(line) if cell.strip()} for line in lines]
    except csv.Error as error:
        raise BimoError(f"Cannot read {name} as CSV: {error}.") from error
    scores: Counter[int] = Counter()
    for row in rows:
        for column, cell in row.items():
            if find(cell):  # a column of row numbers can pass for names with no suffix
                scores[column] += (1 + len(cell) + 9 * _is_image(cell)) * (
                    10 if len(row) > 1 else 1
                )
    column, score = (scores.most_common(1) or [(0, 0)])[0]
    return score, rows, column


def _label_column(rows: list[Row], found: list[str | None], files: int, name: str) -> int:
    """The column that its heading names, or else the only one with many different characters."""
    chars: dict[int, list[str]] = defaultdict(list)
    for row in (row for row, image in zip(rows, found, strict=True) if image):
        for column, cell in row.items():
            if column != files and (char := char_of(cell)):
                chars[column].append(char)
    above = rows[: next(n for n, image in enumerate(found) if image)]
    headed = [n for row in above for n, cell in row.items() if cell.lower() in HEADINGS]
    if headed := [column for column in headed if column in chars]:
        return headed[-1]
    variety = {n: len({c for c in found if not c.isascii()}) for n, found in chars.items()}
    likely = [n for n in chars if 2 * variety[n] >= max(variety.values())]
    if not likely:
        raise BimoError(f"{name} has no column with one character for each image.")
    if any(chars[column] != chars[likely[0]] for column in likely):
        raise BimoError(
            f"{name} has characters in columns {' and '.join(str(n + 1) for n in likely)}. "
            'Head the one to use "char".'
        )
    return likely[0]
