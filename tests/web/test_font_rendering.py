from base64 import b64encode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import bimo
from bimo.evaluation.overlap import overlap


@pytest.mark.parametrize("suffix", ["ttf", "otf", "woff2"])
def test_a_browser_sets_a_font_across_and_down(browser, tmp_path, suffix):
    path = bimo.font("颜真卿", tmp_path / f"a.{suffix}", chars="永", region="mainland").path
    page = browser.new_page()
    page.set_content(
        f"<style>@font-face {{ font-family: a; src: url(data:;base64,"
        f"{b64encode(path.read_bytes()).decode()}) }} p {{ font: 100px/1 a; float: left }}</style>"
        "<p>永，</p><p style='writing-mode: vertical-rl'>永，</p>"
    )
    assert page.evaluate("document.fonts.load('100px a').then((f) => f[0].status)") == "loaded"
    shots = (Image.open(BytesIO(p.screenshot())).convert("L") for p in page.locator("p").all())
    across, down = (np.asarray(shot) < 128 for shot in shots)
    page.close()
    assert (across.shape, down.shape) == ((100, 200), (200, 100))
    assert overlap([np.uint8(255) * across[:, :100]], [np.uint8(255) * down[:100]]).iou > 0.85
    assert 0 < across[:, 100:].sum() == across[50:, 100:150].sum()  # the comma's lower left
    assert 0 < down[100:].sum() == down[100:150, 50:].sum()  # and its upper right
