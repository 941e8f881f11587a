"""The Calliffusion engine. It learns characters, where the others learn hands."""

from functools import cache
from pathlib import Path

from bimo.engines import Engine, Learned, Lesson, Manner
from bimo.engines.calliffusion.drawing import CalliffusionWriter
from bimo.engines.calliffusion.encoder import in_vocabulary, unreadable
from bimo.engines.calliffusion.lora import Adapter
from bimo.engines.calliffusion.weights import Checkpoint, checkpoint_path, load_checkpoint
from bimo.errors import BimoError
from bimo.files import fingerprint
from bimo.glyph.forms import Forms
from bimo.training.compute import best_device

MOST_CHARACTERS = 10  # to teach in one style


class CalliffusionEngine(Engine):
    takes_prompts = True

    def base_id(self) -> str:
        return fingerprint(checkpoint_path())

    def can_learn(self, char: str, forms: Forms) -> bool:
        return True

    def learn(self, lesson: Lesson) -> Learned:
        from bimo.engines.calliffusion.teaching import teach

        chars = dict.fromkeys(sample.char for sample in lesson.samples)
        if len(chars) > MOST_CHARACTERS:
            raise BimoError(
                f"Calliffusion is taught up to {MOST_CHARACTERS} characters at a time, not "
                f"{len(chars):,}. To learn a hand, use the default engine."
            )
        if strange := [char for char in chars if not in_vocabulary(char)]:
            raise unreadable(strange)
        return Learned(teach(_base(checkpoint_path()), lesson).packed())

    def writer(self, weights: bytes, manner: Manner) -> CalliffusionWriter:
        adapter = Adapter.unpacked(weights) if weights else None
        return CalliffusionWriter(_base(checkpoint_path()), adapter, manner)

    def train(self, data: Path, folder: Path, preset: str | None, seed: int) -> Path:
        from bimo.engines.calliffusion.pretraining import pretrain

        return pretrain(data, folder, preset or "small", seed)


@cache
def _base(path: Path) -> Checkpoint:
    checkpoint = load_checkpoint(path)
    checkpoint.model.to(best_device())
    return checkpoint


ENGINE = CalliffusionEngine()
