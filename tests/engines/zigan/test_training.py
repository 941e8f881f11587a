from dataclasses import replace

import numpy as np
import pytest
import torch

from bimo.engines.zigan import losses
from bimo.engines.zigan.images import enlarged, prepared, printed
from bimo.engines.zigan.presets import METHODS, PRESETS, Method, Preset
from bimo.engines.zigan.training import Glyphs, Translating
from bimo.glyph.forms import Forms
from bimo.glyph.ink import grown
from bimo.training.loop import fit

LOSSES = {"gan": 1, "cycle": 1e2, "identity": 1e4, "pixel": 1e6, "constancy": 1e8, "style": 1e10}


def stage_of(preset, chars="永和春風國人"):
    forms, side = Forms(), preset.size.side
    real = prepared((grown(forms.form(char, 128), 2) for char in chars), side)
    return Translating(
        Glyphs(real, printed(chars, forms, side), printed("書道", forms, side)), preset, 0
    )


def generators_loss(stage, step):
    return dict(stage.losses(torch.Generator().manual_seed(0), step / stage.steps))["generators"]


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [  # the weights of the losses above, over both directions, on a run's first two batches
        ("zigan", (10, 20, 20, 100, 20, 0), (10, 20, 20, 0, 0, 20)),
        ("no-style", (10, 20, 20, 100, 20, 0), (10, 20, 20, 0, 0, 0)),
        ("no-alignment", (10, 20, 20, 0, 0, 0), (10, 20, 20, 0, 0, 20)),
        ("pix2pix", (1, 0, 0, 100, 0, 0), (1, 0, 0, 100, 0, 0)),
        ("zi2zi", (1, 0, 0, 100, 15, 0), (1, 0, 0, 100, 15, 0)),
        ("cyclegan", (2, 20, 10, 0, 0, 0), (2, 20, 10, 0, 0, 0)),
    ],
)
def test_the_full_objective_has_its_published_weights(name, first, second, monkeypatch):
    for loss, value in LOSSES.items():
        constant = torch.tensor(value, dtype=torch.float64)
        monkeypatch.setattr(losses, f"{loss}_loss", lambda *_, constant=constant: constant)
    stage = stage_of(Preset(METHODS.get(name, Method()), PRESETS["tiny"].size))
    for step, weights in enumerate((first, second)):
        assert generators_loss(stage, step) == np.dot(weights, [*LOSSES.values()])


@pytest.mark.parametrize("name", METHODS)
def test_every_ablation_and_baseline_trains(name):
    stage = stage_of(Preset(METHODS[name], replace(PRESETS["tiny"].size, steps=2)))
    before = {key: weight.clone() for key, weight in stage.model.named_parameters()}
    fit(stage)
    assert not [k for k, w in stage.model.named_parameters() if w.ndim == 4 and w.equal(before[k])]


def test_the_paper_preset_has_its_schedule_and_takes_a_step():
    paper = PRESETS["paper"]
    assert (paper.size.batch, paper.size.unpaired, paper.size.side) == (16, 6000, 256)
    stage = stage_of(Preset(paper.method, replace(paper.size, batch=2)), "永和春")
    assert stage.steps == 1500 * 2 * 2
    rates = [stage.rate(epoch / 1500) for epoch in (0, 499, 500, 999, 1000, 1499)]
    assert rates == [1, 1, 0.5, 0.5, 0.25, 0.25]
    for (adam,) in stage.optimisers.values():
        assert (adam.defaults["lr"], adam.defaults["betas"]) == (3e-4, (0.5, 0.999))
    watched = [
        w for name, w in stage.model.named_parameters() if "encoder.0" in name and w.ndim == 4
    ]
    before, stage.steps = [weight.clone() for weight in watched], 1
    fit(stage)
    moves = [float((a - b).detach().abs().max()) for a, b in zip(watched, before, strict=True)]
    assert moves == pytest.approx([3e-4] * 6, rel=0.01)  # Adam's first step is its rate


def test_an_epoch_shows_every_pair_between_unpaired_batches():
    stage = stage_of(Preset(Method(), replace(PRESETS["tiny"].size, batch=4)))
    batches = [stage.batch(step, torch.Generator()) for step in range(4)]
    assert [paired for *_, paired in batches] == [True, False, True, False]
    glyphs = stage.glyphs
    pairs = torch.cat([stage.signed(glyphs.paired), stage.signed(glyphs.real)], 1)
    shown = torch.cat([torch.cat([x, y], 1) for x, y, paired in batches if paired])
    assert shown.unique(dim=0).equal(pairs.unique(dim=0))


def test_a_glyph_is_prepared_with_its_long_side_filling_the_square():
    ink = np.zeros((90, 90), np.uint8)
    ink[10:30, 5:85] = 255
    dark = prepared([ink], 256)[0, 0] < 128
    assert dark[96:160].all() and dark.sum() == 64 * 256


def test_a_pair_is_enlarged_alike():
    x = printed("永和春風", Forms(), 64) / 127.5 - 1
    a, b = enlarged(x, -x, torch.Generator().manual_seed(0))
    assert torch.allclose(a, -b) and not torch.allclose(a, x, atol=0.1)
