"""The brush engine. Only learning pays for importing Accelerate."""

from collections.abc import Sequence
from pathlib import Path

from bimo.engines import Engine, Learned, Lesson, Manner
from bimo.engines.brush.drawing import BrushWriter
from bimo.engines.brush.weights import BASE, blended, load_base, pack, unpack
from bimo.files import fingerprint
from bimo.glyph.forms import OWN_FORMS, Forms
from bimo.samples.sample import Sample
from bimo.training.compute import best_device


class BrushEngine(Engine):
    holds_out = True

    def base_id(self) -> str:
        return fingerprint(BASE)

    def learn(self, lesson: Lesson) -> Learned:
        from bimo.engines.brush.adapting import adapt

        hand, trials = adapt(load_base(), lesson, sketches=lesson.forms.script not in OWN_FORMS)
        return Learned(pack(hand, load_base()), trials)

    def writer(self, weights: bytes, manner: Manner) -> BrushWriter:
        hand = unpack(weights, load_base())
        hand.brush.to(best_device())
        return BrushWriter(hand)

    def script_of(self, samples: Sequence[Sample], forms: Forms) -> str:
        from bimo.engines.brush.scripts import script_of

        return script_of(load_base(), samples, forms)

    def blend(self, first: bytes, second: bytes, share: float) -> bytes:
        hands = unpack(first, load_base()), unpack(second, load_base())
        return pack(blended(*hands, share), load_base())

    def train(self, data: Path, folder: Path, preset: str | None, seed: int) -> Path:
        from bimo.engines.brush.pretraining import pretrain

        return pretrain(data, folder, preset or "shipped", seed)


ENGINE = BrushEngine()
