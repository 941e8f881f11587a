"""Folders of images that are named by character."""

import logging
from pathlib import Path

import numpy as np
from PIL import Image

from bimo.errors import BimoError
from bimo.samples.sample import Sample

log = logging.getLogger(__name__)


def read_folder(folder: Path) -> list[Sample]:
    """Every image named like 永.png or 永_2.png, in the order of their names."""
    if not folder.is_dir():
        raise BimoError(f"There is no folder {folder}.")
    samples = []
    for path in sorted(folder.iterdir()):
        char = path.stem.split("_")[0]
        if len(char) == 1:
            with Image.open(path) as image:
                samples.append(Sample.of(char, 255 - np.asarray(image.convert("L")), path.name))
    if not samples:
        raise BimoError(f"{folder} has no images named by character, such as 永.png.")
    return samples
