"""From noise to glyphs."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from diffusers import DDIMScheduler, DDPMScheduler
from torch import Generator, Tensor

from bimo.engines.calliffusion.encoder import Words
from bimo.engines.calliffusion.model import SIDE, TIMES, Denoiser


@dataclass(frozen=True)
class Sampler:
    """`guidance` above 1 pushes each step away from what the prompt gives without its character."""

    scheduler: type[DDIMScheduler] | type[DDPMScheduler]
    steps: int
    guidance: float = 1.0
    heat: float = 1.0  # scales the first noise. Less keeps to the likelier glyphs


SAMPLERS = {
    "fast": Sampler(DDIMScheduler, 16, guidance=2, heat=0.5),
    "ddpm": Sampler(DDPMScheduler, TIMES),  # the paper's: every step of eq. 3 and 4
}


@torch.no_grad()
def sample(
    model: Denoiser,
    words: Words,
    seeds: Sequence[int],
    sampler: Sampler,
    adapted: Denoiser | None = None,
) -> Tensor:
    """A glyph (64, 64) for each seed, from -1 to 1.

    `words` has their prompts, and then the same with no character. An `adapted` model is unguided.
    """
    schedule = sampler.scheduler.from_config(model.schedule.config, timestep_spacing="trailing")
    schedule.set_timesteps(sampler.steps)
    randoms, count = [Generator().manual_seed(seed) for seed in seeds], len(seeds)
    x = torch.stack([torch.randn(model.channels, SIDE, SIDE, generator=r) for r in randoms])
    x = sampler.heat * x.to(words.states.device)
    named, nameless = (words.pick(rows) for rows in torch.arange(2 * count).chunk(2))
    for time in schedule.timesteps:
        if adapted:
            output = adapted(x, time, named) if time >= model.finish else model(x, time, nameless)
        elif sampler.guidance == 1:
            output = model(x, time, named)
        else:
            both = model(x.repeat(2, 1, 1, 1), time, words)
            output = both[count:].lerp(both[:count], sampler.guidance)
        x = schedule.step(model.prediction(output), time, x, generator=randoms).prev_sample
    return x.mean(1)
