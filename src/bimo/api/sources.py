"""Everything that `learn` is given, in any mix, as one list of samples."""

import glob
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from bimo.errors import BimoError
from bimo.glyph.face import Face
from bimo.glyph.forms import Forms
from bimo.output.gaps.original import Original
from bimo.output.gaps.typeface import open_typeface
from bimo.progress import track
from bimo.samples import fonts, images, tables
from bimo.samples.entries import Entry, file_entry, folder_entries, zip_entries
from bimo.samples.folders import pages_of, read_labelled
from bimo.samples.labels import vet
from bimo.samples.pages.cut import Cut
from bimo.samples.pages.lifting import Pixels
from bimo.samples.pages.picture import picture
from bimo.samples.sample import Sample
from bimo.samples.scanning import scan_pages
from bimo.style.file import Style, load_style
from bimo.text.charsets import ESSENTIALS
from bimo.text.reading import decode
from bimo.text.regions import region_of

log = logging.getLogger(__name__)
FONTS = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
EXPECTED = (
    "Expected images named by character (永.png) or listed in a CSV file, pages with their "
    "--text, photos of a template, a font, or a style file."
)
LICENCE = re.compile(r"(licen[cs]e|ofl|授权|授權)(\.txt|\.md)?$", re.IGNORECASE)
_NOTES = ("", ".txt", ".md", ".json", ".html", ".xml", ".log", ".style", *tables.SUFFIXES)


