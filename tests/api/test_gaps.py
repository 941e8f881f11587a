"""Fonts with gaps, and UFO, from `learn` through `font`."""

from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np
import ots
import pytest
from fontTools.cffLib import FDArrayIndex, FDSelect, FontDict
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from ufo2ft import compileTTF
from ufoLib2 import Font

import bimo
from bimo.errors import BimoError
from bimo.glyph import outline
from bimo.glyph.face import Face
from bimo.glyph.forms import DATA
from bimo.glyph.ink import cropped
from bimo.glyph.outline import Glyph
from bimo.output.gaps import stamps
from bimo.output.gaps.filling import save_filled
from bimo.output.gaps.ufo import save_ufo
from bimo.style import learning
from bimo.style.finding import find_style

HAD, BLANK, SHARED, NEW = "永和九年在暮春之初山水天", "日", "月星", "地朗清"
UNITS, WIDTH = 2048, 1900
LICENCE = "Share alike & <keep> this."
PLACE = 1.5, 0, 0, 1.5, 180, 350  # of TW-Kai's 1024 units: small, and high


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    """A built-in style's weights stand in for learning, and fonts hold only a few marks."""
    weights = find_style("zhao-mengfu")

    def learned(style, run=None):
        return replace(style, weights=weights.weights, base=weights.base), None

    monkeypatch.setattr("bimo.api.learn.learned", learned)
    monkeypatch.setattr("bimo.text.charsets.ESSENTIALS", " AB，（\u3000")


@cache
def gapped(kind="ttf", chars=HAD, layout=True):
    """TW-Kai at another em, size and height, with blank glyphs, kerning and a licence."""
    source = TTFont(DATA / "taiwan.ttf")
    shapes, scale = source.getGlyphSet(), 1024 / source["head"].unitsPerEm
    names = [".notdef", *(f"cid{n:05}" for n in range(1, len(chars) + 5))]
    cmap = dict(zip(map(ord, f"{chars}A {BLANK}{SHARED}"), [*names[1:], names[-1]], strict=True))
    glyphs, lefts = {}, {}
    for name, char in zip(names, ["", *chars, "人", "", "", ""], strict=True):
        pen = TTGlyphPen(None) if kind == "ttf" else T2CharStringPen(WIDTH, None)
        if char:
            place = [n * scale for n in PLACE[:4]] + [*PLACE[4:]]
            shapes[source.getBestCmap()[ord(char)]].draw(TransformPen(pen, place))
        glyphs[name] = pen.glyph() if kind == "ttf" else pen.getCharString()
    builder = FontBuilder(UNITS, isTTF=kind == "ttf")
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(cmap)
    if kind == "ttf":
        builder.setupGlyf(glyphs)
        lefts = {name: glyph.xMin for name, glyph in glyphs.items()}
    else:
        builder.setupCFF("Gapped", {}, glyphs, {"nominalWidthX": 0})
    if kind == "cid":
        top = builder.font["CFF "].cff[0]
        top.ROS, top.FDArray, top.FDSelect = ("Adobe", "Identity", 0), FDArrayIndex(), FDSelect()
        top.FDArray.append(part := FontDict())
        part.Private, top.FDSelect.gidArray, top.FDSelect.format = top.Private, [0] * len(names), 3
        del top.Private
    builder.setupHorizontalMetrics({name: (WIDTH, lefts.get(name, 0)) for name in names})
    builder.setupHorizontalHeader(ascent=1900, descent=-333)
    builder.setupVerticalMetrics(dict.fromkeys(names, (2100, 300)))
    builder.setupVerticalHeader(ascent=950, descent=-950)
    records = {"familyName": f"Gapped {chars[0]}", "styleName": "Regular"}
    builder.setupNameTable(records | {"copyright": "© Nobody", "licenseDescription": LICENCE})
    builder.setupOS2(sTypoAscender=1777, sTypoDescender=-271, usWinAscent=1900, usWinDescent=333)
    builder.setupPost()
    if layout:
        one, two = names[1:3]
        builder.addOpenTypeFeatures(
            f"feature kern {{ pos {one} {two} -90; }} kern; "
            f"feature salt {{ sub {one} by {two}; }} salt;"
        )
    builder.save(saved := BytesIO())
    return saved.getvalue()


def style_of(folder, data, name="Gapped.ttf", **options):
    (folder / name).write_bytes(data)
    return bimo.learn(folder / name, folder / "gapped.style", force=True, **options).path


