"""Prompts such as "人字 隶书 伊秉绶": characters, and then a script and a style if wanted."""

from dataclasses import dataclass

from bimo.errors import BimoError
from bimo.text.masters import SCRIPTS, master, spelling

EXAMPLE = '"永字 隶书 伊秉绶"'
_SPELLINGS = {
    "regular": "楷 楷书 楷書 楷体 楷體 正楷 真书 真書 kai kaishu",
    "semi-cursive": "行 行书 行書 xing xingshu running",
    "cursive": "草 草书 草書 cao caoshu",
    "clerical": "隶 隸 隶书 隸書 隷書 li lishu",
    "seal": "篆 篆书 篆書 篆体 篆體 小篆 zhuan zhuanshu",
}


@dataclass(frozen=True)
class Prompt:
    """What to draw. `script` is a key of SCRIPTS, and `style` is a name. Any may be empty."""

    chars: str = ""
    script: str = ""
    style: str = ""

    def __str__(self) -> str:
        """As Calliffusion's paper words it."""
        style = known.chinese if (known := master(self.style)) else self.style
        parts = self.chars and f"{self.chars}字", SCRIPTS.get(self.script, self.script), style
        return " ".join(filter(None, parts))


def script_named(name: str) -> str | None:
    """The script that goes by this name, in English, Chinese or pinyin."""
    names = {spelling(n): key for key, more in _SPELLINGS.items() for n in [key, *more.split()]}
    return names.get(spelling(name))


def parse_prompt(text: str) -> Prompt:
    """The first word is what to draw, less a final 字. The script and style come in any order."""
    first, *words = text.split() or [""]
    words = " ".join(words).translate(str.maketrans(",，、;；", "     ")).split()
    first = first[0] + first[1:].rstrip(",，、;；") if first else ""
    if not first or (len(first) > 1 and (script_named(first) or master(first)) and first[-1] != "字"):
        raise BimoError(f"A prompt starts with what to draw, as in {EXAMPLE}.")
    scripts = dict.fromkeys(filter(None, map(script_named, words)))
    if len(scripts) > 1:
        raise BimoError(f"The prompt names more than one script: {' and '.join(scripts)}.")
    style = " ".join(word for word in words if not script_named(word))
    chars = first.removesuffix("字") or first
    return Prompt(chars, next(iter(scripts), ""), known.name if (known := master(style)) else style)
