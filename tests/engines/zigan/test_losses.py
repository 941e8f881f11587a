"""Each loss against a value worked out by hand."""

from math import exp

import pytest
import torch

from bimo.engines.zigan import losses
from bimo.engines.zigan.networks import Verdict


def tensor(*rows):
    return torch.tensor(rows, dtype=torch.float32)


def test_gan_loss_adds_patches_and_cam_over_discriminators():
    local = Verdict(tensor([0.5, 1.5]), tensor([0.0, 3.0]), None)
    plain = Verdict(tensor([-1.0, 1.0]), None, None)
    assert losses.gan_loss([local], tensor(1)) == (0.25 + 0.25) / 2 + (1 + 4) / 2
    assert losses.gan_loss([local, plain], tensor(0)) == (0.25 + 2.25) / 2 + 9 / 2 + 1


def test_gan_loss_labels_each_image():
    verdict = Verdict(tensor([1.0, 1.0], [0.0, 2.0]), None, None)
    assert losses.gan_loss([verdict], tensor(1, 0)) == 4 / 4


@pytest.mark.parametrize("loss", [losses.cycle_loss, losses.identity_loss, losses.pixel_loss])
def test_pixel_losses_are_mean_absolute_errors(loss):
    assert loss(tensor([1, -1], [1, 1]), tensor([0.5, 1], [1, 0])) == (0.5 + 2 + 0 + 1) / 4


def test_constancy_loss_is_a_mean_squared_error():
    assert losses.constancy_loss(tensor([1, 2], [0, 0]), tensor([4, 2], [0, -1])) == (9 + 1) / 4


def test_style_loss_of_four_points():
    """Squared distances are 1 and 4 within the sets, and 4, 16, 1 and 9 between them."""
    mean = 2 * (1 + 4 + 4 + 16 + 1 + 9) / 12

    def k(squared):
        return sum(exp(-squared / (mean * 2**n)) for n in range(-2, 3))

    within = (2 * k(0) + 2 * k(1)) / 4 + (2 * k(0) + 2 * k(4)) / 4
    between = (k(4) + k(16) + k(1) + k(9)) / 4
    found = losses.style_loss(tensor([0], [1]), tensor([2], [4]))
    assert float(found) == pytest.approx(within - 2 * between, rel=1e-5)


def test_style_loss_is_nothing_for_one_set_in_any_order():
    codes = torch.randn(8, 5, 1, 1, generator=torch.Generator().manual_seed(0))
    assert float(losses.style_loss(codes, codes.flip(0))) == pytest.approx(0, abs=1e-5)
    assert losses.style_loss(codes, codes + 1) > 0.5
