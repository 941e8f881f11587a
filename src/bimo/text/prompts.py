"""Prompts such as "人字 隶书 伊秉绶": characters, and then a script and a style if wanted."""

import re
from dataclasses import dataclass, replace

from bimo.errors import BimoError
from bimo.text.masters import SCRIPTS, chinese_name, master, spelling

EXAMPLE = '"永字 隶书 伊秉绶"'
_BETWEEN = re.compile(r"[\s,，、;；]+")
_SPELLINGS = {
    "regular": "楷 楷书 楷書 楷体 楷體 正楷 真书 真書 kaishu",
    "semi-cursive": "行 行书 行書 xingshu running",
    "cursive": "草 草书 草書 caoshu",
    "clerical": "隶 隸 隶书 隸書 隷書 lishu",
    "seal": "篆 篆书 篆書 篆体 篆體 小篆 zhuanshu",
}


@dataclass(frozen=True)
class Prompt:
    """What to draw. `script` is a key of SCRIPTS, and `style` is a name. Any may be empty."""

    chars: str = ""
    script: str = ""
    style: str = ""

    def __str__(self) -> str:
        """As Calliffusion's paper words it."""
        parts = self.chars and f"{self.chars}字", SCRIPTS.get(self.script), chinese_name(self.style)
        return " ".join(filter(None, parts))


def script_named(name: str) -> str | None:
    """The script that goes by this name, in English, Chinese or pinyin."""
    names = {spelling(n): key for key, more in _SPELLINGS.items() for n in [key, *more.split()]}
    return names.get(spelling(name))


def parse_prompt(text: str) -> Prompt:
    """The first word is what to draw, less a final 字."""
    text = text.strip()
    first, *rest = _BETWEEN.split(text[1:], maxsplit=1)
    first = text[:1] + first
    if not first or (len(first) > 1 and (script_named(first) or master(first))):
        raise BimoError(f"A prompt starts with what to draw, as in {EXAMPLE}.")
    if not rest and (joined := re.fullmatch("(.字)(.+)", first)) and _is_manner(joined[2]):
        raise BimoError(f"Put spaces between the parts of a prompt, as in {EXAMPLE}.")
    return replace(parse_manner("".join(rest)), chars=first.removesuffix("字") or first)


def parse_manner(text: str) -> Prompt:
    """A script and a style, in either order."""
    words = [*filter(None, _BETWEEN.split(text))]
    scripts = dict.fromkeys(filter(None, map(script_named, words)))
    if len(scripts) > 1:
        raise BimoError(f"The prompt names more than one script: {' and '.join(scripts)}.")
    style = " ".join(word for word in words if not script_named(word))
    return Prompt("", next(iter(scripts), ""), known.name if (known := master(style)) else style)


def _is_manner(text: str) -> bool:
    return bool(script_named(text[:2]) or master(text))
