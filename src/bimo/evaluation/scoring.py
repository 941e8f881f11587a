"""Every score of one method's glyphs against real ones."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from bimo.errors import BimoError, name_chars, unknown
from bimo.evaluation.cache import Lacking
from bimo.evaluation.distances import frechet, l1, ssim
from bimo.evaluation.overlap import overlap, squared
from bimo.evaluation.reading import Glyphs
from bimo.files import PathLike, replacing
from bimo.glyph.ink import Ink

if TYPE_CHECKING:
    from bimo.evaluation.inception import Inception
    from bimo.evaluation.recogniser.model import Recogniser

log = logging.getLogger(__name__)
METRICS = ("iou", "ssim", "l1", "top1", "fid")


@dataclass
class Scores:
    """A score is None if it was not asked for, or if `not_scored` says why it could not be given.

    Each of the truth's characters that is `missing` counts as the worst there is in iou, ssim, l1
    and top1. docs/evaluation.md defines the fields.
    """

    glyphs: int
    missing: int
    missing_chars: str
    iou: float | None = None
    ink: float | None = None
    ssim: float | None = None
    l1: float | None = None
    top1: float | None = None
    top1_truth: float | None = None
    top1_held_out: float | None = None
    top1_unknown_chars: str | None = None
    recogniser: str | None = None
    fid: float | None = None
    fid_layer: str | None = None
    fid_samples: tuple[int, int] | None = None
    not_scored: dict[str, str] = field(default_factory=dict)

    def summary(self) -> str:
        """A line for each score that was given."""
        held = "none" if self.top1_held_out is None else f"{self.top1_held_out:.3f}"
        lines = {
            "iou": "{iou:.3f}  with {ink:.2f} times the truth's ink",
            "ssim": "{ssim:.3f}",
            "l1": "{l1:.3f}",
            "top1": "{top1:.3f}  the truth: {top1_truth:.3f}; held-out real glyphs: " + held,
            "fid": "{fid:.1f}  {fid_samples[0]} against {fid_samples[1]} glyphs, at {fid_layer}",
        }
        given = [name for name in METRICS if getattr(self, name) is not None]
        scores = [f"{name:5} {lines[name].format(**vars(self))}" for name in given]
        return "\n".join([*scores, f"Scored: {self.glyphs:,}. Missing: {self.missing:,}."])


def chosen_metrics(names: str | Sequence[str] | None) -> list[str]:
    """From a list, or from names with commas between them. None is all."""
    text = names if isinstance(names, str) else ",".join(names or ())
    chosen = text.lower().replace("-", "").replace(",", " ").split() or METRICS
    for name in chosen:
        if name not in METRICS:
            raise unknown("metric", name, METRICS)
    return [name for name in METRICS if name in chosen]


class Scorer:
    """Loads the models that its metrics need; those `lacking` one map to how to get it."""

    recogniser: Recogniser
    inception: Inception

    def __init__(self, metrics: Collection[str], recogniser: PathLike | None = None) -> None:
        self.lacking: dict[str, str] = {}
        for metric in metrics:
            try:
                self._load(metric, recogniser)
            except Lacking as error:
                self.lacking[metric] = str(error)
                log.warning("No %s. %s", metric, error)
        self.metrics = [metric for metric in metrics if metric not in self.lacking]

    def _load(self, metric: str, recogniser: PathLike | None) -> None:
        """torch is imported only for a metric that needs it."""
        if metric == "top1":
            from bimo.evaluation.recogniser.model import load_recogniser

            self.recogniser = load_recogniser(recogniser)
        elif metric == "fid":
            from bimo.evaluation.inception import Inception

            self.inception = Inception()

    def score(
        self, drawn: Glyphs, truth: Glyphs, only: Collection[str] = (), cache: Path | None = None
    ) -> Scores:
        """`drawn` has some of the truth's characters. A `cache` folder keeps real features."""
        if not drawn:
            raise BimoError(f"There is no glyph for any of the truth's {name_chars(truth, 5)}.")
        metrics = only or self.metrics
        total, real = len(truth), {char: squared(ink) for char, ink in truth.items()}
        ours, twins = [squared(ink) for ink in drawn.values()], [real[char] for char in drawn]
        missing = "".join(char for char in truth if char not in drawn)
        scores = Scores(len(drawn), len(missing), missing, not_scored=dict(self.lacking))
        if missing:
            log.warning("Missing, and counted against the scores: %s.", name_chars(missing))
        if "iou" in metrics:
            found = overlap(list(drawn.values()), [truth[char] for char in drawn])
            scores.iou, scores.ink = found.iou * len(drawn) / total, found.ink
        if "ssim" in metrics:
            scores.ssim = sum(map(ssim, ours, twins, strict=True)) / total
        if "l1" in metrics:
            scores.l1 = (sum(map(l1, ours, twins, strict=True)) + len(missing)) / total
        if "top1" in metrics:
            self._add_top1(scores, drawn, truth)
        if "fid" in metrics:
            self._add_fid(scores, ours, list(real.values()), cache)
        for metric, reason in scores.not_scored.items():
            if metric not in self.lacking:
                log.warning("No %s. %s", metric, reason)
        return scores

    def _add_top1(self, scores: Scores, drawn: Glyphs, truth: Glyphs) -> None:
        from bimo.evaluation.recogniser.model import accuracy

        model = self.recogniser
        scores.recogniser = model.digest
        scores.top1_unknown_chars = "".join(char for char in truth if char not in model.chars)
        if not (known := [char for char in truth if char in model.chars]):
            scores.not_scored["top1"] = "The recogniser knows none of the truth's characters."
            return
        if scores.top1_unknown_chars:
            strangers = name_chars(scores.top1_unknown_chars)
            log.warning("Left out of top1, as unknown to the recogniser: %s.", strangers)

        def share(glyphs: Glyphs) -> float:
            chars = [char for char in known if char in glyphs]
            read = model.read([glyphs[char] for char in chars])
            return sum(c == label.char for c, label in zip(chars, read, strict=True)) / len(known)

        scores.top1, scores.top1_truth = share(drawn), share(truth)
        scores.top1_held_out = held.character if (held := accuracy(model.held_out)) else None

    def _add_fid(
        self, scores: Scores, drawn: list[Ink], real: list[Ink], cache: Path | None
    ) -> None:
        from bimo.evaluation.inception import LAYER

        if len(drawn) < 2:
            scores.not_scored["fid"] = "It takes at least two glyphs."
            return
        scores.fid = frechet(self.inception.features(drawn), self._features(real, cache))
        scores.fid_layer, scores.fid_samples = LAYER, (len(drawn), len(real))

    def _features(self, glyphs: list[Ink], cache: Path | None) -> NDArray[np.float32]:
        if cache is None:
            return self.inception.features(glyphs)
        key = sha256(str(self.inception.dtype).encode() + np.stack(glyphs).tobytes()).hexdigest()
        if not (path := cache / f"features-{key[:12]}.npy").exists():
            with replacing(path) as draft:
                np.save(draft, self.inception.features(glyphs))
        return np.load(path)
