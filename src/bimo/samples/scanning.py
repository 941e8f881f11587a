"""From pictures of pages to labelled samples."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from statistics import median

from bimo.errors import BimoError
from bimo.glyph.forms import Forms
from bimo.samples.likeness import Printed
from bimo.samples.pages.cut import Cut
from bimo.samples.pages.layouts import Writing
from bimo.samples.pages.lifting import Pixels, lift
from bimo.samples.pages.ocr import recognise, require_ocr
from bimo.samples.pages.reading import Reader
from bimo.samples.pages.template import read_template
from bimo.samples.sample import FULL_SIZE, Sample

log = logging.getLogger(__name__)
MOST_NAMED = 60


def scan_pages(
    pages: Iterable[tuple[str, Pixels]],
    text: str | None,
    forms: Forms,
    inspect: Callable[[Pixels, list[Cut]], None] | None = None,
) -> list[Sample]:
    """The sure glyphs of named pages, which are held one at a time. The rest are logged.

    If there is someone to `inspect` each page's cuts, the doubtful ones are kept too.
    """
    scanner, samples = Scanner(text, forms), []
    for name, page in pages:
        cuts = scanner.scan(name, page)
        for n, cut in enumerate(cuts, 1):
            if inspect or not cut.doubtful:
                sample = Sample.of(cut.char, cut.ink, f"{name}, character {n}")
                samples.append(replace(sample, doubtful=cut.doubtful, size=round(cut.size, 3)))
        if inspect:
            inspect(page, cuts)
    scanner.finish()
    return samples


def _sized(cuts: list[Cut]) -> list[Cut]:
    """With no boxes, a page's middling character is taken to be as large as print."""
    usual = median(max(cut.ink.shape) for cut in cuts) if cuts else 1
    return [replace(cut, size=FULL_SIZE * max(cut.ink.shape) / usual) for cut in cuts]


class Scanner:
    """A template is labelled by its markers, and any other page by the `text`, or else by OCR."""

    def __init__(self, text: str | None, forms: Forms) -> None:
        self._printed = Printed(forms)
        self._reader = None if text is None else Reader(text, self._printed)
        self._has_template = False
        self._no_ocr: BimoError | None = None
        self._unread: list[str] = []  # the pages that needed it

    def scan(self, name: str, page: Pixels) -> list[Cut]:
        """The glyphs of a page in the order of reading, the doubtful ones included."""
        if (cuts := read_template(name, page)) is not None:
            self._has_template |= bool(cuts)
            return cuts
        if not self._reader:
            try:
                require_ocr()
            except BimoError as error:
                self._no_ocr = error
                self._unread.append(name)
                return []
        writing = Writing(*lift(page))
        if not writing.ink.any():
            log.warning("Left out: %s is blank.", name)
            return []
        cuts = self._reader.read(writing) if self._reader else recognise(writing, self._printed)
        if not cuts:
            what = "any passage of the text" if self._reader else "any character"
            log.warning("Left out: %s, where no writing could be read as %s.", name, what)
        elif doubtful := [cut.char for cut in cuts if cut.doubtful]:
            log.warning("Set aside on %s, as damaged or unsure: %s.", name, _some(doubtful))
        return _sized(cuts)

    def finish(self) -> None:
        """Log where the text and the pages differ. Raise if no page could be read without OCR."""
        if self._no_ocr:
            if not self._has_template:
                raise self._no_ocr
            names = _some(self._unread, ", ", 5)
            log.warning("Left out, with no label such as 永.png: %s. %s", names, self._no_ocr)
        if not self._reader or not self._reader.found.any():
            return
        if respelt := [f"{written} for {typed}" for written, typed in self._reader.respelt.items()]:
            log.warning("Labelled as written, not as in the text: %s.", _some(respelt, ", ", 12))
        chars = self._reader.text.chars
        if unseen := [c for c, seen in zip(chars, self._reader.found, strict=True) if not seen]:
            log.warning("In the text, but not found on a page: %s.", _some(unseen))


def _some(names: list[str], between: str = "", most: int = MOST_NAMED) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return between.join(names[:most]) + more
