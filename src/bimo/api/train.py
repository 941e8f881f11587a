"""bimo train."""

from pathlib import Path

from bimo.api.learn import gather
from bimo.api.sources import Sources
from bimo.engines import load_engine
from bimo.files import PathLike, output_path
from bimo.style.file import save_style
from bimo.style.learning import learned
from bimo.training.loop import accelerator


def train(
    engine: str, data: PathLike, output: PathLike, *, preset: str | None = None, seed: int = 0
) -> Path:
    """Train an engine's base model in the folder `output`, and return the model's file.

    A folder that holds an unfinished run is resumed. ZiGAN has no base model: its `data` is one
    hand's samples and its result a style, as from `learn` but with the run's log and sheets kept.
    """
    folder = output_path(Path(output) / "settings.json").parent
    if base := load_engine(engine).train(Path(data), folder, preset, seed):
        return base
    style = gather(data, Sources(), engine=engine, preset=preset)
    style.name, style.seed = folder.resolve().name, seed
    style, _ = learned(style, folder)
    if not (path := folder / "hand.style").exists() and accelerator().is_main_process:
        save_style(style, path)  # one that is there came from this run, and may hold decisions
    return path
