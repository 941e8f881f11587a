import numpy as np
import pytest
import torch
from scipy.linalg import sqrtm
from skimage import data

from bimo.evaluation.distances import frechet, l1, ssim
from bimo.evaluation.inception import Inception
from bimo.glyph.forms import Forms

EGYPTIAN_CAT, ESPRESSO = 285, 967


def test_frechet_is_the_textbook_formula():
    random = np.random.default_rng(0)
    a, b = (random.normal(n, 1, (80 + n, 6)) @ random.normal(size=(6, 6)) for n in (0, 1))
    p, q = np.cov(a.T), np.cov(b.T)
    expected = np.sum((a.mean(0) - b.mean(0)) ** 2) + np.trace(p + q - 2 * sqrtm(p @ q).real)
    assert frechet(a, b) == pytest.approx(expected)


def test_frechet_is_exact_with_fewer_samples_than_features():
    a = np.random.default_rng(0).normal(size=(5, 100))
    assert frechet(a, a + 2) == pytest.approx(400)


def test_ssim_and_l1_of_flat_greys():
    white, grey = np.zeros((32, 32), np.uint8), np.full((32, 32), 51, np.uint8)
    assert l1(white, grey) == l1(grey, white) == pytest.approx(0.2)
    assert ssim(white, grey) == pytest.approx(2 * 0.8 / (1 + 0.8**2), abs=1e-3)


def test_inception_knows_a_cat_and_an_espresso():
    model = Inception()
    for photo, label in ((data.chelsea(), EGYPTIAN_CAT), (data.coffee(), ESPRESSO)):
        chances = model.logits(torch.from_numpy(photo).permute(2, 0, 1)[None] / 255).softmax(1)
        assert chances[0, label] > 0.9


def test_features_hardly_depend_on_precision_or_batch():
    glyphs = [Forms().form(char, 256) for char in "永山"]
    exact = Inception(torch.float32)
    alone = np.concatenate([exact.features([glyph]) for glyph in glyphs])
    error = np.linalg.norm(Inception().features(glyphs) - alone)
    assert alone.shape == (2, 2048) and error < 0.05 * np.linalg.norm(alone[0] - alone[1])
