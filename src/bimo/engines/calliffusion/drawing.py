"""Drawing characters from prompts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from zlib import crc32

import torch

from bimo.engines import Field, Manner, Request, Writer
from bimo.engines.calliffusion.encoder import encode, in_vocabulary, unreadable
from bimo.engines.calliffusion.lora import Adapter
from bimo.engines.calliffusion.model import Denoiser
from bimo.engines.calliffusion.sampling import SAMPLERS, sample
from bimo.engines.calliffusion.weights import Checkpoint
from bimo.engines.pictures import as_field
from bimo.errors import BimoError, name_chars, unknown
from bimo.glyph.forms import Forms
from bimo.text.charsets import is_han
from bimo.text.conversion import convert
from bimo.text.masters import SCRIPTS, chinese_name
from bimo.text.prompts import Prompt

SMOOTHING = 0.3  # pixels
SEAL_NOTICE = (
    "Seal forms derive from JFZSKSealScript, copyright Jingfeng Liu, under the SIL Open Font "
    "License 1.1 (https://openfontlicense.org), and so this font is under that licence too."
)


class CalliffusionWriter(Writer):
    """An `adapter` acts on the characters that it taught alone, so all others are as they were."""

    follows_forms = False

    def __init__(self, base: Checkpoint, adapter: Adapter | None, manner: Manner) -> None:
        if (sampler := manner.sampler or "fast") not in SAMPLERS:
            raise unknown("sampler", sampler, SAMPLERS)
        self.base, self.sampler = base, SAMPLERS[sampler]
        self.taught = adapter.chars if adapter else ""
        self.adapted = adapter.applied_to(base.model) if adapter else None
        self.prompt = _checked(manner, base, adapter.master if adapter else "")
        self.script = self.prompt.script or "regular"
        self.usual = Prompt("", self.script, self.prompt.style * (self.prompt.style in base.hands))
        self.known = set(base.chars) - set(base.lacks[self.script])
        self.notice = SEAL_NOTICE if self.script == "seal" else ""

    def drawn_as(self, char: str, forms: Forms) -> str | None:
        """A simplified character is drawn in its traditional form, which is all the corpus has."""
        spellings = char, convert(char, "traditional") if is_han(char) else char
        return next((c for c in spellings if c in self.taught or c in self.known), None)

    def refusal(self, chars: Iterable[str]) -> BimoError:
        if not any(map(in_vocabulary, chars := list(chars))):
            return unreadable(chars)
        return BimoError(
            f"Calliffusion knows {len(self.known)} characters in {self.script} script, and not "
            f"{name_chars(chars)}. Teach one from an image with bimo learn --engine calliffusion, "
            "or use the default engine."
        )

    def draw(self, requests: Sequence[Request], forms: Forms, weight: float = 1) -> list[Field]:
        known = [request for request in requests if request.char not in self.taught]
        taught = [request for request in requests if request.char in self.taught]
        pictures = self._pictures(known, self.usual)
        pictures |= self._pictures(taught, self.prompt, self.adapted)
        return [as_field(pictures[request], SMOOTHING, weight) for request in requests]

    def _pictures(
        self, requests: list[Request], prompt: Prompt, adapted: Denoiser | None = None
    ) -> dict[Request, Field]:
        if not requests:
            return {}
        rows = torch.arange(2 * len(requests)).clamp(max=len(requests))
        words = encode([*(replace(prompt, chars=r.char) for r in requests), self.usual])
        seeds = [crc32(f"{request.char} {request.variant}".encode()) for request in requests]
        made = sample(self.base.model, words.pick(rows), seeds, self.sampler, adapted)
        return dict(zip(requests, made.cpu().numpy(), strict=True))


def _checked(manner: Manner, base: Checkpoint, taught_master: str) -> Prompt:
    """The script and style to prompt with. A style brings its script."""
    script, master = manner.script, manner.master
    if master in base.hands:
        if script not in ("", own := base.hands[master]):
            raise BimoError(
                f"Calliffusion knows {chinese_name(master)} in {own} script ({SCRIPTS[own]}) only."
            )
        script = own
    elif master not in ("", taught_master):
        raise BimoError(
            f"Calliffusion does not know the style {chinese_name(master)}. Choose from "
            f"{'、'.join(map(chinese_name, base.hands))}, or use the default engine."
        )
    if (script or "regular") not in base.lacks:
        raise unknown("script in this checkpoint", script or "regular", base.lacks)
    return Prompt("", script, master)
