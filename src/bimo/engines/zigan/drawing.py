"""Drawing with a learned generator, and its file."""

from collections.abc import Sequence
from dataclasses import asdict

import torch
from torch import Generator, Tensor, nn

from bimo.engines import Field, Request, Writer
from bimo.engines.packing import packed, unpacked
from bimo.engines.pictures import as_field
from bimo.engines.zigan.images import printed, signed, swayed
from bimo.engines.zigan.layout import Layout
from bimo.engines.zigan.networks import Direction
from bimo.engines.zigan.presets import Method, Preset, Size
from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped
from bimo.training.compute import best_device

SWAY = 0.015  # how far a variant's source is bent
SMOOTHING, FAINT = 0.85, 0.2  # a generator leaves edges ragged, and hairlines under mid-grey


class Hand(nn.Module):
    """What drawing needs, with the hand's discriminators for the sake of their attention."""

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        self.preset, self.direction = preset, Direction(preset)
        self.layout = Layout() if preset.lays_out else nn.Identity()

    def packed(self) -> bytes:
        tensors = {key: t.half() if t.ndim == 4 else t for key, t in self.state_dict().items()}
        return packed(tensors, asdict(self.preset))


class ZiganWriter(Writer):
    def __init__(self, weights: bytes) -> None:
        tensors, note = unpacked(weights)
        self.size = Size(**note["size"])
        with torch.random.fork_rng([]):
            self.hand = Hand(Preset(Method(**note["method"]), self.size))
        self.hand.load_state_dict(tensors)
        self.hand.to(best_device()).eval()

    @torch.no_grad()
    def draw(self, requests: Sequence[Request], forms: Forms, weight: float = 1) -> list[Field]:
        """Glyphs fill their square in training, so each takes its size from its printed form."""
        sources = self.hand.layout(self.sources(requests, forms))
        pictures = -self.hand.direction.generator(sources).mean(1).cpu().numpy()
        sizes = (max(cropped(forms.form(r.char, 128)).shape) / 128 for r in requests)
        return [
            as_field(p + FAINT, SMOOTHING, weight, s) for p, s in zip(pictures, sizes, strict=True)
        ]

    def sources(self, requests: Sequence[Request], forms: Forms) -> Tensor:
        """Song glyphs. Dropout hardly varies a glyph, so a variant's source is bent."""
        images = printed((request.char for request in requests), forms, self.size.side)
        x = signed(images, self.size.channels, best_device()).clone()
        for n, request in enumerate(requests):
            if request.variant:
                x[n] = swayed(x[n : n + 1], SWAY, Generator().manual_seed(request.variant))[0]
        return x
