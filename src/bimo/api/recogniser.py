"""bimo recogniser."""

from dataclasses import dataclass
from pathlib import Path
from shutil import rmtree

from bimo.errors import BimoError
from bimo.evaluation.cache import recogniser_path
from bimo.evaluation.recogniser.model import Accuracy, accuracy, save_recogniser
from bimo.evaluation.recogniser.training import train_recogniser
from bimo.files import PathLike, output_path
from bimo.samples.corpus import Master, masters_of
from bimo.training.loop import accelerator

STEPS = 1500


@dataclass(frozen=True)
class RecogniserResult:
    """The file, how many characters it knows, and each script's accuracy on `held_out` glyphs."""

    path: Path
    chars: int
    held_out: dict[str, Accuracy | None]


def recogniser(
    corpus: PathLike,
    output: PathLike | None = None,
    *,
    benchmark: PathLike | None = None,
    extra: PathLike | None = None,
    steps: int = STEPS,
    seed: int = 0,
) -> RecogniserResult:
    """Train the classifier that `evaluate` scores with. By default it goes in the cache folder.

    Of a `benchmark`, only each style's `rest` is read. `extra` is a second corpus, whose glyphs of
    the commonest characters are held out: it gives a script that has one font something to be
    tested on. A run that was stopped is resumed from a folder beside the output.
    """
    if steps < 1:
        raise BimoError(f"Training takes at least one step, not {steps}.")
    path = output_path(recogniser_path(output), [".safetensors"])
    hands, others = masters_of(Path(corpus)), [] if extra is None else masters_of(Path(extra))
    if benchmark is not None:
        if not (rests := sorted(Path(benchmark).glob("*/rest"))):
            raise BimoError(f"{benchmark} has no folders laid out as <style>/rest/永.png.")
        hands += [Master("regular", rest.parent.name, rest) for rest in rests]
    folder = path.with_name(f"{path.stem}-unfinished")
    trained = train_recogniser(hands, others, folder, steps, seed)
    if accelerator().is_main_process:
        save_recogniser(trained, path)
        rmtree(folder)
    by_script = {
        script: accuracy([reading for reading in trained.held_out if reading[0].script == script])
        for script in trained.scripts
    }
    return RecogniserResult(path, len(trained.chars), by_script)
