"""bimo check."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from bimo.api.sources import FONTS, read_ufo
from bimo.checking import report
from bimo.checking.proofreading import Suspect, Written, proofread
from bimo.errors import BimoError, name_chars
from bimo.files import PathLike, output_path, read_bytes
from bimo.glyph.face import LARGEST_FILE, Face
from bimo.glyph.forms import Forms, lacking
from bimo.glyph.ink import Ink
from bimo.output.gaps.original import Original, blaming
from bimo.output.gaps.typeface import Typeface, open_typeface
from bimo.samples import fonts, images
from bimo.samples.cleaning import ink_of
from bimo.samples.entries import Entry, file_entry, folder_entries
from bimo.samples.folders import label_images
from bimo.text.charsets import is_han
from bimo.text.regions import region_of

log = logging.getLogger(__name__)
EM = 160  # pixels


@dataclass(frozen=True)
class CheckResult:
    """The `suspects` among so many glyphs `checked`, worst first, and the `report` that shows them.

    `unchecked` are the Chinese characters that have no printed form to be compared with.
    """

    suspects: list[Suspect]
    checked: int
    unchecked: str
    report: Path | None


def check(
    glyphs: PathLike,
    output: PathLike | None = None,
    *,
    region: str | None = None,
    forms: PathLike | None = None,
    font_number: int | None = None,
    encoding: str | None = None,
) -> CheckResult:
    """Find the faulty Chinese characters in a font, a UFO, or a folder of images such as 永.png.

    An `output` in .html or .png gets a picture of each. docs/check.md describes the method.
    """
    path, target = Path(glyphs), None if output is None else output_path(output, report.SUFFIXES)
    if target and target.resolve() == path.resolve():
        raise BimoError(f"The report would replace {path}. Choose another output.")
    if not (found := [w for w in _glyphs_in(path, font_number, encoding) if is_han(w.char)]):
        raise BimoError(
            f"{path} has no Chinese characters to check. Give a font, or a folder of images named "
            "by character, such as 永.png."
        )
    own = Face.open(forms) if forms else None
    printed = Forms(region_of((written.char for written in found), region), own)
    unchecked = "".join(dict.fromkeys(w.char for w in found if w.char not in printed))
    if not (known := [written for written in found if written.char in printed]):
        raise lacking(unchecked)
    if unchecked:
        log.warning(
            "Not checked, for want of a source form: %s. Name a font that has them with --forms.",
            name_chars(unchecked),
        )
    suspects = proofread(known, printed, any_region=region is None)
    if target:
        report.save_report(suspects, path.resolve().name, len(known), target)
    return CheckResult(suspects, len(known), unchecked, target)


def _glyphs_in(path: Path, number: int | None, encoding: str | None) -> Iterator[Written]:
    if not path.exists():
        raise BimoError(f"There is no file or folder {path}.")
    if (path / "metainfo.plist").is_file():
        return _in_font(read_ufo(path))
    if path.suffix.lower() in FONTS and not path.is_dir():
        return _in_font(Original.of_font(path.name, read_bytes(path, LARGEST_FILE), number))
    return _in_images(folder_entries(path) if path.is_dir() else [file_entry(path)], encoding)


def _in_font(original: Original) -> Iterator[Written]:
    """FreeType draws a compiled font many times quicker than its outlines can be parsed."""
    typeface = open_typeface(original)
    face = None if original.is_ufo else Face(original.data, original.name)
    for char in sorted(typeface.cmap):
        yield Written(char, f"U+{ord(char):04X}", partial(_font_ink, typeface, face, char))


def _font_ink(typeface: Typeface, face: Face | None, char: str) -> Ink:
    with blaming("its outline is damaged"):
        return face.as_set(char, EM, EM // 3) if face else fonts.ink_of(typeface.glyph(char), EM)


def _in_images(entries: list[Entry], encoding: str | None) -> Iterator[Written]:
    labelled, others = label_images(entries, encoding)
    if labelled and (nameless := [entry.name for entry in others]):
        log.warning("Images that name no character: %d, such as %s.", len(nameless), nameless[0])
    for entry, char in labelled:
        yield Written(char, entry.name.partition("/")[2], partial(_image_ink, entry, char))


def _image_ink(entry: Entry, char: str) -> Ink:
    """Black on white is taken as it is, specks and all. Anything else is cleaned like a sample."""
    picture: Image.Image = next(images.pictures(entry.read(), entry.name))[1]
    grey = np.asarray(picture.convert("L"))
    corners = grey[:: max(len(grey) - 1, 1), :: max(grey.shape[1] - 1, 1)]
    clean = (
        corners.mean() > 180
        and np.mean(grey > 245) > 0.4
        and np.mean((grey > 245) | (grey < 40)) > 0.8
    )
    return ~grey if clean else ink_of(picture, char)
