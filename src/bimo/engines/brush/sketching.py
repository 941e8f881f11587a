"""Sampling from the sketcher."""

from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor

from bimo.engines.brush.model import Sketcher, as_guide
from bimo.engines.warping import evened

TEMPERATURE = 0.3  # of a variant's noise. More brings false strokes
BOLDNESS = 1.5  # the gain of each guess's logits
PLAINEST = 0.2  # the misfit of a glyph that has exactly the printed strokes
CARE = 0.5  # the least plainness of a rare character's sketch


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
    sketches_rare: bool = True  # or else a rare character is inked stroke for stroke
    reach: float = 1.0  # how far a rare character follows its plan
    evenness: float = 1.4  # the knots over which that plan is smoothed

    def terms(self, weight: Tensor, misfit: Tensor, plainness: Tensor) -> Tensor:
        """What the sketcher is told, for glyphs from the hand's own (0) to the plainest (1)."""
        misfit = misfit + plainness * (PLAINEST - misfit).clamp(max=0)
        return torch.stack([weight, misfit, self.closeness + (1 - self.closeness) * plainness], 1)

    def restrained(self, flow: Tensor) -> Tensor:
        """The plans of rare characters."""
        return self.reach * evened(flow, self.evenness)

    def careful(self) -> Sampler:
        """For a rare character, whose plainer sketch settles in half the steps."""
        return self._replace(signals=self.signals[::2])


JOINING = Sampler((0.0, 0.12, 0.3, 0.7), 0.5, strictness=0.8, fidelity=0.3)
SAMPLERS = {
    "regular": Sampler(
        (0.0, 0.28),
        0,
        closeness=0.8,
        strictness=3,
        unsketched=0.4,
        sketches_rare=False,
        reach=0.85,
        evenness=2.2,
    ),
    "clerical": Sampler((0.0, 0.35), 0, strictness=3),
}


def sampler_for(script: str) -> Sampler:
    return SAMPLERS.get(script, JOINING)


def sketch(
    sketcher: Sketcher,
    guide: Tensor,
    terms: Tensor,
    hand: Tensor,
    noise: Tensor,
    sampler: Sampler = JOINING,
) -> Tensor:
    """Guides for the inker, by DDIM (Song et al., 2021), from unit noise or none at half size."""
    noisy = TEMPERATURE * noise
    logits = torch.zeros_like(noisy)
    for before, signal in pairwise((0.0, *sampler.signals)):
        noisy = noisy + (signal - before) * ((BOLDNESS * logits + sampler.leaning) / 2).tanh()
        logits = sketcher(noisy, guide.new_full([len(guide)], signal), guide, terms, hand)
    return as_guide(logits)
