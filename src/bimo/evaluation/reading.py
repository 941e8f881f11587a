"""Glyphs to score, exactly as they were drawn: cleaning would hide a method's specks and blur."""

import logging
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np

from bimo.errors import BimoError
from bimo.evaluation.overlap import SIDE
from bimo.glyph.face import Face
from bimo.glyph.ink import Ink, cropped, resized
from bimo.progress import track
from bimo.samples import images
from bimo.samples.entries import Entry, folder_entries
from bimo.samples.folders import label_images

log = logging.getLogger(__name__)
Glyphs = dict[str, Ink]
LONGEST_SIDE = 1024  # pixels; a larger glyph is shrunk as it is read


def labelled(folder: Path) -> dict[str, Entry]:
    """The first image of each character."""
    if not folder.is_dir():
        raise BimoError(f"There is no folder {folder}.")
    first: dict[str, Entry] = {}
    for entry, char in label_images(folder_entries(folder))[0]:
        first.setdefault(char, entry)
    if not first:
        raise BimoError(f"{folder} has no images named by character, such as 永.png.")
    return first


def read_truth(folder: Path) -> Glyphs:
    """An image that cannot be used is an error, since leaving it out would change the test."""
    entries = labelled(folder)
    pictures = ((c, _ink(entry)) for c, entry in entries.items())
    glyphs = _upright(track(pictures, "reading the truth", len(entries)), folder)
    if blank := [entry.name for char, entry in entries.items() if char not in glyphs]:
        raise BimoError(f"The truth {blank[0]} is blank, or too faint to score against.")
    return glyphs


def read_drawn(path: Path, chars: Collection[str]) -> Glyphs:
    """Those of `chars` that a font or a folder has ink for."""
    if not path.exists():
        raise BimoError(f"There is no file or folder {path}.")
    if not path.is_dir():
        face = Face.open(path)
        drawn = {c: cropped(face.as_set(c, SIDE, SIDE // 2)).copy() for c in chars if c in face}
        return {char: ink for char, ink in drawn.items() if ink.size}
    entries, inks = labelled(path), {}
    for char in track(chars, "reading glyphs", len(chars)):
        try:
            if char in entries:
                inks[char] = _ink(entries[char])
        except BimoError as error:
            log.warning("Counted as missing: %s", error)
    return _upright(inks.items(), path)


def _ink(entry: Entry) -> Ink:
    grey = np.asarray(next(images.pictures(entry.read(), entry.name))[1].convert("L"))
    return ~(resized(grey, LONGEST_SIDE) if max(grey.shape) > LONGEST_SIDE else grey)


def _upright(found: Iterable[tuple[str, Ink]], folder: Path) -> Glyphs:
    """Cropped, less the blank ones. The whole folder is inverted if its borders are dark."""
    inks = dict(found)
    borders = [np.r_[ink[0], ink[-1], ink[:, 0], ink[:, -1]].mean() for ink in inks.values()]
    if inks and np.median(borders) > 180:
        log.warning("The images in %s are taken to be light on dark.", folder)
        inks = {char: ~ink for char, ink in inks.items()}
    return {char: close for char, ink in inks.items() if (close := cropped(ink)).size}
