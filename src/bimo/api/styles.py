"""bimo styles."""

from bimo.style.catalogue import BUILT_IN, BuiltIn


def styles() -> list[BuiltIn]:
    """The built-in styles, by script."""
    return list(BUILT_IN)
