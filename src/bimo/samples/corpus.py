"""A corpus to train on: a folder for each script, and in it a folder or a font for each hand."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from bimo.errors import BimoError
from bimo.glyph.face import Face
from bimo.glyph.forms import OWN_FORMS
from bimo.samples.entries import folder_entries, is_wanted
from bimo.samples.folders import label_images, read_folder, read_samples
from bimo.samples.sample import Sample
from bimo.text.charsets import charset, is_han
from bimo.text.conversion import spellings

FONTS = (".ttf", ".otf", ".ttc")
EM = 160  # pixels


@dataclass(frozen=True)
class Master:
    """One hand of a corpus."""

    script: str
    name: str
    path: Path

    def chars(self) -> list[str]:
        """The label of each glyph. Of a font, only GBK is looked at."""
        if self.path.is_dir():
            return [char for _, char in label_images(folder_entries(self.path))[0]]
        face = Face.open(self.path)
        return [char for char in charset("gbk") if is_han(char) and self._key(char, face)]

    def samples(self, chars: Collection[str] | None = None) -> list[Sample]:
        """Every glyph, or only those of `chars`, which is much quicker."""
        if not self.path.is_dir():
            face, wanted = Face.open(self.path), self.chars() if chars is None else sorted(chars)
            spelt = {char: key for char in wanted if (key := self._key(char, face))}
            return [Sample.of(c, face.form(key, EM), face.name) for c, key in spelt.items()]
        if chars is None:
            return read_folder(self.path)
        labelled, _ = label_images(folder_entries(self.path))
        return read_samples([(entry, char) for entry, char in labelled if char in chars])

    def _key(self, char: str, face: Face) -> str | None:
        keys = spellings(char) if self.script in OWN_FORMS else char
        return next((key for key in keys if key in face), None)


def masters_of(data: Path) -> list[Master]:
    """The hands at `data/<script>/<hand>/` and `data/<script>/<hand>.ttf`, by their paths."""
    shown = (p for p in data.glob("*/*") if is_wanted(p.name) and is_wanted(p.parent.name))
    paths = sorted(p for p in shown if p.is_dir() or p.suffix.lower() in FONTS)
    if not paths:
        raise BimoError(f"{data} has no folders of glyphs laid out as <script>/<hand>/永.png.")
    return [Master(p.parent.name, p.name if p.is_dir() else p.stem, p) for p in paths]
