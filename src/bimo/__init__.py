"""Learn a Chinese calligrapher's hand from a few characters, and write any character in it.

Each command is a function of the same name here. Bad input raises `BimoError`, and anything else
that a user should know is logged as a warning under the logger "bimo".
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bimo.errors import BimoError

if TYPE_CHECKING:
    from bimo.api.attention import attention
    from bimo.api.benchmark import benchmark
    from bimo.api.check import check
    from bimo.api.evaluate import evaluate
    from bimo.api.font import font
    from bimo.api.glyphs import glyphs
    from bimo.api.learn import learn
    from bimo.api.practice import practice
    from bimo.api.recogniser import recogniser
    from bimo.api.review import review
    from bimo.api.scan import scan
    from bimo.api.serve import serve
    from bimo.api.styles import styles
    from bimo.api.survey import survey
    from bimo.api.template import template
    from bimo.api.train import train
    from bimo.api.write import write

__all__ = [
    "BimoError",
    "attention",
    "benchmark",
    "check",
    "evaluate",
    "font",
    "glyphs",
    "learn",
    "practice",
    "recogniser",
    "review",
    "scan",
    "serve",
    "styles",
    "survey",
    "template",
    "train",
    "write",
]


def __getattr__(name: str) -> Any:
    """Import a function on first use, so that the command line starts at once."""
    if name not in __all__:
        raise AttributeError(f"module 'bimo' has no attribute {name!r}")
    return getattr(import_module(f"bimo.api.{name}"), name)


def __dir__() -> list[str]:
    return __all__
