import numpy as np
import ots
import pathops
import pytest
from fontTools.pens.areaPen import AreaPen
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import bimo
from bimo.evaluation.overlap import overlap
from bimo.glyph.face import Face
from bimo.glyph.raster import rasterise
from bimo.output.naming import postscript_name
from bimo.style.scribe import Scribe
from bimo.text.charsets import charset

TEXT = "春眠不觉晓鬱口𬇹"


@pytest.fixture(scope="module", params=["ttf", "otf", "woff2"])
def path(request, tmp_path_factory):
    output = tmp_path_factory.mktemp("font") / f"a.{request.param}"
    return bimo.font("柳公权", output, chars=TEXT, name="我的柳体").path


def test_browsers_accept_it(path):
    result = ots.sanitize(str(path), capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_word_finds_what_it_needs(path):
    font = TTFont(path)
    os2, hhea, names = font["OS/2"], font["hhea"], font["name"]
    assert {0, 18, 20} <= os2.getCodePageRanges()
    assert (os2.fsType, os2.sTypoAscender, os2.sTypoDescender) == (0, 880, -120)
    assert (hhea.ascent, -hhea.descent) == (os2.usWinAscent, os2.usWinDescent)
    assert {str(names.getName(1, 3, 1, lang)) for lang in (0x804, 0x404)} == {"我的柳体"}
    assert names.getDebugName(6).isascii()
    assert {table.format for table in font["cmap"].tables} == {4, 12}
    assert set(TEXT + " \u00a0\u3000·—〇ǚ，A7") <= set(map(chr, font.getBestCmap()))
    assert "vmtx" in font
    upright = font["GSUB"].table.LookupList.Lookup[0].SubTable[0].mapping["uni3002"]
    assert font["hmtx"]["uni3002"][1] < 500 < font["hmtx"][upright][1]


def test_freetype_draws_what_the_scribe_drew(path):
    face, glyphs = Face.open(path), Scribe("柳公权", "mainland").draw(TEXT + "g，")
    for glyph in glyphs:
        ours = rasterise(glyph.outline.placed(400, (100, 100)), 600, 600)
        theirs = face.as_set(glyph.char, 400, 100)
        assert np.minimum(ours, theirs).sum() / np.maximum(ours, theirs).sum() > 0.85


def test_outlines_run_the_right_way_without_overlaps(path):
    font = TTFont(path)
    glyphs = font.getGlyphSet()
    for name in [".notdef", *(font.getBestCmap()[ord(char)] for char in TEXT + "8@")]:
        shape = pathops.Path()
        glyphs[name].draw(area := AreaPen())
        glyphs[name].draw(shape.getPen())
        assert (area.value > 0) == ("CFF " in font)
        assert abs(pathops.simplify(shape).area) == pytest.approx(abs(area.value), rel=1e-3)


def test_stored_bounds_are_those_that_fonttools_works_out(tmp_path):
    font = TTFont(bimo.font("金农", tmp_path / "a.ttf", chars=TEXT).path)
    stored = {tag: dict(vars(font[tag])) for tag in ("maxp", "head", "hhea", "vhea")}
    for name in font.getGlyphOrder():
        font["glyf"][name].recalcBounds(font["glyf"])
        assert font["hmtx"][name][1] == font["glyf"][name].xMin
    for tag in ("maxp", "hhea", "vhea"):
        font[tag].recalc(font)
    assert {tag: vars(font[tag]) for tag in stored} == stored


def test_the_default_is_all_of_gb2312_and_extra_characters_add_up(tmp_path, monkeypatch):
    asked = []
    draw = Scribe.draw
    monkeypatch.setattr(
        Scribe,
        "draw",
        lambda self, chars, vertical=False: (
            asked.append((set(chars), self.forms.region)) or draw(self, chars[:4], vertical)
        ),
    )
    bimo.font("智永", tmp_path / "a.ttf")
    bimo.font("智永", tmp_path / "b.ttf", charset="big5", chars="喆")
    assert asked[0][0] >= set(charset("gb2312")) and asked[0][1] == "mainland"
    assert asked[2][0] >= {*charset("big5"), "喆"} and asked[2][1] == "taiwan"


def test_only_fonts_on_mainland_forms_carry_that_licence(tmp_path, caplog):
    for chars, arphic in (("覺曉", False), ("觉晓", True)):
        font = TTFont(bimo.font("智永", tmp_path / "a.ttf", chars=chars).path)
        licence = font["name"].getDebugName(13)
        assert "TW-Kai" in licence
        assert ("ARPHIC PUBLIC LICENSE" in licence) == ("Arphic" in caplog.text) == arphic


def test_the_same_call_gives_the_same_bytes_and_names_what_is_missing(tmp_path, caplog):
    first, second = (bimo.font("米芾", tmp_path / n / "a.ttf", chars="永😀\n") for n in "ab")
    assert first.path.read_bytes() == second.path.read_bytes()
    assert first.missing == "😀" and "U+1F600" in caplog.text


@given(st.text(min_size=1, max_size=31))
def test_any_family_has_a_valid_postscript_name(family):
    name = postscript_name(family)
    assert name.replace("-", "").isalnum() and name.isascii() and len(name) <= 63
    assert name != postscript_name(family + "体")


def test_glyph_images_match_the_font(tmp_path):
    result = bimo.glyphs("柳公权", tmp_path, chars="永a/A", size=200)
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"永.png", "U+0061.png", "U+002F.png", "U+0041.png"}
    image = 255 - np.asarray(Image.open(result.paths["永"]))
    face = Face.open(bimo.font("柳公权", tmp_path / "a.ttf", chars="永").path)
    assert image.shape == (200, 200)
    assert overlap([image], [face.as_set("永", 200)]).iou > 0.9
