import json
import re

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

import bimo
from bimo.glyph.forms import Forms
from bimo.glyph.ink import field
from bimo.glyph.outline import BLANK, Glyph
from bimo.glyph.tracing import trace
from bimo.output.font import save_font

SOUND = "永和九年春初山水天地日月光明高大長江東西南北龘"
WATERS = "河沙注法洋洗活流浪海消清深淡温港"


def printed(char, region="taiwan"):
    return cv2.dilate(Forms(region).form(char, 160), np.ones((2, 2), np.uint8))


def faulty():
    """Each spoilt glyph, and the kinds of doubt that would describe it."""
    return {
        "犬": (printed("大"), {"missing"}),
        "王": (printed("玉"), {"extra"}),
        "林": (cv2.circle(printed("林"), (105, 70), 24, 255, -1), {"blot", "filled"}),
        "人": (cv2.circle(printed("人"), (120, 45), 2, 255, -1), {"speck", "extra"}),
        "書": (printed("風"), {"wrong"}),
        "空": (np.zeros((160, 160), np.uint8), {"blank"}),
    }


def everything():
    return {char: printed(char) for char in SOUND} | {c: ink for c, (ink, _) in faulty().items()}


def saved(folder, inks):
    folder.mkdir()
    for char, ink in inks.items():
        Image.fromarray(255 - ink).save(folder / f"{char}.png")
    return folder


def test_each_kind_of_fault_is_found_named_and_placed(tmp_path):
    result = bimo.check(saved(tmp_path / "glyphs", everything()))
    found = {suspect.char: suspect for suspect in result.suspects}
    assert result.checked == len(everything()) and found.keys() == faulty().keys()
    assert all(found[char].kind in kinds for char, (_, kinds) in faulty().items())
    assert [s.score for s in result.suspects] == sorted(
        (s.score for s in found.values()), reverse=True
    )
    assert "right" in found["犬"].reason and found["犬"].box[0] > 0.5 > found["犬"].box[3] - 0.1
    assert found["王"].box[0] > 0.45 and found["王"].box[1] > 0.45
    assert found["書"].reason.endswith("風") and found["書"].source == "書.png"


def test_a_font_gives_the_same_suspects_as_its_images(tmp_path):
    inks = everything()
    outlines = trace([field(ink) for ink in inks.values()])
    glyphs = [
        Glyph(c, o.placed(1 / 160) if o else BLANK) for c, o in zip(inks, outlines, strict=True)
    ]
    save_font(sorted(glyphs, key=lambda g: g.char), [], "Faulty", [], tmp_path / "a.ttf")
    assert {s.char for s in bimo.check(tmp_path / "a.ttf").suspects} == faulty().keys()


def test_a_ufo_is_checked_with_its_generated_glyphs(tmp_path):
    bimo.font("颜真卿", tmp_path / "a.ufo", chars="永和山")
    result = bimo.check(tmp_path / "a.ufo")
    assert (result.checked, result.suspects) == (3, [])


def test_light_on_dark_and_damaged_images(tmp_path):
    folder = saved(tmp_path / "glyphs", {char: printed(char) for char in "永和"})
    ImageOps.invert(Image.open(folder / "永.png")).save(folder / "永.png")
    (folder / "山.png").write_bytes(b"not an image")
    (suspect,) = bimo.check(folder).suspects
    assert suspect.char == "山" and "damaged" in suspect.reason


def test_either_region_passes_unless_one_is_named(tmp_path):
    inks = {char: printed(char) for char in SOUND} | {
        c: printed(c, "mainland") for c in "骨这直令虎育"
    }
    folder = saved(tmp_path / "glyphs", inks)
    assert not bimo.check(folder).suspects
    assert {s.char for s in bimo.check(folder, region="taiwan").suspects} & set("骨这直令虎育")


def test_a_form_that_the_hand_always_uses_is_no_fault(tmp_path):
    def dotless(char):
        """Without the topmost dot of 氵."""
        _, parts, _, centres = cv2.connectedComponentsWithStats(ink := printed(char))
        return ink * (parts != 1 + (centres[1:] @ (1.5, 1)).argmin())

    sound = {char: printed(char) for char in SOUND if char != "江"}
    once = saved(tmp_path / "once", sound | {c: printed(c) for c in WATERS} | {"河": dotless("河")})
    always = saved(tmp_path / "always", sound | {char: dotless(char) for char in WATERS})
    assert [suspect.char for suspect in bimo.check(once).suspects] == ["河"]
    assert len(bimo.check(always).suspects) <= len(WATERS) // 4


def test_characters_without_a_form_are_named(tmp_path, caplog):
    result = bimo.check(saved(tmp_path / "glyphs", {"永": printed("永"), "𠀀": printed("丁")}))
    assert (result.checked, result.unchecked) == (1, "𠀀") and "U+20000" in caplog.text


def test_reports_show_each_suspect_and_keep_names_as_text(tmp_path):
    folder = saved(tmp_path / "a&b", everything())
    bimo.check(folder, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert len(re.findall("<img ", page)) == len(faulty()) and "a&amp;b" in page
    sheet = np.asarray(Image.open(bimo.check(folder, tmp_path / "report.png").report))
    assert ((sheet[..., 0] > 190) & (sheet[..., 1] < 60)).sum() > 1000


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone", "no file or folder"), (".", "no Chinese characters"), ("a.ttf", "not a font")],
)
def test_what_cannot_be_checked_is_refused(tmp_path, name, message):
    (tmp_path / "a.ttf").write_text("text")
    with pytest.raises(bimo.BimoError, match=message):
        bimo.check(tmp_path / name)


def test_the_command_prints_json(tmp_path, command):
    saved(tmp_path / "glyphs", {"永": printed("永"), "犬": printed("大")})
    result = command("check", "glyphs", "--json", cwd=tmp_path)
    (suspect,) = json.loads(result.stdout)["suspects"]
    assert result.returncode == 0 and suspect["char"] == "犬" and "missing" in suspect["reason"]
    assert [path.name for path in tmp_path.iterdir()] == ["glyphs"]
