import numpy as np
import pytest
from PIL import Image

import bimo
from bimo.glyph.forms import Forms


@pytest.fixture
def server(tmp_path):
    with bimo.serve(0, tmp_path / "styles") as running:
        yield running


@pytest.fixture(scope="session")
def page_photo(tmp_path_factory):
    """A page of two columns, and its text."""
    text, paper = "天地玄黄宇宙洪荒日月", np.zeros((900, 460), np.uint8)
    for n, char in enumerate(text):
        top, left = 60 + 156 * (n % 5), 250 - 180 * (n // 5)
        paper[top : top + 140, left : left + 140] = Forms("mainland").form(char, 140)
    path = tmp_path_factory.mktemp("photo") / "IMG_0012.jpg"
    Image.fromarray((235 - 0.8 * paper).astype(np.uint8)).save(path)
    return path, text
