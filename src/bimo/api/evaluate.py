"""bimo evaluate."""

from __future__ import annotations  # or its signature would need what is imported late

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bimo.engines import NAMES
from bimo.errors import BimoError, unknown
from bimo.evaluation.reading import read_drawn, read_truth
from bimo.evaluation.scoring import Scorer, Scores, chosen_metrics
from bimo.evaluation.sheets import comparison
from bimo.files import PathLike, output_path

if TYPE_CHECKING:
    from bimo.evaluation.objective import Objective


def evaluate(
    glyphs: PathLike | None = None,
    truth: PathLike | None = None,
    *,
    metrics: str | Sequence[str] | None = None,
    sheet: PathLike | None = None,
    recogniser: PathLike | None = None,
    engine: str | None = None,
    chars: str = "",
    scripts: Sequence[str] = (),
    seed: int = 0,
) -> Scores | Objective:
    """Score a font or a folder of images such as 永.png against the real glyphs in `truth`.

    `metrics` are some of iou, ssim, l1, top1 and fid. One whose model is lacking is named in a
    warning, and the rest are given. With an `engine` in place of all those, run Calliffusion's
    objective test on it: in full, or on some `chars` and `scripts`.
    """
    picture = None if sheet is None else output_path(sheet, [".png"])
    if engine is not None:
        if glyphs is not None or truth is not None or metrics:
            raise BimoError("--engine draws its own glyphs, and takes no font, truth or metrics.")
        return _objective(engine, recogniser, chars, scripts, seed, picture)
    if glyphs is None or truth is None:
        raise BimoError("Give a font or a folder of glyphs and --truth DIR, or else --engine.")
    if chars or scripts:
        raise BimoError("--chars and --script go with --engine. The truth says what is scored.")
    chosen, real = chosen_metrics(metrics), read_truth(Path(truth))
    drawn = read_drawn(Path(glyphs), real)
    scores = Scorer(chosen, recogniser).score(drawn, real)
    if picture:
        comparison(drawn, real).save(picture)
    return scores


def _objective(
    engine: str,
    recogniser: PathLike | None,
    chars: str,
    scripts: Sequence[str],
    seed: int,
    sheet: Path | None,
) -> Objective:
    if engine not in NAMES:
        raise unknown("engine", engine, NAMES)
    from bimo.api.prompting import draw_prompts
    from bimo.evaluation.objective import CHARS, objective_test
    from bimo.evaluation.recogniser.model import load_recogniser

    wanted = "".join(dict.fromkeys("".join(chars.split()))) or CHARS
    model = load_recogniser(recogniser)
    return objective_test(lambda p: draw_prompts(p, engine, seed), model, wanted, scripts, sheet)
