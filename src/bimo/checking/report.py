"""Pictures of where glyphs are in doubt: one each, on a page or on a sheet."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from bimo.checking.overlay import SIDE
from bimo.checking.proofreading import Suspect
from bimo.files import replacing
from bimo.glyph.ink import centred, cropped

SUFFIXES = (".html", ".png")
MOST = {".html": 5000, ".png": 200}  # suspects shown
MARGIN, CAPTION, COLUMNS = 8, 22, 5
PANEL = SIDE + 2 * MARGIN
RED, GREY = (208, 40, 32), (150, 150, 150)
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body {{ font: 15px/1.4 system-ui, sans-serif; margin: 2em; color: #222; background: #fff }}
main {{ display: grid; grid-template-columns: repeat(auto-fill, 288px); gap: 1.5em }}
figure {{ margin: 0; overflow-wrap: anywhere }} img {{ outline: 1px solid #ddd }}
small {{ color: #666; display: block }}
</style>
<h1>{title}</h1>
<p>{summary} Worst first; each is beside its printed form.</p>
<main>
{figures}
</main></html>
"""


def picture(suspect: Suspect) -> Image.Image:
    """The glyph with a box around the place in doubt, beside the printed form."""
    glyph, form = (Image.fromarray(centred(ink, PANEL)) for ink in (suspect.ink, suspect.form))
    both = Image.new("RGB", (2 * PANEL, PANEL))
    both.paste(ImageOps.invert(glyph))
    both.paste(ImageOps.colorize(form, "white", GREY), (PANEL, 0))
    size = np.flip(cropped(suspect.ink).shape) if suspect.ink.any() else np.array([SIDE, SIDE])
    corners = (PANEL - size) / 2 + np.reshape(suspect.box, (2, 2)) * size + [[-4], [4]]
    box = corners.clip(0, PANEL - 1).ravel().tolist()
    ImageDraw.Draw(both).rounded_rectangle(box, 5, outline=RED, width=2)
    return both


def save_report(suspects: Sequence[Suspect], name: str, checked: int, path: Path) -> None:
    """As one page that needs no other file, or as one image."""
    shown = suspects[: MOST[path.suffix.lower()]]
    summary = f"{len(suspects):,} of {checked:,} glyphs are in doubt."
    if len(shown) < len(suspects):
        summary += f" These are the first {len(shown):,}."
    with replacing(path) as draft:
        if path.suffix.lower() == ".png":
            _sheet(shown, summary).save(draft)
        else:
            figures = "\n".join(map(_figure, shown))
            page = _PAGE.format(title=escape(name), summary=summary, figures=figures)
            draft.write_text(page, "utf-8", "replace")


def _figure(suspect: Suspect) -> str:
    picture(suspect).quantize(16).save(png := BytesIO(), "PNG")
    source = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
    return (
        f'<figure><img src="{source}" alt="{suspect.char}"><figcaption>{suspect.char}: '
        f"{escape(suspect.reason)}<small>{escape(suspect.source)}</small></figcaption></figure>"
    )


def _sheet(suspects: Sequence[Suspect], summary: str) -> Image.Image:
    width, height = 2 * PANEL + 2 * MARGIN, PANEL + CAPTION
    rows = -(-len(suspects) // COLUMNS)
    sheet = Image.new("RGB", (COLUMNS * width, 2 * CAPTION + rows * height), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
    pen.text((MARGIN, MARGIN), summary, "black", font)
    for n, suspect in enumerate(suspects):
        x, y = n % COLUMNS * width + MARGIN, 2 * CAPTION + n // COLUMNS * height
        sheet.paste(picture(suspect), (x, y))
        pen.text((x + MARGIN, y + PANEL), f"U+{ord(suspect.char):04X}  {suspect.kind}", RED, font)
    return sheet
