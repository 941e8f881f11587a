"""Fit the linear map of bimo.samples.likeness: python scripts/make_likeness.py MASTERS

MASTERS holds <script>/<style>/永.tif. The axes are those along which a written glyph and its
printed form agree most, beside how much they differ.
"""

import random
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.linalg import eigh

from bimo.glyph.forms import Forms
from bimo.samples.likeness import FORM_SIDE, MAP, edges

HELD_OUT = ("jin-nong", "mi-fu", "zhiyong")  # one of each script, to measure on
EACH, AXES, SHRINKAGE = 2000, 160, 0.15


def main(masters: Path) -> None:
    forms, chance = Forms(), random.Random(0)
    styles = [s for s in sorted(masters.glob("*/*/")) if s.name not in HELD_OUT]
    paths = [p for s in styles for p in chance.sample(sorted(s.glob("*.tif")), EACH)]
    paths = [p for p in paths if p.name[0] in forms]
    written = edges(255 - np.asarray(Image.open(p).convert("L")) for p in paths)
    printed = edges(forms.form(p.name[0], FORM_SIDE) for p in paths)
    means = {"written": written.mean(0), "printed": printed.mean(0)}
    x, y = written - means["written"], printed - means["printed"]
    agree, differ = (x.T @ y + y.T @ x) / 2, (x - y).T @ (x - y)
    differ += SHRINKAGE * differ.diagonal().mean() * np.eye(len(differ))
    gains, axes = eigh(agree, differ, subset_by_index=(len(agree) - AXES, len(agree) - 1))
    arrays = means | {"axes": axes * np.sqrt(gains / (gains + 0.5))}
    np.savez_compressed(MAP, **{name: a.astype(np.float16) for name, a in arrays.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
