"""A training run's folder: its settings, checkpoints, log and sample sheets."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.optim import Optimizer

from bimo.errors import BimoError
from bimo.files import replacing


class Run:
    """Opening a folder with other `settings` than it began with is refused."""

    def __init__(self, folder: Path, settings: dict[str, Any]) -> None:
        self.folder = folder
        path, settings = folder / "settings.json", json.loads(json.dumps(settings))
        if not path.exists():
            with replacing(path) as draft:
                draft.write_text(json.dumps(settings, indent=2), "utf-8")
        before = json.loads(path.read_text("utf-8"))
        if changed := [key for key in settings if before.get(key) != settings[key]]:
            raise BimoError(
                f"The run in {folder} began with another {' and '.join(changed)}. "
                "Repeat its command to resume it, or choose another folder."
            )

    def save(
        self, stage: str, step: int, model: nn.Module, optimisers: Sequence[Optimizer]
    ) -> None:
        """Write the stage's whole state as one file."""
        tensors = {f"model/{key}": value for key, value in model.state_dict().items()}
        for n, optimiser in enumerate(optimisers):
            for index, state in optimiser.state_dict()["state"].items():
                tensors |= {f"{n}/{index}/{key}": value for key, value in state.items()}
        tensors["step"] = torch.tensor(step)
        with replacing(self._checkpoint(stage)) as draft:
            draft.write_bytes(save({key: value.contiguous() for key, value in tensors.items()}))

    def restore(self, stage: str, model: nn.Module, optimisers: Sequence[Optimizer]) -> int:
        """Load the stage's checkpoint if there is one, and return the steps already taken."""
        if not self._checkpoint(stage).exists():
            return 0
        tensors = load_file(self._checkpoint(stage))
        model.load_state_dict(_under(tensors, "model/"))
        for n, optimiser in enumerate(optimisers):
            weights = [p for group in optimiser.param_groups for p in group["params"]]
            state = {
                index: {key: _laid_out_like(weight, value) for key, value in saved.items()}
                for index, weight in enumerate(weights)
                if (saved := _under(tensors, f"{n}/{index}/"))
            }
            optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
        return int(tensors["step"])

    def record(self, stage: str, step: int, losses: dict[str, float], sheet: Tensor | None) -> None:
        """Add mean losses to the log, and keep a sheet of pictures (rows, columns, side, side)."""
        with (self.folder / "log.jsonl").open("a", encoding="utf-8") as log:
            print(json.dumps({"stage": stage, "step": step, "losses": losses}), file=log)
        if sheet is not None:
            page = 255 - 255 * sheet.clamp(0, 1).transpose(1, 2).flatten(0, 1).flatten(1)
            with replacing(self.folder / "sheets" / f"{stage}-{step:06}.png") as draft:
                Image.fromarray(page.byte().cpu().numpy()).save(draft)

    def _checkpoint(self, stage: str) -> Path:
        return self.folder / "checkpoints" / f"{stage}.safetensors"


def _under(tensors: dict[str, Tensor], prefix: str) -> dict[str, Tensor]:
    return {k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)}


def _laid_out_like(weight: Tensor, state: Tensor) -> Tensor:
    """Fused optimisers walk memory in order, so their state must be channels-last where it is."""
    return torch.empty_like(weight).copy_(state) if state.shape == weight.shape else state.clone()
