"""The ZiGAN engine. It has no base model: each hand is learned from nothing."""

from bimo.engines import Engine, Learned, Lesson, Manner
from bimo.engines.zigan.drawing import ZiganWriter
from bimo.engines.zigan.images import song
from bimo.engines.zigan.presets import PRESETS
from bimo.glyph.forms import Forms
from bimo.training.compute import best_device

VERSION = (
    "zigan 1"  # in place of a base's hash: change it when stored weights no longer fit the code
)


class ZiganEngine(Engine):
    presets = PRESETS.keys()

    def base_id(self) -> str:
        return VERSION

    def forms(self, usual: Forms) -> Forms:
        return Forms(usual.region, usual.own or song())

    def preset(self, name: str | None) -> str:
        return super().preset(name) or ("paper" if best_device().type == "cuda" else "small")

    def learn(self, lesson: Lesson) -> Learned:
        from bimo.engines.zigan.learning import learn

        return Learned(learn(lesson, PRESETS[lesson.preset]).packed())

    def writer(self, weights: bytes, manner: Manner) -> ZiganWriter:
        return ZiganWriter(weights)


ENGINE = ZiganEngine()
