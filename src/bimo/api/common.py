"""Steps that several commands share."""

import logging
import os
import unicodedata
from collections.abc import Iterable, Sequence

from bimo.errors import BimoError, name_chars
from bimo.files import PathLike
from bimo.glyph.forms import DATA, packaged
from bimo.glyph.outline import Glyph
from bimo.style.scribe import Scribe
from bimo.text.charsets import charset, is_han
from bimo.text.reading import read_text
from bimo.text.regions import MAINLAND, TAIWAN, region_of

log = logging.getLogger(__name__)


def listed(value: PathLike | Sequence[PathLike]) -> list[str]:
    """One name or path, or several, as a list."""
    return [os.fspath(v) for v in ([value] if isinstance(value, str | os.PathLike) else value)]


def wanted_chars(
    chars: str, file: PathLike | Sequence[PathLike], encoding: str | None
) -> list[str]:
    """Each character of some text and files once, less spaces and controls, which have no ink."""
    text = chars + "".join(read_text(path, encoding) for path in listed(file))
    found = [
        c
        for c in dict.fromkeys(text)
        if unicodedata.category(c) not in ("Cc", "Cf", "Zs", "Zl", "Zp")
        and not unicodedata.name(c, "").startswith("VARIATION SELECTOR")
    ]
    if (chars or file) and not found:
        raise BimoError("The text has no characters to draw.")
    return found


def sets_and_region(
    names: Sequence[str], typed: Sequence[str], region: str | None
) -> tuple[list[str], str]:
    """A font's character sets, GB2312 if nothing is asked for, and whose forms it uses."""
    sets = [charset(name) for name in names or ([] if typed else ["gb2312"])]
    if sets and region is None:
        region = TAIWAN if set(sets) == {charset("big5")} else MAINLAND
    return sets, region_of(typed, region)


def drawable(scribe: Scribe, chars: Sequence[str]) -> tuple[list[str], str]:
    """The characters that can be drawn, and the rest, which are named in a warning."""
    missing = dict.fromkeys(scribe.missing(chars))
    if len(missing) == len(chars):
        raise scribe.writer.refusal(missing)
    if missing and not scribe.writer.follows_forms:
        log.warning("Left out: %s", scribe.writer.refusal(missing))
    elif missing:
        log.warning(
            "Left out, for want of a source form: %s. Name a font that has them with --forms.",
            name_chars(missing, most=200),
        )
    return [c for c in chars if c not in missing], "".join(missing)


def doubted(glyphs: Iterable[Glyph]) -> str:
    """The characters that still fail the check, worst first. They are named in a warning."""
    failed = sorted(((g.doubt.score, g.char) for g in glyphs if g.doubt), reverse=True)
    if chars := "".join(dict.fromkeys(char for _, char in failed)):
        log.warning("Still in doubt after redrawing, so look at: %s.", name_chars(chars, 10))
    return chars


def credit(scribe: Scribe, glyphs: Sequence[Glyph]) -> list[str]:
    """The notices that a font of these glyphs must carry. Any that binds its owner is logged."""
    forms, style = scribe.forms, scribe.style
    faces = forms.faces_for(g.char for g in glyphs if is_han(g.char) and not g.specimen)
    notices = [packaged(TAIWAN).notice]
    if terms := scribe.writer.notice:
        log.warning("%s", terms)
    if not scribe.writer.follows_forms:
        return [*notices, *filter(None, [terms])]
    if forms.script == "cursive":
        notices.append(packaged("cursive").notice)
    if packaged(MAINLAND) in faces or (style.region, style.engine) == (MAINLAND, "brush"):
        notices += [packaged(MAINLAND).notice, (DATA / "ARPHICPL.txt").read_text("utf-8")]
        log.warning(
            "This font rests on Arphic's mainland forms: use it freely, and share it under the "
            "Arphic Public License, which it carries."
        )
    for face in dict.fromkeys(filter(None, [style.forms, forms.own])):
        notices.append(f"Character forms derive from {face.name}. {face.notice}".strip())
        log.warning(
            "This font rests on %s, carries its notice, and is bound by its terms.", face.name
        )
    return notices
