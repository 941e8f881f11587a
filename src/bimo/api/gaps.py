"""The part of `font` that builds on a font that exists, or writes a UFO."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from bimo.api.sources import read_ufo
from bimo.errors import BimoError, name_chars
from bimo.glyph.outline import Glyph
from bimo.output.gaps import stamps, ufo
from bimo.output.gaps.decompiling import decompiled
from bimo.output.gaps.filling import save_filled
from bimo.output.gaps.fitting import Fit
from bimo.output.gaps.original import Original
from bimo.output.gaps.typeface import Compiled, Editable, Typeface, open_typeface, open_ufo
from bimo.samples import fonts
from bimo.style.file import Style
from bimo.style.scribe import Scribe
from bimo.text.charsets import is_han

log = logging.getLogger(__name__)
COMPARED = 48  # characters that are drawn beside the font's own, to match them
EM = 128  # pixels


class Base:
    """What new glyphs join: the style's original font, the UFO at the output, both or neither."""

    def __init__(self, style: Style, original: Original | None, path: Path) -> None:
        self.style, self.path = style, path
        self.source = open_typeface(original) if original else None
        self._read = self._output()
        self.target = open_ufo(self._read) if self._read else None
        self._faces: list[Typeface] = [*filter(None, [self.source, self.target])]
        if len({face.units for face in self._faces}) > 1:
            raise BimoError(f"{path} has another em than the style's font. Choose another output.")

    def __contains__(self, char: object) -> bool:
        return isinstance(char, str) and any(char in face for face in self._faces)

    def chars(self) -> set[str]:
        """All that are mapped, blank ones included."""
        return {char for face in self._faces for char in face.cmap}

    def gaps(self) -> list[str]:
        """The Chinese characters that are mapped, but that the designer has not drawn."""
        return sorted(char for char in self.chars() if is_han(char) and char not in self)

    def match(self, scribe: Callable[[float], Scribe]) -> tuple[Fit, float]:
        """The fit and the weight that make a scribe's glyphs like the font's own."""
        begun = self.target is not None and ufo.BEGUN in self.target.ufo.lib
        model = self.source or (None if begun else self.target)
        if model is None:
            return Fit(), 1
        wrong = {sample.char for sample in self.style.samples if sample.doubtful}
        chars = fonts.choose(model.cmap.keys() - wrong, model.__contains__, most=COMPARED)
        if not (real := [glyph for glyph in map(model.glyph, chars) if glyph.outline]):
            return Fit(), 1
        weight, blackness = 1.0, _blackness(real)
        for last in (False, False, True):
            drawn = scribe(weight).draw([glyph.char for glyph in real])
            fit = Fit.between(drawn, real)
            heavier = float(np.median(_blackness([*map(fit, drawn)]) / blackness))
            if last or abs(heavier - 1) < 0.02:
                break
            weight = float(np.clip(weight / heavier, 0.5, 1.5))
        return fit, weight

    def save(
        self,
        glyphs: Sequence[Glyph],
        vertical: Sequence[Glyph],
        family: str,
        notices: Sequence[str],
        rename: bool,
    ) -> str:
        """Write the output, and return its family name. Without `rename`, a UFO keeps its own."""
        wrong = self._misfiled()
        if self.path.suffix.lower() == ".ufo":
            target = self._editable()
            named = rename or not (self.target or isinstance(self.source, Editable))
            family = family if named else target.ufo.info.familyName or family
            ufo.fill(target, glyphs, vertical, {*wrong, *(g.char for g in glyphs if g.doubt)})
            ufo.save_ufo(target.ufo, family, notices, self.path)
        elif isinstance(self.source, Editable):
            postscript = self.path.suffix.lower() == ".otf"
            font = ufo.compiled(self.source, (glyph.char for glyph in glyphs), postscript)
            save_filled(font, glyphs, vertical, family, notices, self.path)
        elif self.source:
            if blank := sorted(set(self.gaps()) - {glyph.char for glyph in glyphs}):
                log.warning("Still blank, as in %s: %s.", self.source.name, name_chars(blank, 5))
            save_filled(self.source.font, glyphs, vertical, family, notices, self.path)
        return family

    def _output(self) -> Original | None:
        if not self.path.is_dir() or not any(self.path.iterdir()):
            return None
        if not (self.path / "metainfo.plist").is_file():
            raise BimoError(f"The output {self.path} is a folder, and not a UFO.")
        return read_ufo(self.path)

    def _editable(self) -> Editable:
        """The output is read again, since its designer may have saved while glyphs were drawn."""
        latest = self._output()
        target = self.target if latest == self._read else latest and open_ufo(latest)
        source = decompiled(self.source) if isinstance(self.source, Compiled) else self.source
        if not target:
            return source or ufo.new_ufo(self.path.name)
        if newer := [c for c in target.cmap if is_han(c) and self._is_newer(c, target, source)]:
            log.warning(
                "Kept as they are in %s: %s. To learn from them too, give it to bimo learn.",
                *(self.path, name_chars(newer, 10)),
            )
        return ufo.with_glyphs_of(source, target) if source else target

    def _is_newer(self, char: str, target: Editable, source: Editable | None) -> bool:
        glyph = target.ufo[target.cmap[char]]
        if source is None or char not in source:
            return char in target and (source is not None or stamps.KEY in glyph.lib)
        return char in target and stamps.shape(glyph) != stamps.shape(source.ufo[source.cmap[char]])

    def _misfiled(self) -> list[str]:
        """The original's glyphs that `learn` found to look like other characters."""
        if not self.source:
            return []
        wrong = [s.char for s in self.style.samples if s.doubtful and s.source == self.source.name]
        if wrong:
            name, chars = self.source.name, name_chars(wrong)
            log.warning("Kept from %s, though they look like other characters: %s.", name, chars)
        return wrong


def _blackness(glyphs: Sequence[Glyph]) -> np.ndarray:
    return np.array([max(float(fonts.ink_of(glyph, EM).sum()), 1) for glyph in glyphs])