def drawing(font, char):
    glyph = font.getGlyphSet()[font.getBestCmap()[ord(char)]]
    glyph.draw(pen := RecordingPen())
    return pen.value, glyph.width


def looks(path, chars):
    """The median size, ink and middle of characters, as FreeType draws them."""
    face, rows = Face.open(path), []
    for char in chars:
        ink = face.as_set(char, 200, 60)
        (ys, xs), size = np.nonzero(ink > 127), max(cropped(ink).shape)
        rows.append((size, len(xs), (xs.min() + xs.max()) / 2, (ys.min() + ys.max()) / 2))
    return np.array(rows)


def assert_sound(path):
    assert ots.sanitize(str(path), capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("kind", "suffix"), [("ttf", "ttf"), ("otf", "otf"), ("cid", "otf"), ("ttf", "woff2")]
)
def test_the_original_is_kept_and_its_gaps_are_filled(tmp_path, kind, suffix):
    asked = f"永{BLANK}{SHARED[0]}{NEW}𠀀"
    style, path = style_of(tmp_path, gapped(kind)), tmp_path / f"Full.{suffix}"
    result = bimo.font(style, path, chars=asked)
    before, after = TTFont(BytesIO(gapped(kind))), TTFont(path)
    assert result.kept == len(HAD) + 2
    assert all(drawing(before, char) == drawing(after, char) for char in f"{HAD}A {SHARED[1]}")
    assert all(before.reader[tag] == after.reader[tag] for tag in ("GSUB", "GPOS"))
    for char in f"{asked}，".replace(result.missing or "-", ""):
        contours, width = drawing(after, char)
        assert contours and width == WIDTH
        assert after["vmtx"][after.getBestCmap()[ord(char)]][0] == 2100
    assert (after["head"].unitsPerEm, after["hhea"].ascent) == (UNITS, 1900)
    assert (after["OS/2"].sTypoAscender, after["OS/2"].usWinDescent) == (1777, 333)
    assert after["OS/2"].getCodePageRanges() >= {18, 20}
    assert [after["name"].getDebugName(n) for n in (0, 1, 13)] == ["© Nobody", "Full", LICENCE]
    assert_sound(path)


def test_new_glyphs_match_in_size_weight_and_place(tmp_path, monkeypatch):
    monkeypatch.setattr("bimo.api.learn.learned", learning.learned)  # no stand-in has its layout
    unseen = "地朗清惠仰宇宙品所以目流"
    path = bimo.font(style_of(tmp_path, gapped()), tmp_path / "Full.ttf", chars=unseen).path
    (tmp_path / "truth.ttf").write_bytes(gapped(chars=unseen))
    new, truth = looks(path, unseen), looks(tmp_path / "truth.ttf", unseen)
    size, ink = np.median(new / truth, axis=0)[:2]
    assert (size, ink) == (pytest.approx(1, abs=0.06), pytest.approx(1, abs=0.15))
    assert np.median(new - truth, axis=0)[2:] == pytest.approx(0, abs=4)


@pytest.mark.parametrize(("kind", "suffix"), [("ttf", "otf"), ("cid", "ttf")])
def test_the_other_kind_of_outline_is_converted_to_with_a_warning(tmp_path, caplog, kind, suffix):
    path = bimo.font(style_of(tmp_path, gapped(kind)), tmp_path / f"F.{suffix}", chars=NEW).path
    assert ("glyf" in TTFont(path)) == (suffix == "ttf")
    assert looks(path, HAD) == pytest.approx(looks(tmp_path / "Gapped.ttf", HAD), rel=0.03)
    assert "are converted" in caplog.text
    assert_sound(path)


def test_with_nothing_asked_for_blank_glyphs_are_filled_too(tmp_path, monkeypatch):
    monkeypatch.setattr("bimo.api.common.charset", lambda name: {"gb2312": NEW}.get(name, ""))
    style = style_of(tmp_path, gapped(layout=False), font=(first := tmp_path / "a" / "Full.ttf"))
    second = bimo.font(style, tmp_path / "b" / "Full.ttf").path
    assert all(char in Face.open(first) for char in BLANK + SHARED + NEW)
    assert TTFont(first)["GSUB"].table.FeatureList.FeatureRecord[0].FeatureTag == "vert"
    assert first.read_bytes() == second.read_bytes()


