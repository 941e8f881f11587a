"""The base's last stage: rehearsals before an examiner, who tells whole glyphs from real ones."""

import torch
import torch.nn.functional as F
from torch import Generator, Tensor

from bimo.engines.brush.grain import as_scanned
from bimo.engines.brush.inking import crisp, shown
from bimo.engines.brush.model import Inked
from bimo.engines.brush.networks import Critic
from bimo.engines.brush.rehearsing import Rehearsing
from bimo.engines.brush.sketching import Sampler
from bimo.engines.brush.stages import Losses
from bimo.engines.warping import blur, random_flow, warp


class Examining(Rehearsing):
    """The embedders find only the faults that they were built to find. The examiner learns more.

    It needs many thousands of glyphs, so `learn` has no use for it and it is not shipped.
    """

    def set_up(self) -> None:
        super().set_up()
        with torch.random.fork_rng([]):
            torch.manual_seed(0)
            self.examiner = Critic(len(self.brush.hands), 3 * self.brush.widths.critic, levels=3)
        self.model.append(self.examiner.to(self.device))
        self.optimisers["examiner"] = self.optimisers_against(self.examiner)

    def losses(self, random: Generator, done: float) -> Losses:
        yield from super().losses(random, done)
        real, drawn = self.marks(*self.papers).chunk(2)
        yield "examiner", (F.relu(1 - real) + F.relu(1 + drawn)).mean()

    def faults(
        self, inked: Inked, form: Tensor, batch: Tensor, sampler: Sampler, random: Generator
    ) -> Tensor:
        """It sees only twins, or it would know the drawn by their simplified parts."""
        twins = batch[: self.recipe.twins]
        askew = random_flow(len(twins), 2, 0.03, random)
        scanned = shown(as_scanned(inked, random))[: len(twins)]
        real, drawn = (
            (8 * blur(warp(ink, askew), 0.8) - 4).sigmoid()
            for ink in (crisp(self.pairs.reals.full(twins)), scanned)
        )
        hand = self.pairs.hand[twins]
        self.papers = torch.cat([real, drawn.detach()]), hand.repeat(2)
        failing = F.softplus(-self.marks(drawn, hand)).mean()
        faults = super().faults(inked, form, batch, sampler, random)
        return faults + self.recipe.aims.passing * failing

    def marks(self, ink: Tensor, hand: Tensor) -> Tensor:
        """With no guide: a drawn glyph follows its own, and a real one would not."""
        return self.examiner(ink, torch.zeros_like(ink), hand)[0]
