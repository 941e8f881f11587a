"""UFO for designers who carry on in a font editor. No glyph of theirs is ever replaced."""

import re
import shutil
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from fontTools.qu2cu import quadratic_to_curves
from fontTools.ttLib import TTFont
from ufoLib2 import Font
from ufoLib2.objects import Contour, Point
from ufoLib2.objects import Glyph as UfoGlyph

from bimo.errors import BimoError
from bimo.glyph.outline import BASELINE, Glyph, Outline
from bimo.glyph.truetype import glyph_name
from bimo.output.font import ASCENT, DATE, LATIN, SIMPLIFIED, TRADITIONAL, UNITS, vertical_feature
from bimo.output.gaps import stamps
from bimo.output.gaps.decompiling import TABLES
from bimo.output.gaps.filling import free_name
from bimo.output.gaps.original import blaming
from bimo.output.gaps.renaming import described
from bimo.output.gaps.typeface import Editable
from bimo.output.naming import postscript_name
from bimo.progress import track
from bimo.text.charsets import is_han

BEGUN = "bimo.begun"  # in the lib of a UFO that rests on no other font
TOLERANCE = 0.001  # ems by which a cubic may stray from the curves that it stands for
RUN = 6  # quadratic curves that are joined at a time; the work grows as the square of it
_SAVED = re.compile(
    r"(metainfo|fontinfo|lib|groups|kerning|layercontents)\.plist|features\.fea", re.IGNORECASE
)


def new_ufo(name: str) -> Editable:
    """An empty font with the em and line spacing of bimo's own."""
    ufo = Font(lib={BEGUN: True})
    info = ufo.info
    info.styleName, info.unitsPerEm, info.versionMajor, info.versionMinor = "Regular", UNITS, 1, 0
    info.ascender = info.openTypeOS2TypoAscender = ASCENT
    info.descender = info.openTypeOS2TypoDescender = ASCENT - UNITS
    info.openTypeVheaVertTypoAscender, info.openTypeVheaVertTypoDescender = UNITS // 2, -UNITS // 2
    info.openTypeVheaVertTypoLineGap, info.openTypeOS2Type = 0, []
    info.openTypeOS2CodePageRanges = [LATIN, SIMPLIFIED, TRADITIONAL]
    return Editable(name, ufo)


def with_glyphs_of(source: Editable, target: Editable) -> Editable:
    """The target, with those of the source's glyphs that it has no glyph of its own for."""
    names = {source.cmap[char]: name for char, name in target.cmap.items() if char in source.cmap}
    for name in sorted(source.own):
        there = names.get(name) or (free_name(name, target.uses) if name in source.uses else name)
        if there not in target.own:
            target.ufo[there] = source.ufo[name].copy(there)
    return Editable(target.name, target.ufo)


def fill(
    typeface: Editable,
    glyphs: Sequence[Glyph],
    vertical: Sequence[Glyph],
    doubtful: Collection[str],
) -> None:
    """Put glyphs where the designer has none, and colour those that want a look."""
    ufo, cmap = typeface.ufo, dict(typeface.cmap)
    for char in typeface.edited:
        if ufo[cmap[char]].markColor in (stamps.GENERATED, stamps.DOUBTFUL):
            ufo[cmap[char]].markColor = None
    model = next((ufo[name] for char, name in cmap.items() if is_han(char)), None)
    for glyph in track(glyphs, "filling the font", len(glyphs)):
        if glyph.char in typeface:
            continue
        name, code = cmap.get(glyph.char), ord(glyph.char)
        if name is None or typeface.uses[name] > 1:
            if name:
                ufo[name].unicodes.remove(code)
            name = cmap[glyph.char] = free_name(glyph_name(glyph.char), ufo.keys())
            _add(ufo, name, model).unicode = code
        _draw(ufo[name], glyph, typeface.units)
    _add_vertical(typeface, {cmap[glyph.char]: glyph for glyph in vertical}, model)
    for glyph_there in (ufo[cmap[char]] for char in doubtful if char in cmap):
        if glyph_there.markColor in (None, stamps.GENERATED):
            glyph_there.markColor = stamps.DOUBTFUL
    listed = set(order := ufo.glyphOrder)
    ufo.glyphOrder = [*order, *(name for name in ufo.keys() if name not in listed)]  # noqa: SIM118


def save_ufo(ufo: Font, family: str, notices: Sequence[str], path: Path) -> None:
    """Write it whole, or leave what was there. Files that are no part of a UFO are kept."""
    if family != ufo.info.familyName:
        ufo.info.familyName, ufo.info.postscriptFontName = family, postscript_name(family)
        ufo.info.styleMapFamilyName = ufo.info.openTypeNamePreferredFamilyName = None
    ufo.info.openTypeNameDescription = described(ufo.info.openTypeNameDescription, notices)
    try:
        _replace(ufo, path.resolve())
    except OSError as error:
        raise BimoError(f"Cannot write {path}: {error.strerror or error}.") from error


