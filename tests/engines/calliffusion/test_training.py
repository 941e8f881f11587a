import json
import os
from dataclasses import replace

import pytest
import torch

import bimo
from bimo.engines.calliffusion.encoder import Words
from bimo.engines.calliffusion.lessons import is_gap, lessons_of, range_of
from bimo.engines.calliffusion.model import Denoiser, Shape
from bimo.engines.calliffusion.posture import Posture, posed, posture_of
from bimo.engines.calliffusion.pretraining import PRESETS, Denoising
from bimo.engines.calliffusion.weights import load_checkpoint
from bimo.glyph.forms import Forms
from bimo.samples.corpus import masters_of
from bimo.samples.sample import Sample
from bimo.text.prompts import Prompt
from bimo.training.loop import fit


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, write_hand):
    """Eleven hands. All wrote 的一是不明齉, and only ten wrote 人."""
    root = tmp_path_factory.mktemp("corpus")
    for n in range(11):
        script = "regular" if n else "clerical"
        write_hand(root / script / f"hand{n}", "的一是不明齉" + "人" * bool(n), slant=n / 40)
    return root


def test_rare_and_unreadable_characters_and_ming_are_left_out(corpus):
    assert set(range_of(masters_of(corpus), None)) == set("的一是不")


def test_lessons_leave_gaps_and_never_name_a_stranger(corpus, monkeypatch):
    monkeypatch.setattr("bimo.engines.calliffusion.lessons.GAP", 4)
    masters = masters_of(corpus)
    lessons = lessons_of(masters, "的一是不", strangers=2)
    pairs = {(char, m) for char in "的一是不" for m in masters}
    gaps = {(char, m) for char, m in pairs if is_gap(char, m, masters)}
    assert gaps and {p.chars for p in lessons.prompts} == {*"的一是不", ""}
    whole = {p for p in lessons.prompts if p.chars and p.style}
    assert whole == {Prompt(char, m.script, m.name) for char, m in pairs - gaps}
    assert len(lessons.images) == len(whole) + 10 * 2 + 1


def test_a_trained_checkpoint_draws(corpus, tmp_path, monkeypatch):
    path = bimo.train("calliffusion", corpus, tmp_path / "run", preset="tiny")
    log = [json.loads(line) for line in (path.parent / "log.jsonl").read_text().splitlines()]
    assert log[-1]["losses"]["denoising"] < 0.85 * log[0]["losses"]["denoising"]
    assert load_checkpoint(path).chars == "一不是的"
    monkeypatch.setenv("BIMO_CALLIFFUSION", str(path))
    with pytest.raises(bimo.BimoError, match="knows 4 characters"):
        bimo.glyphs(None, tmp_path, prompt="人字 hand1", engine="calliffusion")
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(bimo.BimoError, match="damaged"):
        load_checkpoint(path)


def test_the_paper_preset_has_its_published_size():
    paper = PRESETS["paper"]
    with torch.device("meta"):
        unet = Denoiser(paper.shape).unet
    assert round(sum(weight.numel() for weight in unet.parameters()) / 1e6) == 860
    assert (unet.config.sample_size, unet.config.cross_attention_dim) == (64, 768)
    assert (paper.batch, paper.rate, paper.decay) == (16, 1e-5, 1e-6)


def test_the_papers_loss_is_the_error_in_the_noise(monkeypatch):
    """Eq. 5, with a network that gives back what it is shown."""
    monkeypatch.setattr(Denoiser, "forward", lambda _, noisy, time, words: noisy)
    model, ones = Denoiser(Shape((32,) * 4, 1)), torch.ones(1, 3, 64, 64)
    kept = float((1 - torch.linspace(1e-4, 0.02, 1000)[:501]).prod())
    expected = (2 - (kept**0.5 + 2 * (1 - kept) ** 0.5)) ** 2
    loss = model.loss(ones, 2 * ones, torch.tensor([500]), Words(None, None))
    assert float(loss) == pytest.approx(expected, rel=1e-3)


LARGE = pytest.mark.skipif(not os.environ.get("BIMO_LARGE_TESTS"), reason="needs 16 GB of memory")


@pytest.mark.parametrize("shape", [Shape((32,) * 4, 1), pytest.param(None, marks=LARGE)])
def test_the_paper_preset_takes_a_step(corpus, shape):
    preset = replace(PRESETS["paper"], shape=shape or PRESETS["paper"].shape, steps=1, batch=1)
    model = Denoiser(preset.shape)
    watched = model.unet.mid_block.attentions[0].transformer_blocks[0].attn2.to_v.weight
    before = watched.detach().clone()
    fit(Denoising(model, lessons_of(masters_of(corpus)[:1], "的", 1), preset))
    assert float((watched.detach() - before).abs().max()) == pytest.approx(1e-5, rel=0.05)


@pytest.mark.parametrize("posture", [Posture(1.3, 0, 0.09), Posture(0.6, 0, 0.05)])
def test_a_posed_glyph_has_that_posture(posture):
    sample = Sample.of("王", Forms().form("王", 200), "")
    found = posture_of([posed(sample, posture, Forms())], Forms())
    assert found.breadth == pytest.approx(posture.breadth, rel=0.2)
    assert found.stroke == pytest.approx(posture.stroke, rel=0.25)
