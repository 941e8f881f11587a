"""An engine learns a hand and draws in it. Nothing else in the package knows which one ran."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import cast

import numpy as np
from numpy.typing import NDArray

from bimo.errors import BimoError, unknown
from bimo.glyph.forms import NO_SEAL, Forms, lacking
from bimo.samples.sample import Sample
from bimo.text.charsets import is_han

NAMES = ("brush", "zigan", "calliffusion")

Field = NDArray[np.float32]
"""A glyph on its em square, positive where there is ink."""


@dataclass(frozen=True)
class Request:
    """A character to draw. `variant` 0 is the likeliest drawing; each other number is another.

    Where a writer takes liberties, `plainness` reins them in: at 1 it keeps the printed strokes.
    """

    char: str
    variant: int = 0
    plainness: float = 0


@dataclass(frozen=True)
class Manner:
    """A script and a master by name, and a sampler, for an engine that takes prompts."""

    script: str = ""
    master: str = ""
    sampler: str = ""


@dataclass(frozen=True)
class Lesson:
    """What to learn from. Work that takes long keeps its checkpoints in the folder `run`."""

    samples: Sequence[Sample]
    forms: Forms
    held_out: Sequence[Sample] = ()
    seed: int = 0
    preset: str = ""
    manner: Manner = field(default_factory=Manner)
    run: Path | None = None


@dataclass(frozen=True)
class Learned:
    """A hand's `weights` as safetensors, and held-out samples as drawn before it saw them."""

    weights: bytes
    trials: Sequence[Field] = ()


class Writer(ABC):
    """Draws one hand. Threads may share it."""

    follows_forms = True  # whether it draws from a character's printed form
    keeps_weight = False  # whether a bolder form leaves its strokes as wide as they were
    script = ""  # what it draws in, if that is its own to settle
    notice = ""  # what a font of its glyphs must say

    @abstractmethod
    def draw(self, requests: Sequence[Request], forms: Forms, weight: float = 1) -> list[Field]:
        """Draw a batch, with strokes `weight` times as wide as the hand's."""

    def drawn_as(self, char: str, forms: Forms) -> str | None:
        """The character to request for `char`, or None if it is beyond this writer."""
        return char if is_han(char) and char in forms else None

    def takes_liberties(self, char: str, forms: Forms) -> bool:
        """Whether it means to join, drop or change some strokes of this character's form."""
        return False

    def refusal(self, chars: Iterable[str]) -> BimoError:
        """The error for characters that are beyond it."""
        return lacking(chars)


class Engine(ABC):
    """The module `bimo.engines.<name>.engine` has one of these, as `ENGINE`."""

    presets: Collection[str] = ()  # of learning
    takes_prompts = False  # whether it can draw with no style, in a `Manner`
    holds_out = False  # whether it can try itself on some samples before it learns from them

    @abstractmethod
    def base_id(self) -> str:
        """A hash of the pretrained model. Weights fit only the base that they were learned on."""

    @abstractmethod
    def learn(self, lesson: Lesson) -> Learned:
        """Learn from the samples, draw those held out, and then learn from them too."""

    @abstractmethod
    def writer(self, weights: bytes, manner: Manner) -> Writer:
        """Get ready to draw the hand that `learn` gave these weights for."""

    def train(self, data: Path, folder: Path, preset: str | None, seed: int) -> Path | None:
        """Train a base model in `folder`, resuming what is there. None if it needs no base."""
        return None

    def forms(self, usual: Forms) -> Forms:
        """The printed forms that it starts from."""
        if usual.script == "seal" and not (usual.own or self.takes_prompts):
            raise BimoError(NO_SEAL)
        return usual

    def can_learn(self, char: str, forms: Forms) -> bool:
        """Whether a sample of this character can teach it anything."""
        return is_han(char) and char in forms and not forms.stands_in(char)

    def script_of(self, samples: Sequence[Sample], forms: Forms) -> str:
        """The script of samples whose owner has not named it."""
        return "" if self.takes_prompts else "regular"

    def blend(self, first: bytes, second: bytes, share: float) -> bytes:
        """The weights of a hand that is a `share` of the way from the first to the second."""
        raise BimoError("Only styles of the brush engine can be blended.")

    def preset(self, name: str | None) -> str:
        """The preset of learning that is named, or else the usual one."""
        if name and not self.presets:
            raise BimoError("This engine has no presets for learning; zigan has.")
        if name and name not in self.presets:
            raise unknown("preset", name, self.presets)
        return name or ""


def load_engine(name: str) -> Engine:
    """Import an engine, and torch with it."""
    if name not in NAMES:
        raise unknown("engine", name, NAMES)
    try:
        return cast(Engine, import_module(f"bimo.engines.{name}.engine").ENGINE)
    except ModuleNotFoundError as error:
        raise BimoError(f'This engine needs {error.name}: pip install "bimo[{name}]"') from error