def _replace(ufo: Font, path: Path) -> None:
    """The former UFO waits beside the draft's folder, to outlive it if it cannot be put back."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=path.parent, ignore_cleanup_errors=True) as folder:
        draft = Path(folder, "new.ufo")
        former = path.with_name(f"{path.stem}{Path(folder).name}{path.suffix}")
        ufo.save(draft, validate=False)
        if not path.exists():
            draft.rename(path)
            return
        for extra in path.iterdir():
            layer = extra.is_dir() and extra.name.startswith("glyphs.")
            known = layer or _SAVED.fullmatch(extra.name)
            if not known and not (draft / extra.name).exists():
                (shutil.copytree if extra.is_dir() else shutil.copy2)(extra, draft / extra.name)
        for hidden in (p for part in ("data", "images") for p in (path / part).rglob(".*")):
            if hidden.is_file() and not (copy := draft / hidden.relative_to(path)).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(hidden, copy)
        try:
            path.rename(former)
            draft.rename(path)
        finally:
            if not path.exists():
                former.rename(path)
        with suppress(OSError):
            former.rename(Path(folder, "old.ufo"))


def compiled(typeface: Editable, redrawn: Iterable[str], postscript: bool) -> TTFont:
    """The UFO as a font, with its features and kerning, and the `redrawn` characters blank."""
    from ufo2ft import compileOTF, compileTTF

    for name in (typeface.cmap[char] for char in redrawn if char in typeface.cmap):
        if name not in typeface.own:
            typeface.ufo[name].clearContours()
    options = {"removeOverlaps": True, "overlapsBackend": "pathops", "useProductionNames": False}
    with blaming(f"Cannot compile {typeface.name}"):
        font = (compileOTF if postscript else compileTTF)(typeface.ufo, **options)
        font.recalcTimestamp = False
        font["head"].created = font["head"].modified = DATE
        font.save(saved := BytesIO())
    return TTFont(saved, recalcBBoxes=False, recalcTimestamp=False)


def _add(ufo: Font, name: str, model: UfoGlyph | None) -> UfoGlyph:
    """A new glyph, set in columns as the `model` is."""
    glyph = ufo.newGlyph(name)
    glyph.height = model.height if model is not None else ufo.info.unitsPerEm or UNITS
    glyph.verticalOrigin = model.verticalOrigin if model is not None else None
    return glyph


def _add_vertical(typeface: Editable, named: dict[str, Glyph], model: UfoGlyph | None) -> None:
    """Features are the designer's. A font that has some gets no more, and no glyphs for more."""
    ufo = typeface.ufo
    bare = not (ufo.features.text or "").strip() and f"{TABLES}/GSUB.ttx" not in ufo.data
    swaps = {name: f"{name}.vert" for name in named if bare or f"{name}.vert" in ufo}
    for name, twin in swaps.items():
        if twin not in typeface.own and name not in typeface.own:
            _draw(ufo[twin] if twin in ufo else _add(ufo, twin, model), named[name], typeface.units)
    if bare and (swaps := {name: twin for name, twin in swaps.items() if twin in ufo}):
        ufo.features.text = vertical_feature(swaps)


def _draw(target: UfoGlyph, glyph: Glyph, units: int) -> None:
    target.clearComponents()
    target.contours, target.width = _cubics(glyph.outline, units), round(glyph.advance * units)
    if glyph.specimen:
        target.lib.pop(stamps.KEY, None)
        target.markColor = None
    else:
        stamps.stamp(target)


def _cubics(outline: Outline, units: int) -> list[Contour]:
    """Cubics that follow the spline, and run the other way round as PostScript has them."""
    contours = []
    for points in outline.contours():
        control = (points[::-1].astype(float) - (0, BASELINE)) * (units, -units)
        joints = ((control + np.roll(control, 1, axis=0)) / 2).tolist()
        curves = []
        for first in range(0, len(control), RUN):
            run = control[first : first + RUN].tolist()
            spline = [joints[first], *run, joints[(first + len(run)) % len(joints)]]
            curves += quadratic_to_curves([spline], TOLERANCE * units, all_cubic=True)
        nodes = [
            Point(round(x), round(y), "curve" if n == 2 else None, smooth=n == 2)
            for curve in curves
            for n, (x, y) in enumerate(curve[1:])
        ]
        contours.append(Contour(nodes[-1:] + nodes[:-1]))
    return contours