def test_collections_and_web_fonts_are_read(tmp_path, caplog):
    collection = TTCollection()
    collection.fonts = [TTFont(BytesIO(gapped(chars=chars))) for chars in (HAD, NEW)]
    collection.save(both := BytesIO())
    web = TTFont(BytesIO(gapped()))
    web.flavor = "woff2"
    web.save(packed := BytesIO())
    for data, name, number, chars in [
        (both, "a.ttc", None, HAD),
        (both, "a.TTC", 1, NEW),
        (packed, "a.woff2", None, HAD),
    ]:
        style = find_style(style_of(tmp_path, data.getvalue(), name, font_number=number))
        assert {sample.char for sample in style.samples} == {*chars, "A"}
    assert "1 for Gapped 地" in caplog.text
    with pytest.raises(BimoError, match="has no font 2"):
        style_of(tmp_path, both.getvalue(), "a.ttc", font_number=2)


def test_a_variable_font_gives_its_default_instance(tmp_path, caplog):
    builder = FontBuilder(font=TTFont(BytesIO(gapped())))
    builder.setupFvar([("wght", 100, 400, 900, "Weight")], [])
    builder.setupGvar({name: [] for name in builder.font.getGlyphOrder()})
    builder.save(variable := BytesIO())
    path = bimo.font(style_of(tmp_path, variable.getvalue()), tmp_path / "F.ttf", chars=NEW).path
    assert "fvar" not in TTFont(path) and "variable font" in caplog.text
    assert drawing(TTFont(path), "永") == drawing(TTFont(BytesIO(gapped())), "永")
    assert_sound(path)


def test_a_map_too_scattered_for_format_4_still_has_every_character(tmp_path):
    scattered = [Glyph(chr(code), outline.BLANK) for code in range(0x4E01, 0x9FFF, 2)]
    save_filled(TTFont(BytesIO(gapped())), scattered, [], "F", [], tmp_path / "F.ttf")
    assert TTFont(tmp_path / "F.ttf").getBestCmap().keys() >= {ord(g.char) for g in scattered}
    assert_sound(tmp_path / "F.ttf")


def test_a_licence_beside_a_font_that_states_none_is_carried_over(tmp_path):
    font = TTFont(BytesIO(gapped()))
    font["name"].removeNames(nameID=13)
    font.save(bare := BytesIO())
    (tmp_path / "Gapped-LICENSE.txt").write_text("免费商用。", "utf-8")
    path = bimo.font(style_of(tmp_path, bare.getvalue()), tmp_path / "F.ttf", chars=NEW).path
    assert TTFont(path)["name"].getDebugName(13) == "免费商用。"


def test_without_specimens_the_font_is_drawn_afresh_and_still_credits_its_source(tmp_path):
    result = bimo.font(
        style_of(tmp_path, gapped()), tmp_path / "F.ttf", chars="永", specimens=False
    )
    assert (result.kept, result.specimens) == (0, 0)
    assert LICENCE in TTFont(result.path)["name"].getDebugName(13)


@pytest.mark.parametrize("length", [0, 10, 300, 2000])
def test_a_damaged_font_is_named(tmp_path, length):
    with pytest.raises(BimoError, match=r"Gapped\.ttf"):
        style_of(tmp_path, gapped()[:length])


def by_char(ufo):
    return {chr(code): glyph for glyph in ufo for code in glyph.unicodes}


def test_a_ufo_has_cubics_marks_and_all_that_the_font_had(tmp_path):
    path = bimo.font(style_of(tmp_path, gapped()), tmp_path / "F.ufo", chars=NEW + BLANK).path
    ufo = Font.open(path)
    glyphs = by_char(ufo)
    assert {p.type for g in ufo for contour in g for p in contour} <= {None, "line", "curve"}
    assert {glyphs[char].markColor for char in HAD} == {None}
    assert {glyphs[char].markColor for char in NEW + BLANK} == {stamps.GENERATED}
    assert (ufo.info.unitsPerEm, ufo.info.openTypeNameLicense) == (UNITS, LICENCE)
    compileTTF(ufo).save(built := tmp_path / "built.ttf")
    assert {"GSUB", "GPOS"} <= set(TTFont(built).keys())
    direct = bimo.font(tmp_path / "gapped.style", tmp_path / "F.ttf", chars=NEW).path
    assert looks(built, HAD + NEW) == pytest.approx(looks(direct, HAD + NEW), rel=0.03)


