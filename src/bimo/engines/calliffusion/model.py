"""The denoiser: diffusers' conditional U-Net, with cross-attention to BERT (the paper's fig. 2)."""

from dataclasses import dataclass

import torch
import torch.nn.functional as F
from diffusers import DDPMScheduler, UNet2DConditionModel
from torch import Tensor, nn

from bimo.engines.calliffusion.encoder import WIDTH, Words
from bimo.training.compute import autocast

SIDE = 64  # pixels in an em
TIMES = 1000
FINISH = 280  # below this time a compact model drops its adapter, to give a style's own brushwork


@dataclass(frozen=True)
class Shape:
    """The U-Net's channels at each level, and whether it is `compact`.

    A compact model departs from the paper so as to learn on a CPU. It folds 4 by 4 pixels into
    channels, is told where each cell lies, predicts the clean glyph and not the noise, and gets
    the character's own token beside the time as well as by cross-attention.
    """

    widths: tuple[int, ...]
    layers: int = 2
    compact: bool = False


class Denoiser(nn.Module):
    """Images are (batch, channels, 64, 64), with ink as 1 and paper as -1."""

    centre: Tensor
    spread: Tensor

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, self.channels = shape, 1 if shape.compact else 3
        self.finish = FINISH * shape.compact
        self.unet = _compact_unet(shape) if shape.compact else _paper_unet(shape)
        self.schedule = DDPMScheduler(
            TIMES, prediction_type="sample" if shape.compact else "epsilon"
        )
        if shape.compact:
            self.places = nn.Parameter(torch.randn(_PLACES, SIDE // _PATCH, SIDE // _PATCH) / 2)
            self.register_buffer("centre", torch.zeros(WIDTH))
            self.register_buffer("spread", torch.ones(WIDTH))
        self.to(memory_format=torch.channels_last)

    def forward(self, noisy: Tensor, time: Tensor, words: Words) -> Tensor:
        """The noise, or from a compact model the logits of the clean glyph's ink."""
        with autocast(noisy):
            if not self.shape.compact:
                out = self.unet(noisy, time, words.states, encoder_attention_mask=words.mask)
                return out.sample.float()
            states = (words.states - self.centre) / self.spread
            places = self.places.expand(len(noisy), -1, -1, -1)
            cells = torch.cat([F.pixel_unshuffle(noisy, _PATCH), places], 1)
            cells = cells.contiguous(memory_format=torch.channels_last)
            out = self.unet(cells, time, states, states[:, 1], encoder_attention_mask=words.mask)
            return 4 * F.pixel_shuffle(out.sample.float(), _PATCH)

    def loss(self, clean: Tensor, noise: Tensor, time: Tensor, words: Words) -> Tensor:
        """The error in the noise (eq. 5), or for a compact model the cross-entropy of the ink."""
        output = self(self.schedule.add_noise(clean, noise, time), time, words)
        if self.shape.compact:
            return F.binary_cross_entropy_with_logits(output, (clean + 1) / 2)
        return F.mse_loss(output, noise)

    def prediction(self, output: Tensor) -> Tensor:
        """An output as the schedule takes it."""
        return (output / 2).tanh() if self.shape.compact else output


_PATCH, _PLACES = 4, 16


def _paper_unet(shape: Shape) -> UNet2DConditionModel:
    return UNet2DConditionModel(
        sample_size=SIDE,
        in_channels=3,
        out_channels=3,
        block_out_channels=shape.widths,
        layers_per_block=shape.layers,
        cross_attention_dim=WIDTH,
    )


def _compact_unet(shape: Shape) -> UNet2DConditionModel:
    inner = len(shape.widths) - 1
    unet = UNet2DConditionModel(
        sample_size=SIDE // _PATCH,
        in_channels=_PATCH**2 + _PLACES,
        out_channels=_PATCH**2,
        down_block_types=("DownBlock2D", "CrossAttnDownBlock2D", *["DownBlock2D"] * (inner - 1)),
        up_block_types=("UpBlock2D",) * (inner + 1),
        block_out_channels=shape.widths,
        layers_per_block=shape.layers,
        norm_num_groups=8,
        encoder_hid_dim=WIDTH,
        encoder_hid_dim_type="text_proj",
        cross_attention_dim=shape.widths[-1],
        attention_head_dim=4,
        use_linear_projection=True,
        resnet_time_scale_shift="scale_shift",
        class_embed_type="projection",
        projection_class_embeddings_input_dim=WIDTH,
    )
    for name, weight in unet.named_parameters():
        if any(last in name for last in ("conv2.", "proj_out.", "conv_out.")):
            nn.init.zeros_(weight)
    return unet
