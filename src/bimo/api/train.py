"""bimo train."""

from pathlib import Path

from bimo.engines import load_engine
from bimo.files import PathLike, output_path


def train(
    engine: str, data: PathLike, output: PathLike, *, preset: str = "shipped", seed: int = 0
) -> Path:
    """Train an engine's base model in the folder `output`, and return the model's file.

    A folder that holds an unfinished run is resumed.
    """
    folder = output_path(Path(output) / "settings.json").parent
    return load_engine(engine).train(Path(data), folder, preset, seed)
