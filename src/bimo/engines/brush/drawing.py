"""Drawing characters in a hand."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from math import log

import numpy as np
import torch
from torch import Generator, Tensor

from bimo.engines import Field, Request, Writer
from bimo.engines.brush.dryness import streaked
from bimo.engines.brush.finishing import extended, sharpened, swept
from bimo.engines.brush.model import SIDE, USUAL_WEIGHT, Inked
from bimo.engines.brush.sketching import CARE, sampler_for, sketch
from bimo.engines.brush.weights import Hand
from bimo.engines.warping import blur, dense, inwards, perimeter, random_flow, warp
from bimo.glyph.forms import OWN_FORMS, Forms
from bimo.glyph.ink import Ink, cropped, stroke_length
from bimo.text.rarity import is_rare
from bimo.training.chance import normal

DENSE, LARGE = 5.0, 192  # a form with so many ems of strokes is inked on a square of this side
TOO_DENSE = 5.5  # and one with so many would clot in a sketch
CLOTTED = 0.74  # a sketch with no more of its guide's edges than this is not used


class Way(Enum):
    """How a warped form comes to be inked."""

    PLAIN = "stroke for stroke"
    LARGE = "the same, on a larger square"
    SKETCHED = "from a sketch"
    CAREFUL = "from a plainer sketch, which settles in half the steps"
    BORROWED = "as if it were a sketch: a hand that knows only Kai would break up a cursive form"


class BrushWriter(Writer):
    keeps_weight = True

    def __init__(self, hand: Hand) -> None:
        self.hand, self.device = hand, hand.brush.inker.codes.device
        self.row = torch.tensor([hand.row], device=self.device)

    def takes_liberties(self, char: str, forms: Forms) -> bool:
        plain = not sampler_for(forms.script).sketches_rare and _needs_care(char, forms)
        return self.hand.sketches and _is_kai(char, forms) and not plain

    @torch.no_grad()
    def draw(self, requests: Sequence[Request], forms: Forms, weight: float = 1) -> list[Field]:
        images = [forms.form(request.char, SIDE) for request in requests]
        form = self._planes(images)
        flow, planned = self.hand.brush.planner(form, self.row)
        planned += self.hand.gain + log(weight)
        tightening = self.hand.tightness * inwards(flow.shape[-1], self.device)
        groups = defaultdict(list)
        for n, request in enumerate(requests):
            groups[way := self._way(request, images[n], forms)].append(n)
            if way not in (Way.LARGE, Way.BORROWED):
                flow[n] += tightening
            if _needs_care(request.char, forms):
                flow[n] = sampler_for(forms.script).restrained(flow[n, None])[0]
            if request.variant:
                sway, pressure = _variation(request.variant, flow.shape[-1])
                flow[n] += sway.to(self.device)
                planned[n] += self.hand.swing * pressure
        fields: dict[int, Field] = {}
        for way, rows in groups.items():
            some = [requests[n] for n in rows]
            logits = self._ink(way, some, forms, form[rows], flow[rows], planned[rows]).logits
            fields |= zip(rows, logits[:, 0].cpu().numpy(), strict=True)
        return [
            self._finished(fields[n], requests[n], images[n], forms.script, width)
            for n, width in enumerate(planned.exp().tolist())
        ]

    def _finished(
        self, field: Field, request: Request, form: Ink, script: str, width: float
    ) -> Field:
        field = swept(extended(sharpened(field, script), max(cropped(form).shape) / SIDE), width)
        random = np.random.default_rng([ord(request.char), request.variant])
        dry = not request.plainness and random.random() < self.hand.dryness
        return streaked(field, random) if dry else field

    def _way(self, request: Request, form: Ink, forms: Forms) -> Way:
        if not (self.hand.knows_forms or _is_kai(request.char, forms)):
            return Way.BORROWED
        length = stroke_length(form) / SIDE
        if request.plainness < 1 and self.takes_liberties(request.char, forms):
            sketched = Way.CAREFUL if _needs_care(request.char, forms) else Way.SKETCHED
            return Way.LARGE if length > TOO_DENSE else sketched
        return Way.LARGE if length > DENSE else Way.PLAIN

    def _ink(
        self,
        way: Way,
        requests: Sequence[Request],
        forms: Forms,
        form: Tensor,
        flow: Tensor,
        weight: Tensor,
    ) -> Inked:
        inker = self.hand.brush.inker
        if way is Way.LARGE:
            form = self._planes([forms.form(request.char, LARGE) for request in requests])
            return inker(warp(form, flow), weight + 0.65 * log(LARGE / SIDE), self.row)
        if way is Way.BORROWED:
            return inker(_bolder(warp(form, 0.6 * flow), weight), weight, self.row, True)
        guide = warp(form, flow)
        if way is Way.PLAIN:
            return inker(guide, weight, self.row)
        rough = self._sketch(guide, weight, requests, forms, way is Way.CAREFUL)
        used = perimeter((rough > 0.5).float()) > CLOTTED * perimeter((guide > 0.5).float())
        return inker(torch.where(used[:, :, None, None], rough, guide), weight, self.row, used)

    def _planes(self, images: list[Ink]) -> Tensor:
        return torch.from_numpy(np.stack(images)).to(self.device)[:, None] / 255

    def _sketch(
        self, guide: Tensor, weight: Tensor, requests: Sequence[Request], forms: Forms, care: bool
    ) -> Tensor:
        plainness = weight.new_tensor([max(request.plainness, CARE * care) for request in requests])
        sampler = sampler_for(forms.script).careful() if care else sampler_for(forms.script)
        terms = sampler.terms(weight, weight.new_tensor(self.hand.misfit), plainness)
        noise = torch.stack([_noise(request.variant) for request in requests]).to(self.device)
        return sketch(self.hand.brush.sketcher, guide, terms, self.row, noise, sampler)


def _is_kai(char: str, forms: Forms) -> bool:
    return forms.script not in OWN_FORMS or forms.stands_in(char)


def _needs_care(char: str, forms: Forms) -> bool:
    """Readers know a common character by its gist, but have met a rare one only in print."""
    return is_rare(char, forms.region) and _is_kai(char, forms)


def _noise(variant: int) -> Tensor:
    """The likeliest drawing has none."""
    return bool(variant) * normal(Generator().manual_seed(variant), 1, SIDE // 2, SIDE // 2)


def _bolder(forms: Tensor, weight: Tensor) -> Tensor:
    """Spread in step with the weight. No hairline is lost."""
    level = (0.42 - 0.4 * (weight - USUAL_WEIGHT)).clamp(0.12, 0.6).view(-1, 1, 1, 1)
    spread = 0.5 + (blur(forms, 1.5) - level) * 0.6 / level
    return torch.maximum(spread, 1.3 * blur(forms, 0.7)).clamp(0, 1)


def _variation(variant: int, knots: int) -> tuple[Tensor, float]:
    """How one drawing departs from the likeliest: in its posture, its strokes, and its weight."""
    random = Generator().manual_seed(variant)
    sway = dense(random_flow(1, 4, 0.035, random), knots) + random_flow(1, knots, 0.005, random)
    return sway[0], 0.6 * float(normal(random).clamp(-2, 2))
