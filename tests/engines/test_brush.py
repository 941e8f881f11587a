from pathlib import Path

import cv2
import numpy as np
import pytest
import torch

from bimo.engines import Request
from bimo.engines.brush.drawing import BrushWriter
from bimo.engines.brush.pairs import Pairs
from bimo.engines.brush.reach import warn_if_beyond
from bimo.engines.brush.stages import align
from bimo.engines.brush.weights import Hand, load_base, pack, unpack
from bimo.engines.warping import after_jitter, bending, blur, random_flow, warp
from bimo.glyph.face import Face
from bimo.glyph.forms import DATA, Forms
from bimo.glyph.ink import cropped, skeleton, stroke_length
from bimo.style.scribe import Scribe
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


@pytest.mark.parametrize("sketches", [False, True])
def test_a_batch_equals_its_items_one_by_one(sketches):
    writer = BrushWriter(Hand(load_base(), 5, sketches=sketches))
    requests = [Request("永"), Request("國", 7), Request("鬱"), Request("一", plainness=1)]
    for request, together in zip(requests, writer.draw(requests, Forms()), strict=True):
        (alone,) = writer.draw([request], Forms())
        assert np.mean((alone > 0) != (together > 0)) < 0.004


def inks(style, chars, plainness=0):
    scribe = Scribe(style, "taiwan")
    fields = scribe.writer.draw([Request(char, 0, plainness) for char in chars], scribe.forms)
    return [np.uint8(255) * (field > 0) for field in fields]


def parts(glyphs):
    return sum(cv2.connectedComponents(glyph)[0] - 1 for glyph in glyphs)


def test_semi_cursive_joins_strokes_unless_it_is_reined_in():
    chars = "清流然無為紅絲念想河海照"
    assert parts(inks("米芾", chars)) < 0.9 * parts(inks("米芾", chars, plainness=1))


def test_a_regular_built_in_keeps_the_printed_strokes():
    assert np.array_equal(inks("智永", "紅經"), inks("智永", "紅經", plainness=1))


def test_a_dense_character_keeps_most_of_its_outline():
    for char, ink in zip("鬱籲齉", inks("柳公权", "鬱籲齉"), strict=True):
        assert len(ink) > 128
        assert stroke_length(ink) > 0.8 * stroke_length(Forms().form(char, len(ink)))


def test_a_pen_hand_has_strokes_of_one_width():
    brush = load_base()
    spreads = {}
    for name in "kiloji", "zhiyong":
        writer = BrushWriter(Hand(brush, brush.hands.index(name)))
        glyphs = [np.uint8(255) * (f > 0) for f in writer.draw([*map(Request, "永和春")], Forms())]
        depths = np.hstack([cv2.distanceTransform(g, cv2.DIST_L2, 5)[skeleton(g)] for g in glyphs])
        spreads[name] = depths.std() / depths.mean()
    assert spreads["kiloji"] < 0.2 < spreads["zhiyong"]


SONG = Path("/usr/share/fonts/truetype/cns11643/TW-Sung-98_1.ttf")


@pytest.mark.parametrize(
    ("font", "shift", "warning"),
    [(SONG, 0, "ruled"), (DATA / "mainland.ttf", 1, "not those"), (DATA / "mainland.ttf", 0, "")],
)
def test_a_style_that_is_out_of_reach_is_named(font, shift, warning, caplog):
    if not font.exists():
        pytest.skip("needs TW-Sung")
    chars, face = "春和高山流水明月清田", Face.open(font)
    written = [cropped(face.form(char, 160)) for char in chars[shift:] + chars[:shift]]
    pairs = Pairs.of(zip([0] * 10, chars, written, strict=True), Forms())
    align(load_base().aligner, pairs)
    warn_if_beyond(pairs)
    assert warning in caplog.text and bool(caplog.text) == bool(warning)
