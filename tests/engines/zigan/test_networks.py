from contextlib import nullcontext

import pytest
import torch
from torch import nn

from bimo.engines.zigan.networks import Direction, Discriminator
from bimo.engines.zigan.presets import PRESETS

ENCODER = [(128, 64), (64, 128), (32, 256), (16, 512), (8, 512), (4, 512), (2, 512), (1, 512)]
DECODER = [(2, 1024), (4, 1024), (8, 1024), (16, 1024), (32, 512), (64, 256), (128, 128), (256, 3)]


@pytest.fixture
def paper(monkeypatch):
    """With shapes and no values."""
    monkeypatch.setattr("bimo.engines.zigan.networks.autocast", nullcontext)
    with torch.device("meta"):
        return Direction(PRESETS["paper"])


def millions(module):
    return sum(weight.numel() for weight in module.parameters()) / 1e6


def test_every_layer_has_the_shape_in_table_1(paper):
    generator, fed = paper.generator, []
    layers = generator.encode(torch.empty(2, 3, 256, 256, device="meta"))
    for layer in generator.decoder[1:]:
        layer.register_forward_pre_hook(lambda _, inputs: fed.append(inputs[0]))
    output = generator.decode(layers)
    for found, table in (layers, ENCODER), ([*fed, output], DECODER):
        assert [x.shape[1:] for x in found] == [(width, side, side) for side, width in table]
    convolutions = [m for m in generator.modules() if isinstance(m, nn.Conv2d | nn.ConvTranspose2d)]
    assert {(m.kernel_size, m.stride) for m in convolutions} == {((5, 5), (2, 2))}
    assert sum(isinstance(m, nn.BatchNorm2d) for m in generator.modules()) == 14
    assert round(millions(generator)) == 85


def test_the_discriminators_have_their_published_size(paper):
    images = torch.empty(2, 3, 256, 256, device="meta")
    local, whole = paper.judge(images, images)
    assert (local.patches.shape[1:], whole.patches.shape[1:]) == ((1, 30, 30), (1, 6, 6))
    assert local.cam.shape == whole.cam.shape == (2, 2)
    assert [millions(d) for d in paper.discriminators] == pytest.approx([3.3, 53.1], abs=0.05)
    assert round(2 * millions(paper)) == 283


def test_cam_scores_pooled_features_by_its_weights(monkeypatch):
    monkeypatch.setattr("bimo.training.compute.fast_dtype", lambda _: torch.float32)
    torch.manual_seed(0)
    critic, x = Discriminator(1, 4, 1, cam=True).eval(), torch.randn(3, 1, 16, 16)
    features = x
    for layer in critic.encoder:
        features = nn.functional.leaky_relu(layer(features), 0.2)
    by_mean = (features * critic.by_mean.weight[0, :, None, None]).sum((1, 2, 3)) / 7**2
    by_max = features.amax((2, 3)) @ critic.by_max.weight[0]
    assert torch.allclose(critic(x).cam, torch.stack([by_mean, by_max], 1), atol=1e-5)


def test_dropout_comes_from_the_given_generator_alone():
    generator, x = Direction(PRESETS["tiny"]).generator, torch.randn(2, 1, 64, 64)
    a, b, c = (generator(x, torch.Generator().manual_seed(seed)) for seed in (1, 1, 2))
    assert torch.equal(a, b) and not torch.equal(a, c)
