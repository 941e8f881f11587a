"""Pages as PDF."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from bimo.glyph.forms import DATA
from bimo.glyph.outline import BASELINE, Outline
from bimo.output.page.paths import pdf_path, units_for
from bimo.output.page.scene import Page, Shape
from bimo.progress import track

_SPACE = 0.35  # ems; the font has no space of its own
_INVISIBLE = 3  # a text rendering mode

rl_config.useA85 = False  # binary streams are a fifth smaller, and this is the only switch


def save_pdf(pages: Sequence[Page], path: Path, title: str) -> None:
    """Each outline is stored once, however often it is used. Readers are asked not to scale."""
    canvas = Canvas(str(path), pageCompression=1, invariant=True)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("bimo")
    canvas.setViewerPreference("PrintScaling", "None")
    names: dict[tuple[Outline, int, bool], str] = {}
    for page in track(pages, "saving", len(pages)):
        canvas.setPageSize((page.width * mm, page.height * mm))
        canvas.transform(mm, 0, 0, -mm, 0, page.height * mm)
        canvas.setLineJoin(1)
        for shape in page.shapes:
            if shape.outline:
                key = shape.outline, units_for(shape), bool(shape.pen)
                name = names.setdefault(key, f"s{len(names)}")
                canvas.addLiteral(_state(shape))
                canvas.doForm(name)
                canvas.addLiteral("Q")
                if shape.caption:
                    _searchable(canvas, shape)
        canvas.showPage()
    for (outline, units, stroked), name in names.items():
        low, high = outline.points.min(axis=0) - 1, outline.points.max(axis=0) + 1
        canvas.beginForm(name, *(round(units * float(edge)) for edge in (*low, *high)))
        canvas.addLiteral(pdf_path(outline, units) + "fS"[stroked])
        canvas.endForm()
    canvas.save()


def _state(shape: Shape) -> str:
    """The operators that place and colour a shape. ReportLab's own round small scales too far."""
    scale = shape.scale / units_for(shape)
    cos, sin = scale * math.cos(shape.turn), scale * math.sin(shape.turn)
    colour = " ".join(f"{part / 255:.3f}" for part in shape.colour)
    paint = f"RG {shape.pen / scale:.2f} w" if shape.pen else "rg"
    matrix = f"{cos:.9f} {sin:.9f} {-sin:.9f} {cos:.9f} {shape.x:.3f} {shape.y:.3f}"
    return f"q {matrix} cm {colour} {paint}"


def _searchable(canvas: Canvas, shape: Shape) -> None:
    """Lay a caption in Latin letters over itself as unseen text, for search and screen readers."""
    font = _caption_font()
    words = shape.label.split()
    if not all(ord(char) in font.face.charToGlyph for char in "".join(words)):
        return
    steps = [font.stringWidth(word, 1) + _SPACE for word in words]
    stretch = shape.scale * float(shape.outline.points[:, 0].max()) / (sum(steps) - _SPACE)
    text = canvas.beginText()
    text.setTextRenderMode(_INVISIBLE)
    text.setFont(font.fontName, 1)
    for word, start in zip(words, accumulate(steps, initial=0), strict=False):
        origin = shape.x + stretch * start, shape.y + BASELINE * shape.scale
        text.setTextTransform(stretch, 0, 0, -shape.scale, *origin)
        text.textOut(word)
    canvas.drawText(text)


@cache
def _caption_font() -> TTFont:
    registerFont(font := TTFont("bimo-marks", str(DATA / "marks.ttf")))
    return font
