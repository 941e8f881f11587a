"""bimo learn."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bimo.api.common import listed
from bimo.engines import NAMES
from bimo.errors import BimoError, unknown
from bimo.files import PathLike, output_path
from bimo.glyph.face import Face
from bimo.samples.folders import read_folder
from bimo.style.catalogue import SCRIPTS
from bimo.style.file import Style, save_style
from bimo.style.learning import Trial, learned
from bimo.text.regions import region_of


@dataclass(frozen=True)
class LearnResult:
    """The style and its file, and a `trial` on held-out samples if there were enough to spare."""

    path: Path
    style: Style
    trial: Trial | None


def learn(
    samples: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    engine: str = "brush",
    script: str = "regular",
    region: str | None = None,
    forms: PathLike | None = None,
    seed: int = 0,
    force: bool = False,
) -> LearnResult:
    """Learn a hand from folders of images named by character, and write it as a style file.

    An existing file is replaced only with `force`.
    """
    path = output_path(output, [".style"])
    if path.exists() and not force:
        raise BimoError(f"{path} exists. Choose another name, or replace it with --force.")
    if engine not in NAMES:
        raise unknown("engine", engine, NAMES)
    if script not in SCRIPTS:
        raise unknown("script", script, SCRIPTS)
    own = Face.open(forms) if forms else None
    found = [sample for source in listed(samples) for sample in read_folder(Path(source))]
    region = region_of((s.char for s in found), region)
    style, trial = learned(Style(path.stem, engine, "", b"", script, region, seed, found, own))
    save_style(style, path)
    return LearnResult(path, style, trial)
