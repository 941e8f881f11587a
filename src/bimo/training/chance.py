"""Random numbers on their generator's own device. A GPU would otherwise wait for the CPU's."""

import torch
from torch import Generator, Tensor


def uniform(random: Generator, *shape: int) -> Tensor:
    return torch.rand(shape, generator=random, device=random.device)


def normal(random: Generator, *shape: int) -> Tensor:
    return torch.randn(shape, generator=random, device=random.device)


def below(random: Generator, limit: int, *shape: int) -> Tensor:
    """Whole numbers from 0."""
    return torch.randint(limit, shape, generator=random, device=random.device)


def picked(random: Generator, rows: Tensor, count: int) -> Tensor:
    """So many of the rows, each of which may come again."""
    return rows[below(random, len(rows), count)]