@dataclass
class Sources:
    """What has been read so far. Pages wait, since they are cut together against one text.

    For someone to `inspect`, doubtful cuts are kept too, and each page gets a JPEG in `pictures`.
    """

    encoding: str | None = None
    font_number: int | None = None
    inspect: bool = False
    letters: bool = False  # whether a lone a.png or 4.png is a glyph, and not a page
    labelled: list[Sample] = field(default_factory=list)
    pages: list[Entry] = field(default_factory=list)
    fonts: list[tuple[Original, list[Sample]]] = field(default_factory=list)
    styles: dict[Path, Style] = field(default_factory=dict)
    pictures: list[bytes] = field(default_factory=list)
    _listed: set[str] = field(default_factory=set)  # the places of tables given, and their images

    def read(self, paths: Sequence[Path], stack: ExitStack) -> None:
        """One that cannot be used is named, and the rest go on. `stack` holds zip files open."""
        if absent := [str(path) for path in paths if not path.exists()]:
            raise BimoError(f"There is no file or folder {' or '.join(absent)}.")
        loose = []
        for path in sorted(paths, key=lambda path: path.suffix.lower() not in tables.SUFFIXES):
            if path.is_file() and path.suffix.lower() == ".style":
                self.styles[path] = load_style(path)  # going on without it could lose its samples
            elif path.is_file() and path.suffix.lower() in images.SUFFIXES:
                loose.append(file_entry(path))
            else:
                try:
                    self._read(path, stack)
                except BimoError as error:
                    if len(paths) == 1:
                        raise
                    log.warning("Left out: %s", error)
        self._read_images(loose)

    @property
    def original(self) -> Original | None:
        """The font whose gaps the style will fill."""
        found = [font for font, _ in self.fonts]
        found += [style.original for style in self.styles.values() if style.original]
        return found[0] if found else None

    @property
    def typeset(self) -> list[Sample]:
        """The glyphs that were taken from fonts."""
        return [sample for _, some in self.fonts for sample in some]

    def samples(
        self, text: str | None, region: str | None, own: Face | None, vetted: bool = True
    ) -> list[Sample]:
        """The new ones and then the styles', each once. Labels that people gave are `vetted`."""
        if text is not None and not self.pages:
            raise BimoError("There is a --text, but no pages: no image without a label of its own.")
        if len(self.pages) > images.MOST_PAGES:
            raise BimoError(
                f"{len(self.pages):,} images have no label, such as {self.pages[0].name}, and the "
                f"limit on pages is {images.MOST_PAGES}. {EXPECTED}"
            )
        if len(self.fonts) > 1:
            log.warning("Several fonts are learned from. %s will be filled.", self.fonts[0][0].name)
        typeset = self.typeset
        chars = "".join(sample.char for sample in self.labelled + typeset)
        forms = Forms(region_of(chars + (text or ""), region), own)
        found = (
            vet(self.labelled, forms) + vet(typeset, forms) if vetted else self.labelled + typeset
        )
        found += self._carried(typeset)
        found = self._cut(text, forms, alone=not found) + found
        if not found:
            raise BimoError(f"There is no usable sample. {EXPECTED}")
        once: dict[object, Sample] = {}
        for sample in found:
            once.setdefault((sample.char, sample.ink.shape, sample.ink.tobytes()), sample)
        return list(once.values())

    def _read(self, path: Path, stack: ExitStack) -> None:
        suffix = path.suffix.lower()
        if (path / "metainfo.plist").is_file():
            self._add_font(read_ufo(path))
        elif path.is_dir():
            self._read_folder(folder_entries(path))
        elif suffix in (".zip", ".ufoz"):
            self._read_folder(stack.enter_context(zip_entries(path, self.encoding)))
        elif suffix in FONTS:
            namesakes = path.parent.glob(f"{glob.escape(path.stem)}*")
            self._read_font(file_entry(path), [*map(file_entry, sorted(namesakes))])
        elif suffix in tables.SUFFIXES:
            self._read_table(path.parent.resolve() / path.name)
        else:
            raise BimoError(f"Cannot learn from {path}. {EXPECTED}")

    def _read_folder(self, entries: list[Entry]) -> None:
        """A font among images is more likely made from them than meant as a sample."""
        ufos = [e.folder for e in entries if e.name.endswith("/metainfo.plist")]
        inside = tuple(f"{ufo}/" for ufo in ufos)
        files = [e for e in entries if not e.name.startswith(inside)]
        unused = [e for e in files if e.suffix not in images.SUFFIXES and e.suffix not in _NOTES]
        if any(entry.suffix in images.SUFFIXES for entry in files):
            self._read_images(files)
        elif ufos:
            self._add_font(_packed(ufos.pop(0), entries))
        elif font := next((entry for entry in unused if entry.suffix in FONTS), None):
            self._read_font(font, [entry for entry in files if entry.folder == font.folder])
            unused.remove(font)
        if names := ufos + [entry.name for entry in unused]:
            log.warning("Not read: %s. A font or a zip file can be given by itself.", _some(names))

    def _read_table(self, path: Path) -> None:
        """Its images may be given too, and are then neither pages nor labelled by their names."""
        beside = [e for e in folder_entries(path.parent) if e.suffix in images.SUFFIXES]
        entries = [file_entry(path), *beside]
        labelled, others = read_labelled(entries, self.encoding, by_name=False)
        self.labelled += labelled
        self._listed |= {entry.place for entry in entries} - {entry.place for entry in others}

    def _read_images(self, entries: list[Entry]) -> None:
        entries = [entry for entry in entries if entry.place not in self._listed]
        labelled, pages = read_labelled(entries, self.encoding, letters=self.letters)
        self.labelled += labelled
        self.pages += pages

    def _read_font(self, font: Entry, beside: list[Entry]) -> None:
        name, licence = font.name.rpartition("/")[2], ""
        if terms := next((entry for entry in beside if LICENCE.search(entry.name)), None):
            try:
                licence = decode(terms.read(), terms.name, self.encoding)
            except BimoError as error:
                log.warning("The licence beside %s is not carried over: %s", name, error)
        self._add_font(Original.of_font(name, font.read(), self.font_number, licence.strip()))

    def _add_font(self, original: Original) -> None:
        typeface = open_typeface(original)
        chars = fonts.choose(typeface.cmap, typeface.__contains__, typeface.edited)
        chars += [char for char in dict.fromkeys(ESSENTIALS) if char in typeface]
        samples = []
        for char in track(chars, "reading the font", len(chars)):
            try:
                if (ink := fonts.ink_of(typeface.glyph(char))).size:
                    samples.append(Sample.of(char, ink, original.name))
            except BimoError as error:
                log.warning("Left out %s: %s", char, error)
        self.fonts.append((original, samples))

    def _carried(self, typeset: list[Sample]) -> list[Sample]:
        """A font that is given now speaks for its characters, in place of one given before."""
        renewed = {sample.char for sample in typeset}
        return [
            sample
            for style in self.styles.values()
            for sample in style.samples
            if not (
                style.original and sample.source == style.original.name and sample.char in renewed
            )
        ]

    def _cut(self, text: str | None, forms: Forms, alone: bool) -> list[Sample]:
        def show(page: Pixels, cuts: list[Cut]) -> None:
            picture(page, cuts, forms).save(jpeg := BytesIO(), "JPEG", quality=80)
            self.pictures.append(jpeg.getvalue())

        inspect = show if self.inspect else None
        try:
            return scan_pages(pages_of(self.pages), text, forms, inspect) if self.pages else []
        except BimoError as error:
            names = _some([page.name for page in self.pages])
            if text is not None:
                raise
            if alone:
                raise BimoError(f"No label for {names}. {EXPECTED} {error}") from error
            log.warning("Left out, with no label such as 永.png: %s. %s", names, error)
            return []


def read_ufo(path: Path) -> Original:
    return _packed(path.resolve().name, folder_entries(path))


def _packed(folder: str, entries: list[Entry]) -> Original:
    def files() -> Iterator[tuple[str, bytes]]:
        for entry in entries:
            if entry.name.startswith(f"{folder}/"):
                yield entry.name[len(folder) + 1 :], entry.read()

    return Original.of_ufo(folder.rpartition("/")[2], files())


def _some(names: list[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" * (len(names) > most))
