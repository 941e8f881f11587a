import numpy as np
import pytest
import torch

from bimo.engines import Request
from bimo.engines.brush.drawing import BrushWriter
from bimo.engines.brush.weights import Hand, load_base, pack, unpack
from bimo.engines.warping import after_jitter, bending, blur, random_flow, warp
from bimo.glyph.forms import Forms
from bimo.training.muon import orthogonalised


@pytest.fixture(scope="module")
def form():
    return torch.from_numpy(Forms().form("永", 128))[None, None] / 255


def test_a_constant_flow_is_a_shift(form):
    flow = torch.zeros(1, 2, 16, 16)
    flow[:, 0] = 3 / 64
    torch.testing.assert_close(warp(form, flow), form.roll(-3, 3), atol=1e-3, rtol=0)


def test_a_slant_costs_no_bending():
    slant = torch.linspace(-1, 1, 16)[:, None].expand(1, 2, 16, 16)
    assert bending(slant) < 1e-10 < bending(slant**2)


def test_a_flow_can_be_carried_over_to_a_jittered_form(form):
    random, form = torch.Generator().manual_seed(0), blur(form, 1)
    flow, jitter = blur(random_flow(1, 16, 0.2, random), 2), random_flow(1, 6, 0.04, random)
    wanted, jittered = warp(form, flow), warp(form, jitter)
    left = (warp(jittered, after_jitter(flow, jitter)) - wanted).abs().mean()
    assert left < 0.3 * (warp(jittered, flow) - wanted).abs().mean()


def test_muon_evens_out_singular_values():
    random = torch.Generator().manual_seed(0)
    matrix = torch.randn(16, 64, generator=random) * torch.logspace(0, 1, 16)[:, None]
    values = torch.linalg.svdvals(orthogonalised(matrix).float())
    assert values.min() > 0.6 and values.max() < 1.3


def test_a_packed_hand_keeps_its_changes():
    base, changed = load_base(), load_base()
    random = torch.Generator().manual_seed(0)
    with torch.no_grad():
        for weight in changed.inker.parameters():
            weight += 0.01 * torch.randn(weight.shape, generator=random)
    hand = unpack(pack(Hand(changed, 3, 0.25), base), load_base())
    assert (hand.row, hand.gain) == (3, 0.25)
    for got, wanted in zip(hand.brush.parameters(), changed.parameters(), strict=True):
        assert (got - wanted).square().mean().sqrt() < 0.0025


def test_a_batch_equals_its_items_one_by_one():
    writer = BrushWriter(Hand(load_base(), 5))
    requests = [Request("永"), Request("國", 7), Request("一")]
    for request, together in zip(requests, writer.draw(requests, Forms()), strict=True):
        (alone,) = writer.draw([request], Forms())
        assert np.mean((alone > 0) != (together > 0)) < 0.002
