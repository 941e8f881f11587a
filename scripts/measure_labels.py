"""How often labels are doubted: python scripts/measure_labels.py MASTERS

MASTERS holds <script>/<style>/永.tif. Each style gives 500 glyphs, which are vetted as they are
labelled, with every tenth label swapped for another, with every tenth that has a simplified name
under that name, and with all of those under their simplified names.
"""

import logging
import random
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from bimo.glyph.forms import Forms
from bimo.samples.labels import vet
from bimo.samples.sample import Sample
from bimo.text.conversion import convert

COUNT = 500


def doubted(samples: list[Sample], labels: dict[int, str]) -> tuple[int, int]:
    """How many of the relabelled samples are doubted, or of them all, and out of how many."""
    changed = [replace(s, char=labels.get(n, s.char)) for n, s in enumerate(samples)]
    flags = [s.doubtful for n, s in enumerate(vet(changed, Forms())) if n in labels or not labels]
    return sum(flags), len(flags)


def measure(style: Path) -> list[tuple[int, int]]:
    samples = [
        Sample.of(path.name[0], 255 - np.asarray(Image.open(path).convert("L")), path.name)
        for path in random.Random(1).sample(sorted(style.glob("*.tif")), COUNT)
    ]
    swapped = {n: samples[n - 1].char for n in range(0, COUNT, 10)}
    names = enumerate(convert(sample.char, "simplified") for sample in samples)
    simplified = {n: char for n, char in names if char != samples[n].char}
    some = dict(list(simplified.items())[::10])
    return [doubted(samples, labels) for labels in ({}, swapped, some, simplified)]


def main(masters: Path) -> None:
    logging.disable(logging.WARNING)
    print(f"{'doubted':16}{'as given':>10}{'swapped':>10}{'a few':>10}{'all':>10}")
    for script in sorted(masters.glob("*/")):
        counts = {style.name: measure(style) for style in sorted(script.glob("*/"))}
        for name, row in [*counts.items(), (script.name.upper(), np.sum([*counts.values()], 0))]:
            print(f"{name:16}" + "".join(f"{some / total:10.1%}" for some, total in row))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
