"""Sampling from the sketcher."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Generator, Tensor

from bimo.engines.brush.model import Sketcher, as_guide

TEMPERATURE = 0.3  # of a variant's noise. More brings false strokes
BOLDNESS = 1.5  # the gain of each guess's logits


class Sampler(NamedTuple):
    """With little noise, whatever is less likely than not fades away, and that is most joins.

    So each guess is made bolder, and leans towards ink.
    """

    signals: tuple[float, ...]  # over the noise, at each step
    leaning: float
    closeness: float = 0.25  # to the guide
    strictness: float = 1.0  # how much it matters in rehearsal that a glyph reads as print does
    fidelity: float = 1.0  # and that it has the hand's texture
    unsketched: float = 0.08  # the share of rehearsals that are inked stroke for stroke


JOINING = Sampler((0.0, 0.12, 0.3, 0.7), 0.5, strictness=0.8, fidelity=0.3)
SAMPLERS = {
    "regular": Sampler((0.0, 0.28), 0, closeness=0.8, strictness=3, unsketched=0.4),
    "clerical": Sampler((0.0, 0.35), 0, strictness=3),
}


def sampler_for(script: str) -> Sampler:
    return SAMPLERS.get(script, JOINING)


def sketch(
    sketcher: Sketcher,
    guide: Tensor,
    terms: Tensor,
    hand: Tensor,
    seeds: Sequence[int],
    sampler: Sampler = JOINING,
) -> Tensor:
    """Guides for the inker, by DDIM (Song et al., 2021). A seed of 0 has no noise."""
    shape = (1, guide.shape[-1] // 2, guide.shape[-1] // 2)
    noise = [bool(s) * torch.randn(shape, generator=Generator().manual_seed(s)) for s in seeds]
    noisy = TEMPERATURE * torch.stack(noise).to(guide.device)
    logits = torch.zeros_like(noisy)
    for before, signal in pairwise((0.0, *sampler.signals)):
        noisy = noisy + (signal - before) * ((BOLDNESS * logits + sampler.leaning) / 2).tanh()
        logits = sketcher(noisy, guide.new_full([len(guide)], signal), guide, terms, hand)
    return as_guide(logits)
