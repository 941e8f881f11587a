"""bimo scan, from files to files."""

from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image

import bimo
from bimo.samples.folders import read_folder
from bimo.samples.pages.picture import KEPT
from bimo.text.charsets import is_han

LINES = "春眠不覺曉處處聞啼鳥", "夜來風雨聲花落知多少"


@pytest.fixture
def album(tmp_path, write_leaf):
    (tmp_path / "pages").mkdir()
    for name, line in zip(("p2.png", "p10.jpg"), LINES, strict=True):
        Image.fromarray(write_leaf(line, each=5).pixels).save(tmp_path / "pages" / name)
    (tmp_path / "text.txt").write_text("，\n".join(LINES), "utf-16")
    return tmp_path


def test_the_command_writes_glyphs_and_pictures(album, command):
    (album / "pages" / "p3.png").write_bytes(b"not a picture")
    done = command("scan", album / "pages", "--text", album / "text.txt", "-o", album / "out")
    assert done.returncode == 0
    assert "Glyphs: 20. Set aside: 0." in done.stdout
    assert "p3.png is not an image" in done.stderr
    assert {p.stem for p in (album / "out").glob("*.png")} == {*"".join(LINES), "處_2"}
    assert sorted(s.char for s in read_folder(album / "out")) == sorted("".join(LINES))
    picture = np.asarray(Image.open(album / "out" / "cuts" / "page-002.jpg"), int)
    assert (np.abs(picture - KEPT).max(2) < 30).mean() > 0.005


def test_a_second_run_adds_no_copies_and_replaces_nothing(album):
    (album / "out").mkdir()
    (album / "out" / "春.png").write_bytes(b"mine")
    with ZipFile(album / "pages.zip", "w") as archive:
        for page in (album / "pages").iterdir():
            archive.write(page, page.name)
    first = bimo.scan(album / "pages", album / "out", text=album / "text.txt")
    assert first == bimo.scan(album / "pages.zip", album / "out", text=album / "text.txt")
    assert first.glyphs[0] == ("春", album / "out" / "春_2.png")
    assert (album / "out" / "春.png").read_bytes() == b"mine"


def test_no_glyph_is_an_error_that_says_what_was_expected(album):
    Image.new("RGB", (300, 400), "white").save(album / "blank.png")
    with pytest.raises(bimo.BimoError, match="Expected pages"):
        bimo.scan(album / "blank.png", album / "out", text=album / "text.txt")
    with pytest.raises(bimo.BimoError, match="no file or folder"):
        bimo.scan(album / "gone.png", album / "out")
    assert not (album / "out").exists()


@pytest.mark.parametrize(("name", "least"), [("cao-quan", 0.95), ("lanting", 0.85)])
def test_real_pages(shared, tmp_path, name, least):
    folder = shared / "pages" / name
    text = "".join(filter(is_han, (folder / "text.txt").read_text("utf-8")))
    result = bimo.scan(folder, tmp_path, text=folder / "text.txt")
    assert len(result.glyphs) >= least * len(text)
    rest = iter(text)
    assert all(char in rest for char, _ in result.glyphs)
    assert not {"因", "崇"} & {char for char, _ in result.glyphs}  # broken off; between columns


def test_an_output_among_the_pages_is_not_scanned(album, caplog):
    first, second = (bimo.scan(album, album / "out", text=album / "text.txt") for _ in range(2))
    assert first == second
    assert not caplog.messages
