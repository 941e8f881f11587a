"""Folders and fonts as glyphs by character. A survey shows few, so each is read only if dealt."""

import logging
from functools import cache, partial
from pathlib import Path

from bimo.errors import BimoError
from bimo.evaluation.survey.questions import Shelf
from bimo.files import read_bytes
from bimo.glyph.face import LARGEST_FILE
from bimo.glyph.ink import Ink
from bimo.output.gaps.original import Original
from bimo.output.gaps.typeface import Typeface, open_typeface
from bimo.samples import fonts, images
from bimo.samples.cleaning import ink_of
from bimo.samples.entries import Entry, folder_entries
from bimo.samples.folders import label_images
from bimo.samples.names import char_in
from bimo.text.charsets import is_han
from bimo.text.masters import SCRIPTS
from bimo.text.prompts import script_named

log = logging.getLogger(__name__)


def shelf(path: Path, encoding: str | None) -> Shelf:
    """The Chinese characters of a font or a folder. Of several specimens, the first is taken."""
    if not path.exists():
        raise BimoError(f"There is no file or folder {path}.")
    found = _in_folder(path, encoding) if path.is_dir() else _in_font(path)
    if not (han := {char: cache(read) for char, read in found.items() if is_han(char)}):
        raise BimoError(
            f"{path} has no Chinese characters. Give a font, or a folder of images such as 永.png."
        )
    return han


def letter_shelves(root: Path) -> dict[str, Shelf]:
    """Each script's images by file name, from a folder that is named after the script."""
    if not root.is_dir():
        raise BimoError(f"There is no folder {root}.")
    found: dict[str, Shelf] = {}
    for folder in sorted(p for p in root.iterdir() if p.is_dir() and not p.name.startswith(".")):
        files = [entry for entry in folder_entries(folder) if entry.suffix in images.SUFFIXES]
        if not (script := script_named(folder.name)):
            log.warning("Not read: %s. The scripts are %s.", folder, ", ".join(SCRIPTS))
        elif files:
            more = {e.name: partial(_image, e, char_in(e.stem) or "?") for e in files}
            found[script] = {**found.get(script, {}), **more}
    return {script: found[script] for script in SCRIPTS if script in found}


def _in_folder(path: Path, encoding: str | None) -> Shelf:
    labelled, _ = label_images(folder_entries(path), encoding)
    return {char: partial(_image, entry, char) for entry, char in reversed(labelled)}


def _in_font(path: Path) -> Shelf:
    typeface = open_typeface(Original.of_font(path.name, read_bytes(path, LARGEST_FILE), None))
    return {char: partial(_outline, typeface, char) for char in typeface.cmap}


def _image(entry: Entry, char: str) -> Ink:
    return _inked(ink_of(next(images.pictures(entry.read(), entry.name))[1], char), entry.name)


def _outline(typeface: Typeface, char: str) -> Ink:
    name = f"its glyph in {typeface.name}"
    if char not in typeface:
        raise BimoError(f"{name} is blank.")
    return _inked(fonts.ink_of(typeface.glyph(char)), name)


def _inked(ink: Ink, name: str) -> Ink:
    if not ink.size:
        raise BimoError(f"{name} is blank.")
    return ink
