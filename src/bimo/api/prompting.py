"""Many prompts at once, for Calliffusion's objective test."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bimo.api.common import drawable
from bimo.glyph.outline import BLANK, Glyph
from bimo.style.prompted import prompted
from bimo.style.scribe import Scribe
from bimo.text.prompts import Prompt, parse_prompt
from bimo.text.regions import TAIWAN


def draw_prompts(prompts: Sequence[str], engine: str, seed: int = 0) -> list[Glyph]:
    """The engine's first drawing for each prompt of one character, or a blank if it has none."""
    parsed = [*map(parse_prompt, prompts)]
    glyphs: dict[Prompt, Glyph] = {}
    groups: dict[Prompt, list[Prompt]] = defaultdict(list)
    for prompt in dict.fromkeys(parsed):
        groups[replace(prompt, chars="")].append(prompt)
    for manner, some in groups.items():
        scribe = Scribe(prompted(manner, engine, None), TAIWAN, seed=seed, check=False)
        chars, _ = drawable(scribe, [prompt.chars for prompt in some])
        glyphs |= {replace(manner, chars=glyph.char): glyph for glyph in scribe.draw(chars)}
    return [glyphs.get(prompt) or Glyph(prompt.chars, BLANK) for prompt in parsed]
