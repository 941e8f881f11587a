"""Training the two embedders, each as a classifier by cosines."""

import torch
import torch.nn.functional as F
from torch import Generator, Tensor, nn
from torch.optim import Adam

from bimo.engines.brush.model import Brush
from bimo.engines.brush.networks import MEANING, Embedder
from bimo.engines.brush.pairs import Pairs, reweighted
from bimo.engines.brush.stages import Losses, PairStage
from bimo.engines.warping import blur, half, warp
from bimo.training.chance import below
from bimo.training.compute import autocast


def glance(ink: Tensor) -> Tensor:
    """Glyphs at half size, smoothed so that no hand is known by its scanner."""
    return (8 * blur(ink, 0.5) - 3.8).sigmoid()


@torch.no_grad()
def fit_texture(brush: Brush, pairs: Pairs, pool: Tensor) -> None:
    """Learn how much each of the embedders' channels varies within a hand."""
    differences = []
    for hand in pairs.hand[pool].unique():
        own = pool[pairs.hand[pool] == hand]
        reals = pairs.reals.full(own[:: len(own) // 400 or 1])
        texture = brush.appraise(glance(half(reals))).texture
        differences.append(texture - texture.mean(0))
    brush.texture.fit(torch.cat(differences))


class Telling(PairStage):
    sharpness: float  # of the softmax

    def teach(self, embedder: Embedder, count: int) -> None:
        start = 0.02 * torch.randn(count, MEANING, generator=Generator().manual_seed(0))
        self.embedder, self.classes = embedder, nn.Parameter(start.to(self.device))
        self.model = nn.ModuleList([embedder, nn.ParameterList([self.classes])])
        adam = Adam([self.classes], 0.004, (0.9, 0.99), fused=True)
        self.optimisers = {"telling": [*self.optimisers_for(embedder), adam]}

    def examples(self, random: Generator) -> tuple[Tensor, Tensor]:
        """Glyphs at half size, and their classes."""
        raise NotImplementedError

    def losses(self, random: Generator, done: float) -> Losses:
        inks, labels = self.examples(random)
        vectors = self.embedder(warp(inks, self.jitter(4, random))).meaning
        with autocast(vectors):
            logits = F.linear(self.sharpness * vectors, F.normalize(self.classes))
        yield "telling", F.cross_entropy(logits.float(), labels)


class TellingHands(Telling):
    sharpness = 8

    def set_up(self) -> None:
        self.teach(self.brush.connoisseur, len(self.brush.hands))

    def examples(self, random: Generator) -> tuple[Tensor, Tensor]:
        batch = self.batch(random)
        return glance(half(self.pairs.reals.full(batch))), self.pairs.hand[batch]


class TellingCharacters(Telling):
    """A third of the glyphs are printed, at any weight, so that the two read alike."""

    sharpness = 30

    def set_up(self) -> None:
        pairs = self.pairs
        names = [*dict.fromkeys(pairs.chars), *pairs.drilled]  # in the order of their forms
        numbers = {char: n for n, char in enumerate(dict.fromkeys(names))}
        self.printed = torch.cat([pairs.forms.ink, pairs.drills.ink])
        self.names = torch.tensor([numbers[char] for char in names], device=self.device)
        self.teach(self.brush.reader, len(numbers))

    def examples(self, random: Generator) -> tuple[Tensor, Tensor]:
        batch = self.batch(random)[(count := self.recipe.batch // 3) :]
        rows = below(random, len(self.printed), count)
        printed = reweighted(self.printed[rows] / 255, random, spread=2)
        inks = half(torch.cat([self.pairs.reals.full(batch), printed]))
        return inks, self.names[torch.cat([self.pairs.form[batch], rows])]
