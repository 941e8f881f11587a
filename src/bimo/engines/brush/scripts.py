"""Telling a hand's script from how its glyphs fit each kind of form, and each master's layout."""

from collections.abc import Sequence

import torch

from bimo.engines.brush.model import Brush
from bimo.engines.brush.pairs import Pairs
from bimo.engines.brush.stages import align, plan_error
from bimo.glyph.forms import Forms
from bimo.samples.sample import Sample
from bimo.text.charsets import is_han
from bimo.text.masters import master
from bimo.training.loop import accelerator

FEWEST, MOST = 5, 24  # samples to judge by
REGULAR, FAR = 0.36, 0.6  # misfits to Kai: under the first are its strokes, over the second not
PENS = {"ballpoint": "semi-cursive"}  # the base's other pen hands are regular
RUNNING = 0.95  # a semi-cursive hand is often laid out as a regular one is


@torch.no_grad()
def script_of(brush: Brush, samples: Sequence[Sample], forms: Forms) -> str:
    """Seal is found only by the user's own forms, since none are packaged."""
    kai, cursive = Forms(forms.region), Forms(forms.region, script="cursive")
    usable = [s for s in samples if is_han(s.char) and s.char in kai and not s.doubtful]
    if len(some := usable[:: len(usable) // MOST or 1]) < FEWEST:
        return "regular"
    brush.to(accelerator().device)
    pairs = _aligned(brush, some, kai)
    if (misfit := float(pairs.misfit.median())) < REGULAR:
        return "regular"
    if _misfit(brush, some, cursive) < 0.9 * misfit:
        return "cursive"
    if misfit > FAR and _misfit(brush, some, Forms(own=forms.own, script="seal")) < 0.7 * misfit:
        return "seal"
    form, bones = pairs.forms.full(pairs.form), pairs.reals.skeleton(pairs.rows())
    gaps = []
    for row, name in enumerate(brush.hands):
        planned = brush.planner(form, torch.tensor([row], device=form.device))[0]
        gap = float(plan_error(planned, pairs.flow, bones))
        script = known.script if (known := master(name)) else PENS.get(name, "regular")
        gaps.append((gap * (RUNNING if script == "semi-cursive" else 1), script))
    return min(gaps)[1]


def _aligned(brush: Brush, samples: Sequence[Sample], forms: Forms) -> Pairs:
    align(brush.aligner, pairs := Pairs.of(((0, s.char, s.ink) for s in samples), forms))
    return pairs


def _misfit(brush: Brush, samples: Sequence[Sample], forms: Forms) -> float:
    some = [s for s in samples if s.char in forms and not forms.stands_in(s.char)]
    return float(_aligned(brush, some, forms).misfit.median()) if some else float("inf")
