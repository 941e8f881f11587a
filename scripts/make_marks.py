"""Make the packaged punctuation, digits, letters and symbols from TW-Kai.

    python scripts/make_marks.py

TW-Kai's ASCII is drawn with Kai strokes, but its accented letters and some marks are from a
printing face. Those are built again here to match.
"""

import unicodedata

import cv2
import numpy as np
from make_forms import TW_KAI, TW_KAI_NOTICE, face, save

from bimo.glyph.ink import Ink, field
from bimo.glyph.outline import Glyph
from bimo.glyph.tracing import trace
from bimo.text.charsets import ESSENTIALS, NAMES, charset, is_han

EM, MARGIN = 256, 80
KAI = face(TW_KAI[0])
NIB = 11
ACCENTS = {  # strokes, in pixels from a point just above the letter's middle
    "\u0300": [[(-16, -30), (12, 0)]],
    "\u0301": [[(16, -30), (-12, 0)]],
    "\u0302": [[(-24, 0), (0, -26), (24, 0)]],
    "\u0303": [[(-28, -4), (-13, -18), (13, -4), (28, -18)]],
    "\u0304": [[(-30, -4), (30, -7)]],
    "\u0308": [[(-22, -8), (-19, -3)], [(19, -8), (22, -3)]],
    "\u030c": [[(-24, -26), (0, 0), (24, -26)]],
}
STAND_INS = {"ˉ": "¯", "％": "%", "＆": "&", "＠": "@"}
TALLEST = 0.8  # ems; brush glyphs fill less of their square than TW-Kai's brackets do
LATIN_1 = "".join(map(chr, range(0xA1, 0x100))).replace("\u00ad", "")


def plain(char: str) -> Ink:
    return KAI.as_set(char, EM, MARGIN).copy()


def accented(letter: str, accents: str) -> Ink:
    ink = plain(letter)
    if letter == "i":
        _, parts, stats, _ = cv2.connectedComponentsWithStats((ink > 0).view(np.uint8))
        ink[parts != 1 + stats[1:, cv2.CC_STAT_AREA].argmax()] = 0
    for accent in accents:
        x, top, width, _ = cv2.boundingRect(ink)
        strokes = [np.add(stroke, (x + width // 2, top - 20)) for stroke in ACCENTS[accent]]
        cv2.polylines(ink, strokes, False, 255, NIB, cv2.LINE_AA)
    return ink


def dash() -> Ink:
    """From edge to edge, so that two of them join."""
    ink, middle = np.zeros_like(plain("■")), MARGIN + round(EM * (0.5 - drop(wide=True)))
    ink[middle - 6 : middle + 6, MARGIN - 3 : MARGIN + EM + 3] = 255
    return ink


def ring() -> Ink:
    ink, middle = np.zeros_like(plain("■")), MARGIN + round(EM * (0.5 - drop(wide=True)))
    cv2.ellipse(ink, ((MARGIN + EM / 2, middle), (156, 164), 20), 255, -1, cv2.LINE_AA)
    cv2.ellipse(ink, ((MARGIN + EM / 2 + 1, middle), (122, 138), 30), 0, -1, cv2.LINE_AA)
    return ink


def yuan() -> Ink:
    ink = plain("Y")
    x, top, width, height = cv2.boundingRect(ink)
    for y in (top + height * 11 // 20, top + height * 3 // 4):
        cv2.line(ink, (x + 16, y + 1), (x + width - 16, y - 1), 255, NIB, cv2.LINE_AA)
    return ink


REDRAWN = {"—": dash, "―": dash, "〇": ring, "¥": yuan, "￥": yuan}


def drop(wide: bool) -> float:
    """How far to move TW-Kai's marks down: its em square and baseline are not the usual ones."""
    _, top, _, height = cv2.boundingRect(plain("■" if wide else "H"))
    return (0.5 - (top + height / 2 - MARGIN) / EM) if wide else 0.87 - (top + height - MARGIN) / EM


def mark(char: str) -> Glyph | None:
    letter, *accents = unicodedata.normalize("NFD", char)
    shape = STAND_INS.get(char, char)
    if accents and letter.isascii() and set(accents) <= set(ACCENTS):
        ink = accented(letter, "".join(accents))
    elif char in REDRAWN:
        ink = REDRAWN[char]()
    elif shape in KAI:
        ink = plain(shape)
    else:
        return None
    narrow = char.isascii() or unicodedata.name(char).startswith("LATIN") or char in "–°¥€£¢«»¡¿"
    (outline,) = trace([field(ink, 0.8)])
    outline = outline.placed(1 / EM, (-MARGIN / EM, drop(not narrow) - MARGIN / EM))
    left, top, right, bottom = outline.bounds()
    middle = np.array([left + right, top + bottom]) / 2
    scale = min(1, TALLEST / (bottom - top)) if unicodedata.category(char)[0] == "P" else 1
    off_centre = not narrow and (KAI.advance(shape) < 0.9 or char == "￥")
    outline = outline.placed(scale, (0.5 if off_centre else middle[0], middle[1]) - scale * middle)
    return Glyph(char, outline, 0.5 if narrow else 1)


if __name__ == "__main__":
    chars = sorted(set(ESSENTIALS + LATIN_1 + "€" + "".join(map(charset, NAMES))))
    marks = {c: mark(c) for c in chars if not is_han(c) and not c.isspace()}
    save([glyph for glyph in marks.values() if glyph], "marks", TW_KAI_NOTICE)
    print("marks lacks:", "".join(c for c, glyph in marks.items() if not glyph) or "none")
