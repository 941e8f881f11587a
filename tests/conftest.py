import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from PIL import Image, ImageFilter, ImageOps

from bimo.glyph.forms import Forms

os.environ["OMP_NUM_THREADS"] = "1"  # each of the two workers has a core
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real calligraphy, which is not part of the project."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the calligraphy corpus in ../shared/data")
    return SHARED / "data"


@pytest.fixture(scope="session")
def command():
    """Run `bimo` in a process of its own."""

    def run(*arguments, **options):
        line = [sys.executable, "-m", "bimo", *map(str, arguments)]
        return subprocess.run(line, capture_output=True, encoding="utf-8", check=False, **options)

    return run


@pytest.fixture
def quick_learning(monkeypatch):
    """Take a few steps of learning only, for tests of what comes before and after it."""
    monkeypatch.setattr("bimo.engines.brush.adapting._effort", lambda count: 0.03)


@pytest.fixture(scope="session")
def write_hand():
    """Fill a folder with a made-up hand: the printed forms, slanted and made bolder."""

    def write(folder, chars, slant=0.25, bolder=5):
        folder.mkdir(parents=True)
        for char in chars:
            form = Image.fromarray(np.pad(Forms().form(char, 128), 32))
            leaning = form.transform(form.size, Image.AFFINE, (1, slant, -96 * slant, 0, 1, 0))
            ImageOps.invert(leaning.filter(ImageFilter.MaxFilter(bolder))).save(
                folder / f"{char}.png"
            )
        return folder

    return write
