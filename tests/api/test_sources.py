"""`learn` takes every kind of input, in any mix."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image

import bimo
from bimo.api.sources import Sources
from bimo.errors import BimoError
from bimo.glyph.forms import DATA, Forms
from bimo.samples.sample import Sample
from bimo.style.file import Style, save_style

TEXT = "天朗氣清惠風和暢仰觀宇宙"


def save(path, rows):
    """A picture of one glyph, or of a page with a line of the text in each column."""
    path.parent.mkdir(parents=True, exist_ok=True)
    columns = [np.vstack([np.pad(Forms().form(c, 96), 10) for c in row]) for row in rows[::-1]]
    Image.fromarray(255 - np.pad(np.hstack(columns), 20)).save(path)
    return path


def font(path, chars):
    cutter, face = subset.Subsetter(), TTFont(DATA / "taiwan.ttf", lazy=True)
    cutter.populate(text=chars)
    cutter.subset(face)
    face.save(path)
    return path


def gathered(*paths, text=None):
    with ExitStack() as stack:
        (sources := Sources()).read(paths, stack)
        return "".join(sample.char for sample in sources.samples(text, None, None))


def test_every_kind_at_once(tmp_path, quick_learning):
    save(tmp_path / "named" / "永" / "1.png", "永")
    save(tmp_path / "zipped" / "uni4E5D.PNG", "九")
    save(tmp_path / "listed" / "IMG_1.jpg", "年")
    (tmp_path / "listed" / "labels.csv").write_text("file;char\nIMG_1.jpg;年\n", "utf-16")
    (tmp_path / "text.txt").write_text(TEXT, "big5")
    old = Style(
        "old",
        "brush",
        "gone",
        b"",
        "clerical",
        samples=[Sample.of("之", Forms().form("之", 96), "x")],
    )
    save_style(old, tmp_path / "old.style")
    inputs = [
        tmp_path / "named",
        shutil.make_archive(tmp_path / "zipped", "zip", tmp_path / "zipped"),
        tmp_path / "listed" / "labels.csv",
        save(tmp_path / "在 (2).bmp", "在"),
        save(tmp_path / "U+0041.png", "A"),
        save(tmp_path / "page.pdf", [TEXT[:4], TEXT[4:8], TEXT[8:]]),
        font(tmp_path / "Few.ttf", "暮春"),
        tmp_path / "old.style",
    ]
    style = bimo.learn(inputs, tmp_path / "my.style", text=tmp_path / "text.txt").style
    assert sorted(s.char for s in style.samples if not s.doubtful) == sorted(
        f"永九年在A{TEXT}暮春之"
    )
    assert (style.original.name, style.script) == ("Few.ttf", "clerical")
    assert gathered(tmp_path / "my.style", tmp_path / "named").count("永") == 1


def test_a_folder_that_scan_wrote_is_learnable_as_it_is(tmp_path, caplog):
    (tmp_path / "text.txt").write_text(TEXT, "utf-8")
    page = save(tmp_path / "page.png", [TEXT[:4], TEXT[4:8], TEXT[8:]])
    bimo.scan(page, tmp_path / "cut", text=tmp_path / "text.txt")
    caplog.clear()
    assert sorted(gathered(tmp_path / "cut")) == sorted(TEXT)
    assert not caplog.messages


def test_scanned_glyphs_keep_the_sizes_that_their_page_gives(tmp_path):
    (tmp_path / "text.txt").write_text(TEXT, "utf-8")
    page = save(tmp_path / "page.png", [TEXT[:4], TEXT[4:8], TEXT[8:]])
    bimo.scan(page, tmp_path / "cut", text=tmp_path / "text.txt")
    sizes = []
    for path, text in ((page, TEXT), (tmp_path / "cut", None)):
        (sources := Sources()).read([path], ExitStack())
        sizes.append({s.char: s.size for s in sources.samples(text, None, None)})
    assert sizes[0] == sizes[1] and min(sizes[1].values()) > 0.5


def test_a_wrong_label_is_set_aside(tmp_path):
    for label, char in zip(f"{TEXT}龍", f"{TEXT}山", strict=True):
        save(tmp_path / f"{label}.png", char)
    (sources := Sources()).read([tmp_path], ExitStack())
    assert [s.char for s in sources.samples(None, None, None) if s.doubtful] == ["龍"]


def test_one_unreadable_input_is_named_and_the_rest_go_on(tmp_path, caplog):
    bad = [tmp_path / name for name in ("a.zip", "b.ttf", "c.docx", "和.png", "page.jpg")]
    for path in bad:
        path.write_bytes(b"something else")
    assert gathered(*bad, save(tmp_path / "永.png", "永")) == "永"
    assert all(path.name in caplog.text for path in bad)


def test_a_font_is_read_from_a_zip_but_not_from_among_images(tmp_path, caplog):
    (folder := tmp_path / "download").mkdir()
    font(folder / "Few.ttf", "春")
    shutil.make_archive(folder, "zip", folder)
    assert gathered(tmp_path / "download.zip") == "春"
    save(folder / "永.png", "永")
    assert gathered(folder) == "永"
    assert "Not read: download/Few.ttf" in caplog.text


def test_too_many_pages_are_refused_before_any_is_read(tmp_path):
    for n in range(501):
        (tmp_path / f"IMG_{n}.jpg").touch()
    with pytest.raises(BimoError, match=r"501 images have no label.*limit"):
        gathered(tmp_path)


def test_what_cannot_be_learned_from_says_why(tmp_path):
    with pytest.raises(BimoError, match=r"no usable sample\. Expected images named"):
        gathered(tmp_path)
    with pytest.raises(BimoError, match=r"no file or folder .*typo"):
        gathered(tmp_path, tmp_path / "typo")
    with pytest.raises(BimoError, match="--text, but no pages"):
        gathered(save(tmp_path / "永.png", "永"), text=TEXT)
    (tmp_path / "old.style").write_bytes(b"PK")
    with pytest.raises(BimoError, match=r"old\.style"):
        gathered(tmp_path, tmp_path / "old.style")


def test_images_that_are_given_with_their_table_are_read_once(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    files = (
        save(tmp_path / "photos" / "IMG_1.png", "永"),
        save(tmp_path / "photos" / "山.png", "和"),
    )
    (table := Path("photos", "..", "labels.csv")).write_text("IMG_1.png,永\n山.png,和", "utf-8")
    for given in ([Path("photos"), table], [*files, table], [table, tmp_path]):
        (sources := Sources()).read(given, ExitStack())
        assert ([s.char for s in sources.labelled], sources.pages) == (["永", "和"], [])
    assert not caplog.messages
