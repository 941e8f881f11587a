"""The loop that every engine trains in, on one device or on many through `accelerate launch`."""

import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import torch
from accelerate import Accelerator
from torch import Generator, Tensor, nn
from torch.optim import Optimizer

from bimo.errors import BimoError
from bimo.progress import track
from bimo.training.compute import best_device
from bimo.training.run import Run

SAVE_EVERY = 60.0  # seconds


class Stage(ABC):
    """A stretch of training. All that it changes is in `model` and `optimisers`.

    `optimisers` are grouped under the name of the loss that they lower.
    """

    name: str
    steps: int
    model: nn.Module
    optimisers: dict[str, Sequence[Optimizer]]

    @abstractmethod
    def losses(self, random: Generator, done: float) -> Iterator[tuple[str, Tensor]]:
        """One step's losses by name. Each is stepped on before the next is asked for.

        `random` is on the training device, is seeded by the step and the process, and must be the
        only source of chance.
        """

    def rate(self, done: float) -> float:
        """The share of each learning rate to use: a short rise, a plateau and a long fall."""
        return min(1, 0.1 + 30 * done, 1.51 - 1.5 * done)

    def sheet(self) -> Tensor | None:
        """Pictures of how it is going: (rows, columns, side, side), with ink as 1."""
        return None


@cache
def accelerator() -> Accelerator:
    """This process's place in the launch. Its `device` is where models and batches belong."""
    return Accelerator(cpu=best_device().type == "cpu")


def fit(stage: Stage, run: Run | None = None, seed: int = 0) -> None:
    """Take the stage's steps. With a `run`, carry on from its checkpoint, and keep that current."""
    optimisers = [o for some in stage.optimisers.values() for o in some]
    start = run.restore(stage.name, stage.model, optimisers) if run else 0
    rates = [(group, group["lr"]) for o in optimisers for group in o.param_groups]
    recent: dict[str, list[float]] = defaultdict(list)
    due = time.monotonic() + SAVE_EVERY
    for step in track(range(start, stage.steps), stage.name, stage.steps, start):
        done = step / stage.steps
        for group, rate in rates:
            group["lr"] = rate * stage.rate(done)
        entropy = np.random.SeedSequence([seed, step, accelerator().process_index])
        random = Generator(accelerator().device).manual_seed(int(entropy.generate_state(1)[0]))
        for name, loss in stage.losses(random, done):
            recent[name].append(loss.item())
            if not np.isfinite(recent[name][-1]):
                raise BimoError(f"The {name} loss diverged at step {step} of {stage.name}.")
            _descend(loss, stage.optimisers[name])
        at_end = step in (0, stage.steps - 1)
        if run and accelerator().is_main_process and (at_end or time.monotonic() > due):
            run.save(stage.name, step + 1, stage.model, optimisers)
            with torch.no_grad():
                means = {name: float(np.mean(values)) for name, values in recent.items()}
                run.record(stage.name, step + 1, means, stage.sheet())
            recent.clear()
            due = time.monotonic() + SAVE_EVERY
    accelerator().wait_for_everyone()


def _descend(loss: Tensor, optimisers: Sequence[Optimizer]) -> None:
    """Step on the gradient's mean over all processes.

    The mean is taken here and not by DistributedDataParallel, which cannot follow a stage that
    runs its networks several times in a step and for different losses.
    """
    weights = [p for o in optimisers for group in o.param_groups for p in group["params"]]
    accelerator().backward(loss, inputs=weights)
    if accelerator().num_processes > 1:
        grads = [p.grad for p in weights if p.grad is not None]
        mean = accelerator().reduce(torch.cat([g.flatten() for g in grads]), "mean")
        for grad, part in zip(grads, mean.split([g.numel() for g in grads]), strict=True):
            grad.copy_(part.view(grad.shape))
    for optimiser in optimisers:
        optimiser.step()
        optimiser.zero_grad()
