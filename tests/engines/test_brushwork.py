import cv2
import numpy as np
import pytest
import torch

from bimo.engines import Request
from bimo.engines.brush.drawing import BrushWriter
from bimo.engines.brush.finishing import swept
from bimo.engines.brush.grain import as_scanned
from bimo.engines.brush.habits import Drift, departure
from bimo.engines.brush.inking import raggedness
from bimo.engines.brush.model import Inked
from bimo.engines.brush.networks import Whitener
from bimo.engines.brush.rehearsing import RAGGED
from bimo.engines.brush.weights import Hand, load_base
from bimo.engines.warping import dice, evened, half, inwards, perimeter, warp
from bimo.glyph.forms import Forms, packaged
from bimo.glyph.ink import box_of, grown
from bimo.text.rarity import is_rare

CHARS = "永和春風國人書道"


@pytest.fixture(scope="module")
def brush():
    return load_base().requires_grad_(False)


def planes(inks):
    return torch.from_numpy(np.stack(inks))[:, None] / 255


def printed(chars=CHARS):
    return planes([Forms().form(char, 128) for char in chars])


def drawn(brush, name, chars=CHARS):
    writer = BrushWriter(Hand(brush, brush.hands.index(name)))
    return planes([255 * (f > 0) for f in writer.draw([*map(Request, chars)], Forms())])


def test_grain_moves_edges_and_breaks_no_hairline():
    rows = torch.arange(128.0).view(1, 1, -1, 1).expand(8, 1, 128, 128)
    logits = 1.5 - 1.5 * ((rows % 16 - 8) / 1.2).square().clamp(max=4)
    rough = as_scanned(Inked(logits, torch.ones(8, 1, 32, 32)), torch.Generator().manual_seed(0))
    assert not torch.equal(rough[0], rough[1])
    assert (rough > 0).ne(logits > 0).any()
    for ink in (rough[:, 0] > 0).byte().numpy():
        assert (cv2.connectedComponents(ink)[0], cv2.connectedComponents(1 - ink)[0]) == (9, 10)


def test_the_inker_expects_a_rough_scan_of_a_stele_and_a_smooth_one_of_a_pen(brush):
    def roughness(name):
        row = torch.tensor([brush.hands.index(name)])
        inked = brush.inker(printed(), brush.planner(printed(), row)[1], row)
        moved = (as_scanned(inked, torch.Generator().manual_seed(0)) > 0).ne(inked.logits > 0)
        return moved.sum() / perimeter(printed()).sum()

    assert 3 * roughness("gel") < roughness("deng-shiru")


def test_only_a_trembling_brush_is_ragged_and_it_is_drawn_back(brush):
    row = torch.tensor([brush.hands.index("zhiyong")])
    clean = brush.inker(printed(), brush.planner(printed(), row)[1], row)
    shaken = clean._replace(roughness=torch.full_like(clean.roughness, 2))
    ragged = as_scanned(shaken, torch.Generator().manual_seed(0)).requires_grad_()
    (before := raggedness(ragged)).backward()
    assert raggedness(clean.logits) < RAGGED < before
    assert raggedness(ragged - 0.5 * ragged.grad / ragged.grad.abs().max()) < 0.95 * before


def test_habits_heed_weight_and_direction_but_not_place():
    forms = printed("三言書")
    moved = departure(forms.roll((2, -2), (2, 3)), forms)
    bolder = planes([grown(Forms().form(char, 128), 1) for char in "三言書"])
    assert departure(bolder, forms) > 100 * moved < departure(forms.transpose(2, 3), forms)


def test_tightening_draws_the_middle_in_and_keeps_the_extremes():
    def width(radius):
        ring = planes([cv2.circle(np.zeros((129, 129), np.uint8), (64, 64), radius, 255, 3)])
        tight = warp(ring, 0.1 * inwards(16, ring.device)[None])
        return box_of(np.uint8(255 * tight[0, 0]))[2] / box_of(np.uint8(255 * ring[0, 0]))[2]

    assert width(20) < 0.95 and width(54) == pytest.approx(1, abs=0.02)


def test_the_reader_knows_a_character_in_any_hand(brush):
    meanings = brush.reader(half(printed())).meaning
    for name in "jin-nong", "mi-fu", "ballpoint":
        read = brush.reader(half(drawn(brush, name))).meaning @ meanings.T
        assert read.argmax(1).tolist() == [*range(len(CHARS))]


def test_the_connoisseur_knows_a_hand_in_any_character(brush):
    zhiyong, jin = (brush.appraise(half(drawn(brush, n))).hand for n in ("zhiyong", "jin-nong"))
    assert 1 - (jin @ jin.T).mean() < 0.5 * (1 - (jin @ zhiyong.T).mean())


def test_whitening_evens_out_what_varies_together():
    random = torch.Generator().manual_seed(0)
    differences = torch.randn(4000, 3, generator=random) @ torch.tensor(
        [[90.0, 1, 0], [0, 1, 0], [0, 0, 0.2]]
    )
    whitener = Whitener(3)
    whitener.fit(differences)
    assert torch.allclose(whitener(differences).T.cov(), 0.85 * torch.eye(3), atol=0.12)


def test_drift_pushes_against_a_steady_fault_and_not_against_chance():
    random, drift = torch.Generator().manual_seed(0), Drift(2, 2)
    hand, fault = torch.tensor([0, 1, 0]), torch.tensor([[2.0, 0], [0, 0], [0, 9]])
    for _ in range(200):
        differences = (fault + torch.randn(3, 2, generator=random)).requires_grad_()
        drift(differences, hand, twins=2).backward()
    assert torch.allclose(3 * differences.grad, fault[hand], atol=0.4)


def test_evening_keeps_a_slant_and_smooths_a_wobble():
    places = torch.linspace(-1, 1, 16)
    slant = torch.stack([0.2 * places[:, None].expand(16, 16), 0.1 + 0.1 * places.expand(16, 16)])
    wobble = 0.02 * torch.randn(1, 2, 16, 16, generator=torch.Generator().manual_seed(0))
    assert torch.allclose(evened(slant[None], 1.4), slant, atol=1e-6)
    assert (evened(slant + wobble, 1.4) - slant).std() < wobble.std() / 3


def test_a_rare_character_keeps_closer_to_print(brush):
    """These are common in Taiwan and rare on the mainland, and one font gives both their forms."""
    chars, hand = "丕仄伶佇兀冑匍卅叱吮", Hand(brush, brush.hands.index("zhiyong"))
    chars = [c for c in chars if is_rare(c, "mainland") and not is_rare(c, "taiwan")]

    def likeness(region):
        fields = BrushWriter(hand).draw([*map(Request, chars)], Forms(region, packaged("taiwan")))
        return dice(planes([255 * (field > 0) for field in fields]), printed(chars))

    assert len(chars) > 4 and likeness("mainland") > likeness("taiwan") + 0.01


@pytest.mark.parametrize(("width", "kept"), [(2, 3), (7, 2), (14, 2)])
def test_a_crumb_of_a_brush_is_a_dot_of_a_pen(width, kept):
    field = np.full((128, 128), -1, np.float32)
    field[10:100, 20:27] = field[30:35, 60:65] = field[80:83, 90:93] = 1
    assert cv2.connectedComponents(np.uint8(swept(field, width) > 0))[0] - 1 == kept
