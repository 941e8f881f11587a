"""Where networks run, and in what precision."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Thread

import torch

from bimo.errors import BimoError

CORES = torch.get_num_threads()
MOST_THREADS = 8  # more would only wait for the interpreter, and each holds a batch in memory


@cache
def best_device() -> torch.device:
    """A CUDA or Apple GPU if there is one, unless BIMO_DEVICE names another device."""
    if name := os.environ.get("BIMO_DEVICE"):
        try:
            return torch.empty(0, device=name).device
        except (AssertionError, ImportError, RuntimeError) as error:  # by the kind of device
            raise BimoError(f"BIMO_DEVICE names {name}, which torch cannot use here.") from error
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


@cache
def fast_dtype(device_type: str) -> torch.dtype:
    """bfloat16 where the hardware has it, unless BIMO_BF16 is 0; emulating it is very slow."""
    if device_type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        cpu = torch.cpu.get_capabilities()
        native = device_type == "cpu" and any(cpu.get(k) for k in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if native and os.environ.get("BIMO_BF16") != "0" else torch.float32


def autocast(x: torch.Tensor) -> torch.autocast:
    """Run a block in the fast precision of the device that holds `x`."""
    enabled = fast_dtype(x.device.type) == torch.bfloat16
    return torch.autocast(x.device.type, torch.bfloat16, enabled=enabled)


def in_parallel[T, R](work: Callable[[T], R], batches: Iterable[T]) -> Iterator[R]:
    """Map in order, with a batch on each core.

    This beats spreading each layer over the cores, since the work between layers runs in
    parallel too.
    """
    pool = ThreadPoolExecutor(min(CORES, MOST_THREADS), initializer=_use_one_core)
    try:
        yield from pool.map(work, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _use_one_core() -> None:
    """torch keeps a count for each thread, and hands the last one that was set to new threads."""
    torch.get_num_threads()  # takes that count now, so that it cannot replace ours later
    torch.set_num_threads(1)
    restorer = Thread(target=torch.set_num_threads, args=[CORES])
    restorer.start()
    restorer.join()
