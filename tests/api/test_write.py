import re
from collections import namedtuple
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import bimo
from bimo.glyph.forms import DATA, Forms

STYLE = "zhiyong"
POEM = "床前明月光，疑是地上霜。举头望明月，低头思故乡。"
SPRING = "天增岁月人增寿，春满乾坤福满门，万象更新"
Mark = namedtuple("Mark", "label x y scale turned path")


@pytest.fixture
def written(tmp_path):
    """Write an SVG, and read back where each character is."""

    def write(text, **options):
        result = bimo.write(text, STYLE, tmp_path / "w.svg", cell=10, **options)
        marks = []
        for element in ElementTree.parse(result.path).getroot():
            if label := element.get("aria-label"):
                transform = element.get("transform")
                x, y, *turn, scale = map(float, re.findall(r"-?\d[\d.e-]*", transform))
                marks.append(Mark(label, x, y, scale, bool(turn), element.get("d")))
        return result, marks

    return write


def read(marks):
    """Down each column, from the right."""
    return "".join(mark.label for mark in sorted(marks, key=lambda m: (-m.x, m.y)))


def test_a_quatrain_is_four_columns_from_the_right(written):
    result, marks = written(POEM)
    assert read(marks) == re.sub("[，。]", "", POEM)
    assert len({mark.x for mark in marks}) == 4
    assert (result.count, result.dropped) == (20, "，。")
    assert len({mark.path for mark in marks}) == 20  # 明, 月 and 头 come twice


@pytest.mark.parametrize(
    ("format", "least", "most"), [("条幅", 2, 6), ("square", 1, 1), ("banner", 0.1, 0.5)]
)
def test_formats_have_their_proportions(written, format, least, most):
    result, marks = written("明月松间照清泉石上流", format=format)
    assert least - 1e-6 <= result.height / result.width <= most + 1e-6
    assert read(marks) == "明月松间照清泉石上流"


@pytest.mark.parametrize("way", [1, -1])
def test_a_spring_set_reads_one_way(written, way):
    _, marks = written(SPRING, format="spring", left_to_right=way < 0)
    x = {mark.label: way * mark.x for mark in marks if mark.label != "福"}
    diamond = max(marks, key=lambda mark: mark.scale)
    assert diamond.label == "福"
    assert x["天"] == x["寿"] > x["万"] > x["象"] > x["新"] > x["春"] == x["门"]


def test_plain_formats_set_punctuation_and_latin(written):
    text = "《永》，Ａ𠅤Go"
    (result, down), (_, along) = (written(text, format=name) for name in ("columns", "rows"))
    down, along = ({mark.label: mark for mark in marks} for marks in (down, along))
    assert not result.dropped and set(down) == set(along) == set(text)
    assert down["《"].path != along["《"].path and down["，"].path != along["，"].path
    assert down["G"].turned and not down["Ａ"].turned and not along["G"].turned


def test_the_signature_is_smaller_and_ends_in_the_seal(written):
    _, marks = written("厚德载物", signature="丙午 小明", seal="王明")
    found = {mark.label: mark for mark in marks}
    assert found["丙"].scale < found["厚"].scale / 2 and found["丙"].x < found["物"].x
    assert found["厚"].y < found["丙"].y < found["明"].y < found["王明"].y
    _, marks = written("厚德载物", seal="王明", seal_font=DATA / "taiwan.ttf")
    assert next(m.path for m in marks if m.label == "王明") != found["王明"].path


def test_text_is_converted_only_when_asked(written, caplog):
    assert read(written("皇后后面")[1]) == "皇后后面" and not caplog.text
    result, marks = written("皇后后面", convert="traditional")
    assert (read(marks), result.converted) == ("皇后後面", [("后", "後")])
    assert "后→後" in caplog.text


