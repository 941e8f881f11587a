"""Steps that works and practice sheets share: their text, and the specimens that write it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from bimo.api.common import listed
from bimo.errors import BimoError
from bimo.files import PathLike
from bimo.glyph.outline import Glyph
from bimo.style.file import Style
from bimo.style.finding import StyleLike, find_style
from bimo.text.conversion import changes, convert, traditional_twins
from bimo.text.reading import read_text
from bimo.text.typed import tidy

log = logging.getLogger(__name__)


def given_text(text: str | None, file: PathLike | None, encoding: str | None, most: int) -> str:
    """The text that was typed, or else the file's."""
    if file is not None:
        if text:
            raise BimoError("Give a text or --file, not both.")
        text = read_text(file, encoding)
    elif text is None:
        raise BimoError("Give a text to write, or --file.")
    if len(text) > 4 * most or len((text := tidy(text)).replace("\n", "")) > most:
        raise BimoError(f"The text is longer than the limit of {most:,} characters. Divide it.")
    if not text.strip():
        raise BimoError("The text has no characters to draw.")
    return text


def converted(
    texts: Sequence[str], target: str | None, keep: str
) -> tuple[list[str], list[tuple[str, str]]]:
    """The texts, converted if there is a `target`, and the changes, which are also logged."""
    if target is None:
        return list(texts), []
    results = [convert(text, target, keep) for text in texts]
    if changed := changes("".join(texts), "".join(results)):
        listing = " ".join(f"{before}→{after}" for before, after in changed)
        log.warning("Converted: %s. To leave any as typed, name it with --keep.", listing)
    return results, changed


def with_specimens(style: StyleLike, folders: PathLike | Sequence[PathLike]) -> Style:
    """A style with the glyphs in some folders ahead of its own. Its file is not changed."""
    found = find_style(style)
    if not (paths := listed(folders)):
        return found
    from bimo.samples.folders import read_folder

    added = [sample for path in paths for sample in read_folder(Path(path))]
    return replace(found, samples=[*added, *found.samples])


def mention_twins(style: Style, glyphs: Iterable[Glyph]) -> None:
    """Say which characters are generated although their traditional form has a specimen."""
    held = dict.fromkeys(sample.char for sample in style.samples if not sample.doubtful)
    generated = (g.char for g in glyphs if not g.specimen and g.char not in held)
    known = traditional_twins(held)
    if twins := {char: known[char] for char in generated if char in known}:
        log.warning(
            "Generated, since only the traditional form has a specimen: %s. To use those, type "
            "them or add --convert traditional.",
            " ".join(f"{char} ({forms})" for char, forms in twins.items()),
        )
