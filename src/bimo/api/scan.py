"""bimo scan."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from io import BytesIO
from itertools import count
from pathlib import Path
from unicodedata import is_normalized

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from bimo.api.common import listed
from bimo.errors import BimoError
from bimo.files import PathLike, output_path, replacing
from bimo.glyph.face import Face
from bimo.glyph.forms import Forms
from bimo.samples import images
from bimo.samples.entries import Entry, file_entry, folder_entries, zip_entries
from bimo.samples.folders import pages_of
from bimo.samples.pages.cut import Cut
from bimo.samples.pages.picture import picture
from bimo.samples.sample import SIZE_KEY
from bimo.samples.scanning import Scanner
from bimo.text.charsets import is_han
from bimo.text.reading import read_text
from bimo.text.regions import region_of


@dataclass(frozen=True)
class ScanResult:
    """Each kept glyph's character and image, each page's picture, and the labels `set_aside`."""

    glyphs: list[tuple[str, Path]]
    pictures: list[Path]
    set_aside: str


def scan(
    pages: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    text: PathLike | None = None,
    encoding: str | None = None,
    region: str | None = None,
    forms: PathLike | None = None,
) -> ScanResult:
    """Cut pages into one PNG for each glyph, in a folder that `learn` can read.

    `text` is a file of what the pages say. A photo of a template needs none, and any other page
    without one is read by OCR. Glyphs that are already in the folder stay as they are.
    """
    folder = output_path(Path(output) / "glyph.png").parent
    words = None if text is None else read_text(text, encoding)
    source = Forms(region_of(words or "", region), Face.open(forms) if forms else None)
    scanner, shelf = Scanner(words, source), _Shelf(folder)
    paths, glyphs, pictures, set_aside = [*map(Path, listed(pages))], [], [], ""
    for number, (name, page) in enumerate(_pages(paths, folder, encoding), 1):
        cuts = scanner.scan(name, page)
        glyphs += [(cut.char, shelf.add(cut)) for cut in cuts if not cut.doubtful]
        set_aside += "".join(cut.char for cut in cuts if cut.doubtful)
        if cuts:
            pictures.append(folder / "cuts" / f"page-{number:03}.jpg")
            with replacing(pictures[-1]) as draft:
                picture(page, cuts, source).save(draft, quality=85)
    scanner.finish()
    if not glyphs:
        raise BimoError(
            "No glyph could be cut. Expected pages of Chinese writing, in columns or rows, with "
            "their --text, or photos of a filled-in template."
        )
    return ScanResult(glyphs, pictures, set_aside)


def _pages(paths: list[Path], output: Path, encoding: str | None) -> Iterator[images.Page]:
    """Those of files, folders and zip files. An `output` inside a folder holds no pages."""
    if absent := [str(path) for path in paths if not path.exists()]:
        raise BimoError(f"There is no file or folder {' or '.join(absent)}.")
    own = output.resolve()
    with ExitStack() as stack:
        entries: list[Entry] = []
        for path in paths:
            if path.is_dir():
                inside = path.resolve() in own.parents
                found = filter(_is_page, folder_entries(path))
                entries += [e for e in found if not (inside and own in Path(e.place).parents)]
            elif path.suffix.lower() == ".zip":
                entries += filter(_is_page, stack.enter_context(zip_entries(path, encoding)))
            else:
                entries.append(file_entry(path))
        yield from pages_of(entries)


def _is_page(entry: Entry) -> bool:
    return entry.suffix in images.SUFFIXES


class _Shelf:
    """Names glyphs 永.png, 永_2.png and on. No file is replaced, and a rerun adds no copies."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._numbers: dict[str, Iterator[int]] = {}

    def add(self, cut: Cut) -> Path:
        data, notes = BytesIO(), PngInfo()
        notes.add_text(SIZE_KEY, f"{cut.size:.3f}")
        margin = max(cut.ink.shape) // 12 + 1
        image = Image.fromarray(255 - np.pad(cut.ink, margin))
        image.save(data, "PNG", compress_level=2, pnginfo=notes)
        plain = is_han(cut.char) and is_normalized("NFD", cut.char)
        stem = cut.char if plain else f"U+{ord(cut.char):04X}"
        numbers = self._numbers.setdefault(stem, count(1))
        paths = (self._folder / f"{stem}{f'_{n}' * (n > 1)}.png" for n in numbers)
        path = next(p for p in paths if not p.exists() or p.read_bytes() == data.getvalue())
        with replacing(path) as draft:
            draft.write_bytes(data.getvalue())
        return path