def test_specimens_come_first_and_can_be_marked(written, tmp_path, caplog):
    (folder := tmp_path / "real").mkdir()
    for char in "永書":
        Image.fromarray(255 - Forms().form(char, 200)).save(folder / f"{char}.png")
    result, _ = written("永和书", add_specimens=folder)
    assert result.specimens == "永" and "书 (書)" in caplog.text
    assert written("永和书", add_specimens=folder, specimens=False)[0].specimens == ""
    result, marks = written("永和书", add_specimens=folder, mark=True)
    assert result.path.read_text("utf-8").count('fill="none"') == 2  # rings, beside 和 and 书
    assert any("generated" in mark.label for mark in marks)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_gives_the_same_work_as_typing(tmp_path, encoding):
    (tmp_path / "t.txt").write_bytes("床前明月光，\r\n疑是地上霜。\r\n".encode(encoding))
    typed = bimo.write("床前明月光，\n疑是地上霜。", STYLE, tmp_path / "a.pdf")
    saved = bimo.write(None, STYLE, tmp_path / "b.pdf", file=tmp_path / "t.txt")
    assert typed.path.read_bytes() == saved.path.read_bytes()


@pytest.mark.parametrize(
    ("paper", "corner"),
    [
        ("white", (255, 255, 255, 255)),
        ("rice", (244, 236, 218, 255)),
        ("red", (196, 38, 32, 255)),
        ("rubbing", (30, 29, 28, 255)),
        ("transparent", (0, 0, 0, 0)),
    ],
)
def test_papers_show_their_ink(tmp_path, paper, corner):
    path = bimo.write("永", STYLE, tmp_path / "a.png", paper=paper, pixels=200).path
    pixels = np.asarray(Image.open(path).convert("RGBA"), int)
    assert pixels.shape == (200, 200, 4)
    assert np.abs(np.median(pixels[:15], axis=(0, 1)) - corner).max() < 8
    assert 0.02 < (np.abs(pixels - corner).max(axis=2) > 100).mean() < 0.3


def test_sizes_are_true(tmp_path):
    def sizes(text, **options):
        path = bimo.write(text, STYLE, tmp_path / "a.pdf", **options).path
        pages = pypdfium2.PdfDocument(path.read_bytes())
        return [tuple(round(side * 25.4 / 72) for side in page.get_size()) for page in pages]

    assert sizes("厚德载物", size="340x1360") == [(340, 1360)]
    assert sizes("厚德载物", size="A4", format="fan") == [(297, 210)]
    assert sizes("永", size=360, tile="A4") == [(210, 297)] * 4
    first, second, _, diamond = sizes(SPRING, format="spring", cell=100, separate=True)
    assert first == second and diamond == (350, 350)
    image = Image.open(bimo.write("永", STYLE, tmp_path / "a.png", size=127, dpi=100).path)
    assert image.size == (500, 500) and round(image.info["dpi"][0]) == 100


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("永😀", {}, "U\\+1F600"),
        ("永", {"signature": "😀"}, "U\\+1F600"),
        ("永", {"seal": "😀"}, "U\\+1F600"),
        ("永", {"seal": "永", "seal_font": DATA / "marks.ttf"}, "marks.ttf lacks 永"),
        (" \n", {}, "no characters"),
        (None, {}, "--file"),
        pytest.param("永" * 10_001, {}, "limit", id="long"),
        ("，。", {"format": "fan"}, "all punctuation"),
        ("永", {"format": "scrol"}, "Did you mean scroll"),
        ("永", {"banner": "永"}, "--format spring"),
        ("永", {"paper": "rubbing", "ink": "black"}, "would not show"),
        ("永", {"ink": "soot"}, "not an ink"),
        ("永", {"tile": "A4", "size": 500}, "PDF"),
        ("永", {"size": 5000, "dpi": 600}, "million pixels"),
        ("永", {"dpi": float("nan")}, "--dpi"),
        ("永", {"per_line": 0}, "--per-line"),
    ],
)
def test_what_cannot_be_made_is_named_and_nothing_is_written(tmp_path, text, options, message):
    with pytest.raises(bimo.BimoError, match=message):
        bimo.write(text, STYLE, tmp_path / "a.png", **options)
    assert not list(tmp_path.iterdir())
