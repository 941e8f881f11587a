import numpy as np
import pytest

from bimo.glyph.forms import Forms
from bimo.glyph.raster import rasterise
from bimo.output.works.seal import cut_seal


def impression(text, relief):
    outline = cut_seal([Forms().form(char, 160) for char in text], relief, 0)
    return rasterise(outline.placed(100, (50, 50)), 100, 100)[12:88, 12:88] / 255


def test_a_seal_reads_down_from_the_right():
    red = impression("鷹一一一", relief=True)
    quarters = [red[:38, 38:], red[38:, 38:], red[:38, :38], red[38:, :38]]
    assert np.argmax([quarter.any(axis=1).sum() for quarter in quarters]) == 0


@pytest.mark.parametrize("text", ["永", "王羲之", "江山風月主人"])
def test_relief_is_the_reverse_of_intaglio(text):
    cut, raised = impression(text, False), impression(text, True)
    assert cut.mean() > 0.5 > raised.mean()
    assert np.corrcoef(cut.ravel(), raised.ravel())[0, 1] < -0.5
