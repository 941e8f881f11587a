"""The images in a folder: single glyphs, which a name or a table labels, and pages."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from bimo.errors import BimoError
from bimo.progress import track
from bimo.samples import images, tables
from bimo.samples.cleaning import ink_of
from bimo.samples.entries import Entry, folder_entries
from bimo.samples.names import named
from bimo.samples.sample import SIZE_KEY, Sample

log = logging.getLogger(__name__)


def read_folder(folder: Path, encoding: str | None = None) -> list[Sample]:
    """Every labelled image at any depth, in the order of their names."""
    if not folder.is_dir():
        raise BimoError(f"There is no folder {folder}.")
    samples, _ = read_labelled(folder_entries(folder), encoding)
    if not samples:
        raise BimoError(f"{folder} has no images named by character, such as 永.png.")
    return samples


def read_labelled(
    entries: Sequence[Entry],
    encoding: str | None = None,
    by_name: bool = True,
    letters: bool = False,
) -> tuple[list[Sample], list[Entry]]:
    """The samples, and the images that have no label."""
    labelled, others = label_images(entries, encoding, by_name, letters)
    return read_samples(labelled), others


def label_images(
    entries: Sequence[Entry],
    encoding: str | None = None,
    by_name: bool = True,
    letters: bool = False,
) -> tuple[list[tuple[Entry, str]], list[Entry]]:
    """Each image with its label, and those that have none. A table's label beats a name's."""
    found = [entry for entry in entries if entry.suffix in images.SUFFIXES]
    labels = named(found, letters) if by_name else {}
    labels |= tables.read_tables(
        [e for e in entries if e.suffix in tables.SUFFIXES], found, encoding
    )
    labelled = [(entry, char) for entry in found if (char := labels.get(entry.name))]
    return labelled, [entry for entry in found if entry.name not in labels]


def read_samples(labelled: Sequence[tuple[Entry, str]]) -> list[Sample]:
    """An image that cannot be read is named and left out."""
    samples: list[Sample] = []
    for entry, char in track(labelled, "reading images", len(labelled)):
        try:
            samples += _samples(entry, char)
        except BimoError as error:
            log.warning("Left out: %s", error)
    return samples


def pages_of(entries: Sequence[Entry]) -> Iterator[images.Page]:
    """The pages of each file, one at a time. One that cannot be read is named and left out."""
    for entry in track(entries, "cutting pages", len(entries)):
        try:
            for name, page in images.pictures(entry.read(), entry.name.partition("/")[2]):
                yield name, np.asarray(page.convert("RGB"))
        except BimoError as error:
            log.warning("Left out: %s", error)


def _samples(entry: Entry, char: str) -> list[Sample]:
    samples = []
    for name, picture in images.pictures(entry.read(), entry.name):
        if (ink := ink_of(picture, char)).size:
            sample = Sample.of(char, ink, name.partition("/")[2])
            samples.append(replace(sample, size=_size(picture)))
        else:
            log.warning("Left out: %s is blank.", name)
    return samples


def _size(picture: Image.Image) -> float:
    """The size that `scan` noted in the file, or 0."""
    noted = str(picture.info.get(SIZE_KEY))
    return float(noted) if re.fullmatch(r"[0-9]{1,2}\.[0-9]{3}", noted) else 0
