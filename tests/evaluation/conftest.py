import pytest

import bimo

CHARS = "的一是不了在人有"
NARROW = ("bimo.evaluation.recogniser.network.WIDTHS", (8, 16, 32, 64))


@pytest.fixture(autouse=True)
def narrow_and_uncached(monkeypatch, tmp_path):
    """A recogniser that trains in seconds, and none of the user's own."""
    monkeypatch.setattr(*NARROW)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *a, **k: tmp_path / "cache")


@pytest.fixture(scope="session")
def corpus(tmp_path_factory, write_hand):
    """Three upright hands that stand for regular script, and three leaning ones for clerical."""
    folder = tmp_path_factory.mktemp("corpus")
    for script, slant in (("regular", 0), ("clerical", 0.5)):
        for n in range(3):
            write_hand(folder / script / f"hand-{n}", CHARS, slant + 0.02 * n, 3 + 2 * (n % 2))
    return folder


@pytest.fixture(scope="session")
def trained(tmp_path_factory, corpus):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*NARROW)
        patch.setattr("bimo.evaluation.recogniser.training.BATCH", 32)
        output = tmp_path_factory.mktemp("recogniser") / "small.safetensors"
        return bimo.recogniser(corpus, output, steps=60)
