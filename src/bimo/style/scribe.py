"""Turning characters into glyphs in a style: the one way in for fonts, works and sheets."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from zlib import crc32

import numpy as np

from bimo.engines import Request, load_engine
from bimo.errors import BimoError, name_chars
from bimo.files import PathLike
from bimo.glyph.face import Face
from bimo.glyph.forms import Forms, lacking
from bimo.glyph.ink import Ink, stroke_width
from bimo.glyph.marks import SPACES, draw_mark
from bimo.glyph.outline import Glyph
from bimo.glyph.specimens import trace_specimens
from bimo.glyph.tracing import trace
from bimo.progress import track
from bimo.style.finding import StyleLike, find_style
from bimo.text.charsets import is_han

BATCH = 32
SPECK = 3e-4  # of the em square's area
_YARDSTICK = "永和春風國人書道"  # marks take their weight from these


class Scribe:
    """Draws in one style.

    `forms` is a font to take printed forms from, ahead of the style's own and the region's.
    `weight` scales the width of generated strokes. With `specimens`, the hand's own glyph is used
    wherever the style holds one.
    """

    def __init__(
        self,
        style: StyleLike,
        region: str,
        *,
        forms: PathLike | None = None,
        seed: int = 0,
        weight: float = 1.0,
        specimens: bool = True,
    ) -> None:
        if not 0.5 <= weight <= 1.5:
            raise BimoError(f"The weight must be from 0.5 to 1.5, not {weight}.")
        own = Face.open(forms) if forms else None
        self.style, self.seed, self.weight = find_style(style), seed, weight
        self.forms = Forms(region, own or self.style.forms)
        self._writer = load_engine(self.style.engine).writer(self.style.weights)
        self._specimens: dict[str, list[Ink]] = defaultdict(list)
        for sample in self.style.samples:
            if specimens and not sample.doubtful:
                self._specimens[sample.char].append(sample.ink)

    def missing(self, chars: Iterable[str]) -> list[str]:
        """Those of `chars` that cannot be drawn, once each."""
        known = SPACES.keys() | self._specimens.keys()
        return [c for c in dict.fromkeys(chars) if c not in known and c not in self.forms]

    def draw(self, chars: Sequence[str], vertical: bool = False) -> list[Glyph]:
        """A glyph for each character, in order. One that comes twice is not drawn twice alike.

        With `vertical`, punctuation takes its form for columns.
        """
        from bimo.training.compute import in_parallel

        if missing := self.missing(chars):
            raise lacking(missing)
        seen: Counter[str] = Counter()
        takes = []
        for char in chars:
            takes.append((char, seen[char]))
            seen[char] += 1
        size = min(BATCH, max(4, (len(takes) + 1) // 2))
        batches = [takes[start : start + size] for start in range(0, len(takes), size)]
        drawn = in_parallel(lambda batch: self._draw_batch(batch, vertical), batches)
        glyphs = [glyph for batch in track(drawn, "drawing", len(batches)) for glyph in batch]
        if blank := [g.char for g in glyphs if not g.outline and g.char not in SPACES]:
            raise BimoError(f"The style {self.style.name} left no ink for {name_chars(blank)}.")
        return glyphs

    def redraws(self, char: str, count: int) -> list[Glyph]:
        """Other drawings of a Chinese character than its first, best first."""
        if not (is_han(char) and char in self.forms):
            raise lacking([char])
        return self._generate([(char, n + 1) for n in range(count)]) if count else []

    def _draw_batch(self, takes: list[tuple[str, int]], vertical: bool) -> list[Glyph]:
        held = {take: ink for take in takes if (ink := self._specimen(*take)) is not None}
        traced = trace_specimens([(char, ink) for (char, _), ink in held.items()], self.forms)
        glyphs = dict(zip(held, traced, strict=True))
        if wanted := [(c, n) for c, n in takes if is_han(c) and (c, n) not in held]:
            glyphs |= zip(wanted, self._generate(wanted), strict=True)
        for char, n in takes:
            if char in SPACES or (not is_han(char) and char in self.forms):
                own = glyphs.get((char, n))
                glyphs[char, n] = draw_mark(char, self.forms, self._stroke_width, vertical, own)
        return [glyphs[take] for take in takes]

    def _specimen(self, char: str, take: int) -> Ink | None:
        """The hand's own glyphs in turn. They come round again where none can be generated."""
        inks = self._specimens.get(char, [])
        if not inks or (take >= len(inks) and is_han(char) and char in self.forms):
            return None
        return inks[take % len(inks)]

    def _generate(self, takes: list[tuple[str, int]]) -> list[Glyph]:
        requests = [
            Request(char, crc32(f"{self.seed} {char} {n}".encode()) if self.seed or n else 0)
            for char, n in takes
        ]
        fields = self._writer.draw(requests, self.forms, self.weight)
        outlines = trace(fields, SPECK * fields[0].size)
        return [
            Glyph(request.char, outline.placed(1 / len(fields[0])))
            for request, outline in zip(requests, outlines, strict=True)
        ]

    @cached_property
    def _stroke_width(self) -> float:
        """In ems."""
        fields = self._writer.draw([Request(c) for c in _YARDSTICK], self.forms, self.weight)
        inks = [(field > 0) * np.uint8(255) for field in fields]
        return float(np.median([stroke_width(ink) / len(ink) for ink in inks]))
