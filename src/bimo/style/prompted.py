"""The style that a prompt asks for, on any engine."""

from dataclasses import replace
from pathlib import Path

from bimo.engines import load_engine
from bimo.errors import BimoError
from bimo.glyph.forms import NO_SEAL
from bimo.style.file import Style
from bimo.style.finding import StyleLike, find_style
from bimo.text.masters import SCRIPTS, chinese_name, master
from bimo.text.prompts import Prompt, parse_manner

USUAL = {  # the default engine's hand for a script
    "regular": "yan-zhenqing",
    "semi-cursive": "wang-xizhi",
    "cursive": "kouzan",
    "clerical": "deng-shiru",
}


def prompted(prompt: Prompt, engine: str | None, style: StyleLike | None) -> Style:
    """A `style` that is no file is read as more of the prompt, such as "隶书 伊秉绶"."""
    if isinstance(style, str) and _is_name(style):
        prompt, style = _joined(prompt, parse_manner(style)), None
    if style is None and engine and load_engine(engine).takes_prompts:
        hand = Style(engine, engine, load_engine(engine).base_id(), b"", "")
    else:
        named = prompt.style or USUAL.get(prompt.script, USUAL["regular"])
        hand = find_style(named if style is None else style)
    if engine not in (None, hand.engine):
        raise BimoError(
            f"The style {hand.name} is for the {hand.engine} engine. "
            f"Learn one for {engine} with bimo learn --engine {engine}."
        )
    if load_engine(hand.engine).takes_prompts:
        if prompt.script or prompt.style:
            return replace(hand, script=prompt.script, master=prompt.style, decisions={})
        return hand
    if style and prompt.style:
        raise _twice(prompt.style, hand.name)
    if prompt.script == "seal" != hand.script:
        raise BimoError(NO_SEAL)
    if prompt.script == "cursive" != hand.script and hand.engine == "brush":
        return replace(hand, script="cursive", forms=None, samples=[], decisions={}, original=None)
    if prompt.script not in ("", hand.script):
        raise BimoError(
            f"The style {chinese_name(hand.name)} is {hand.script} script "
            f"({SCRIPTS[hand.script]}), not {prompt.script}. Name the one or the other."
        )
    return hand


def _is_name(style: str) -> bool:
    return bool(
        master(style) or (style.strip() and not (Path(style).suffix or Path(style).exists()))
    )


def _joined(prompt: Prompt, more: Prompt) -> Prompt:
    for ours, theirs in (prompt.script, more.script), (prompt.style, more.style):
        if ours and theirs and ours != theirs:
            raise _twice(ours, theirs)
    return Prompt(prompt.chars, prompt.script or more.script, prompt.style or more.style)


def _twice(prompt: str, option: str) -> BimoError:
    return BimoError(f"The prompt names {prompt}, and --style names {option}. Give one of them.")
