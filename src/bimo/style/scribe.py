"""Turning characters into glyphs in a style: the one way in for fonts, works and sheets."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from bimo.engines import Manner, Request, load_engine
from bimo.errors import BimoError, name_chars
from bimo.files import PathLike
from bimo.glyph.face import Face
from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, stroke_width
from bimo.glyph.marks import SPACES, draw_mark
from bimo.glyph.outline import Glyph
from bimo.glyph.specimens import trace_specimens
from bimo.progress import track
from bimo.samples.fonts import ink_of
from bimo.style.finding import StyleLike, damaged_weights, find_style
from bimo.style.hairlines import thickener
from bimo.style.sizing import Sizing
from bimo.text.charsets import is_han

if TYPE_CHECKING:
    from bimo.output.gaps.typeface import Typeface

log = logging.getLogger(__name__)
BATCH = 32
_YARDSTICK = "永和春風國人書道"  # marks take their weight from these


class Scribe:
    """Draws in one style.

    `forms` is a font to take printed forms from, ahead of the style's own and the region's.
    `weight` scales the width of generated strokes. With `specimens`, the hand's own glyph is used
    wherever the style holds one, or the font that it was learned from does. Its owner's decisions
    come before both. With `check`, a generated glyph that fails is drawn again, and one that still
    fails carries its doubt.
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
        check: bool = True,
        sampler: str = "",
    ) -> None:
        from bimo.style.proofing import Proofer  # which imports torch

        if not 0.5 <= weight <= 1.5:
            raise BimoError(f"The weight must be from 0.5 to 1.5, not {weight}.")
        own = Face.open(forms) if forms else None
        self.style, self.seed, self.weight = find_style(style), seed, weight
        engine = load_engine((hand := self.style).engine)
        if sampler and not engine.takes_prompts:
            raise BimoError("Only the calliffusion engine has a --sampler.")
        try:
            self.writer = engine.writer(hand.weights, Manner(hand.script, hand.master, sampler))
        except (LookupError, RuntimeError, TypeError, ValueError) as error:
            raise damaged_weights(hand.name) from error
        self.script = self.writer.script or hand.script
        self.forms = engine.forms(Forms(region, own or hand.forms, self.script))
        self._proofer, self.check = Proofer(self.writer, self.forms, weight), check
        self._original, self._lock = self.style.original if specimens else None, Lock()
        self._specimens: dict[str, list[Ink]] = defaultdict(list)
        self._sized, self._thicker = Sizing(hand.samples, self.forms), thickener(hand)
        for sample in self.style.samples:
            if specimens and not sample.doubtful:
                self._specimens[sample.char].append(sample.ink)

    def missing(self, chars: Iterable[str]) -> list[str]:
        """Those of `chars` that cannot be drawn, once each."""
        known = SPACES.keys() | self._specimens.keys() | self.style.decisions.keys()
        unknown = (c for c in dict.fromkeys(chars) if c not in known and not self.drawn_as(c))
        return [char for char in unknown if not self._is_mark(char) and not self._inks(char)]

    def drawn_as(self, char: str) -> str | None:
        """The character that is generated for this one, if any is."""
        return self.writer.drawn_as(char, self.forms)

    def draw(self, chars: Sequence[str], vertical: bool = False) -> list[Glyph]:
        """A glyph for each character, in order. One that comes twice is not drawn twice alike.

        With `vertical`, punctuation takes its form for columns.
        """
        if missing := self.missing(chars):
            raise self.writer.refusal(missing)
        seen: Counter[str] = Counter()
        takes = []
        for char in chars:
            takes.append((char, seen[char]))
            seen[char] += 1
        glyphs = _in_batches(lambda batch: self._draw_batch(batch, vertical), takes, "drawing")
        if failed := {n: (self._request(*takes[n]), g) for n, g in enumerate(glyphs) if g.doubt}:
            mended = _in_batches(self._proofer.mend, [*failed.values()], "redrawing")
            for n, glyph in zip(failed, mended, strict=True):
                glyphs[n] = glyph if glyph is glyphs[n] else self._sized(glyph)
        if blank := [g.char for g in glyphs if not g.outline and g.char not in SPACES]:
            raise BimoError(f"The style {self.style.name} left no ink for {name_chars(blank)}.")
        pairs = list(zip(chars, glyphs, strict=True))
        self._mention({char: g.char for char, g in pairs if not g.specimen and self.drawn_as(char)})
        return [g if g.char == char else replace(g, char=char) for char, g in pairs]

    def redraws(self, char: str, count: int) -> list[Glyph]:
        """Other drawings of a Chinese character than its first, best first."""
        if not self.drawn_as(char):
            raise self.writer.refusal([char])
        others = self._proofer.others(self._request(char, 0), count)
        return [replace(self._sized(glyph), char=char) for glyph in others]

    def _mention(self, drawn: dict[str, str]) -> None:
        """Say where what was generated is not quite what was typed."""
        if swaps := [f"{typed}→{char}" for typed, char in drawn.items() if typed != char]:
            log.warning("Drawn in traditional forms, which alone it knows: %s.", " ".join(swaps))
        if self.writer.follows_forms and (plain := [*filter(self.forms.stands_in, drawn)]):
            log.warning("In semi-cursive, for want of a cursive form: %s.", name_chars(plain, 200))
        if self.check and (unread := [c for c in drawn.values() if not self._proofer.reads(c)]):
            log.warning("Not checked, with no form to compare: %s.", name_chars(unread))

    def _is_mark(self, char: str) -> bool:
        return not is_han(char) and char in self.forms and not self.drawn_as(char)

    def _draw_batch(self, batch: Sequence[tuple[str, int]], vertical: bool) -> list[Glyph]:
        decisions = self.style.decisions
        glyphs = {t: decisions[t[0]].glyph for t in batch if t[0] in decisions and not t[1]}
        takes = [take for take in batch if take not in glyphs]
        held = {take: ink for take in takes if (ink := self._specimen(*take)) is not None}
        traced = trace_specimens(
            [(c, self._thicker(ink)) for (c, _), ink in held.items()], self.forms
        )
        glyphs |= zip(held, map(self._sized, traced), strict=True)
        others = (take for take in takes if take not in held)
        if wanted := [(c, n) for c, n in others if self.drawn_as(c)]:
            requests = [self._request(*take) for take in wanted]
            drawn = self._proofer.draw(requests, self.check)
            glyphs |= zip(wanted, map(self._sized, drawn), strict=True)
        for char, n in takes:
            if char in SPACES or self._is_mark(char):
                own = glyphs.get((char, n))
                glyphs[char, n] = draw_mark(char, self.forms, self._stroke_width, vertical, own)
        return [glyphs.get(take) or decisions[take[0]].glyph for take in batch]

    def _specimen(self, char: str, take: int) -> Ink | None:
        """The hand's own glyphs in turn. They come round again where none can be generated."""
        inks = self._inks(char)
        if not inks or (take >= len(inks) and self.drawn_as(char)):
            return None
        return inks[take % len(inks)]

    def _inks(self, char: str) -> list[Ink]:
        """A character's samples, or else its glyph in the original font unless it is misfiled."""
        if char in self._specimens or not (self._original and is_han(char)):
            return self._specimens.get(char, [])
        with self._lock:
            if char in self._misfiled or not (self._typeface and char in self._typeface):
                return []
            ink = ink_of(self._typeface.glyph(char))
        return [ink] if ink.size else []

    def _request(self, char: str, take: int) -> Request:
        variant = crc32(f"{self.seed} {char} {take}".encode()) if self.seed or take else 0
        return Request(self.drawn_as(char) or char, variant)

    @cached_property
    def _typeface(self) -> Typeface | None:
        from bimo.output.gaps.typeface import open_typeface

        return open_typeface(self._original) if self._original else None

    @cached_property
    def _misfiled(self) -> set[str]:
        return {sample.char for sample in self.style.samples if sample.doubtful}

    @cached_property
    def _stroke_width(self) -> float:
        """In ems."""
        fields = self.writer.draw(self._proofer.probes(_YARDSTICK), self.forms, self.weight)
        inks = [(field > 0) * np.uint8(255) for field in fields]
        return float(np.median([stroke_width(ink) / len(ink) for ink in inks]))


def _in_batches[T](
    work: Callable[[Sequence[T]], list[Glyph]], items: Sequence[T], label: str
) -> list[Glyph]:
    from bimo.training.compute import in_parallel

    size = min(BATCH, max(4, (len(items) + 1) // 2))
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    done = track(in_parallel(work, batches), label, len(batches))
    return [glyph for batch in done for glyph in batch]
