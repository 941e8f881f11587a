"""The one exception that users are meant to see, and the wording that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class BimoError(Exception):
    """Input that cannot be used. The message is one line, and names the cause."""


def unknown(kind: str, name: str, known: Iterable[str]) -> BimoError:
    """The error for a name that is not among `known`, with the nearest ones."""
    names = list(known)
    if near := get_close_matches(name.lower(), names, n=3, cutoff=0.5):
        return BimoError(f"There is no {kind} {name!r}. Did you mean {' or '.join(near)}?")
    return BimoError(f"There is no {kind} {name!r}. Choose from {', '.join(names)}.")


def name_chars(chars: Iterable[str], most: int = 20) -> str:
    """Characters with their code points, since a terminal may have no glyph for them."""
    names = [f"{c if c.isprintable() else '?'} (U+{ord(c):04X})" for c in chars]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