def test_a_rerun_learns_from_edited_glyphs_and_never_replaces_them(tmp_path, caplog):
    path = bimo.font("zhao-mengfu", tmp_path / "My.ufo", chars="永和九年").path
    with Font.open(path) as ufo:
        before = {char: stamps.shape(glyph) for char, glyph in by_char(ufo).items()}
        by_char(ufo)["永"].move((7, 0))
        by_char(ufo)["和"].contours.reverse()  # as saving may
        del by_char(ufo)["九"].lib[stamps.KEY]  # as an editor may
        ufo.info.familyName, ufo.kerning["uni6C38", "uni548C"] = "Mine", -40
        edited = stamps.shape(by_char(ufo)["永"])
        ufo.save()
    (path / "notes.txt").write_text("mine")
    (path / "data" / "editor").mkdir(parents=True)
    (path / "data" / "editor" / ".state").write_text("its own")

    bimo.font("zhao-mengfu", path, chars="永和九", seed=1)
    assert "Kept as they are" in caplog.text
    learned = bimo.learn(path, tmp_path / "my.style")
    assert [sample.char for sample in learned.style.samples] == ["永", "九"]
    assert bimo.font(learned.path, path, chars="永和九在", seed=2).name == "Mine"

    ufo = Font.open(path)
    after = {char: stamps.shape(glyph) for char, glyph in by_char(ufo).items()}
    assert [after[char] for char in "永九年"] == [edited, before["九"], before["年"]]
    assert after["和"] != before["和"]
    assert [by_char(ufo)[char].markColor for char in "永在"] == [None, stamps.GENERATED]
    assert (path / "notes.txt").read_text() == "mine"
    assert (path / "data" / "editor" / ".state").read_text() == "its own"
    assert sorted(p.name for p in tmp_path.iterdir()) == ["My.ufo", "my.style"]

    for suffix in ("ttf", "otf"):
        built = bimo.font(learned.path, tmp_path / f"My.{suffix}", chars="和春").path
        assert all(char in Face.open(built) for char in "永和九年春")
        assert {"GPOS", "GSUB"} <= set(TTFont(built).keys())
        assert_sound(built)


def test_a_glyph_newly_drawn_in_the_source_replaces_the_generated_one(tmp_path):
    path = bimo.font(style_of(tmp_path, gapped()), tmp_path / "F.ufo", chars=NEW).path
    bimo.font(style_of(tmp_path, gapped(chars=HAD + NEW[0])), path, chars=NEW)
    ufo = Font.open(path)
    assert [by_char(ufo)[char].markColor for char in NEW[:2]] == [None, stamps.GENERATED]
    assert sorted(code for glyph in ufo for code in glyph.unicodes) == sorted(
        map(ord, by_char(ufo))
    )


def test_a_glyph_under_the_wrong_character_is_kept_and_marked_red(tmp_path, caplog):
    font = TTFont(BytesIO(gapped()))
    cmap = font.getBestCmap()  # which the subtables share
    cmap[ord("龍")] = cmap.pop(ord("山"))
    font.save(wrong := BytesIO())
    path = bimo.font(style_of(tmp_path, wrong.getvalue()), tmp_path / "F.ufo", chars=NEW).path
    assert by_char(Font.open(path))["龍"].markColor == stamps.DOUBTFUL
    assert "Kept from Gapped.ttf" in caplog.text


def test_a_folder_that_is_no_ufo_is_left_alone(tmp_path):
    (folder := tmp_path / "x.ufo").mkdir()
    (folder / "thesis.txt").touch()
    with pytest.raises(BimoError, match="not a UFO"):
        bimo.font("zhao-mengfu", folder, chars="永")


def test_a_designers_other_files_stay_in_the_ufo(tmp_path):
    ufo = Font(kerning={("a", "b"): 1})
    ufo.save(path := tmp_path / "F.ufo")
    for name in (extras := ["kern.fea", "notes.plist", "glyphs-to-do.txt"]):
        (path / name).touch()
    save_ufo(Font(), "F", [], path)
    assert all((path / name).exists() for name in extras)
    assert not Font.open(path).kerning and list(tmp_path.iterdir()) == [path]


def test_a_ufo_that_cannot_be_put_back_is_not_lost(tmp_path, monkeypatch):
    Font(lib={"mine": True}).save(path := tmp_path.resolve() / "F.ufo")
    rename = Path.rename

    def locked(source, target):
        if target == path:
            raise PermissionError(13, "Access is denied")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", locked)
    with pytest.raises(BimoError, match=r"Cannot write .*F\.ufo"):
        save_ufo(Font(), "F", [], path)
    (former,) = tmp_path.iterdir()
    assert Font.open(former).lib["mine"]
