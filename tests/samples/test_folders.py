import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from bimo.errors import BimoError
from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped
from bimo.samples.folders import read_folder

INK = Forms().form("永", 160)
PAPER = 255 - INK
WIDE = np.pad(PAPER, ((40, 150), (220, 60)), constant_values=255)
HEIC = Path(__file__).with_name("data") / "yong.heic"  # PAPER, encoded by libheif's heif-enc


def overlap(found, expected):
    expected = cropped(expected) > 127
    assert found.shape[0] / found.shape[1] == pytest.approx(len(expected) / len(expected.T), 0.04)
    found = cv2.resize(found, expected.shape[::-1], interpolation=cv2.INTER_AREA) > 127
    return (found & expected).sum() / (found | expected).sum()


def picture(pixels):
    return Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8))


def see_through(colour):
    return picture(np.dstack([np.full_like(INK, colour)] * 3 + [INK]))


def lit_unevenly(grey):
    y, x = np.indices(grey.shape) / max(grey.shape)
    shadow = 1 - 0.35 / (1 + np.exp(-60 * (x + 0.5 * y - 0.75)))
    grain = np.random.default_rng(0).normal(0, 4, grey.shape)
    return picture((0.8 * grey + 40) * (1 - 0.2 * y) * shadow + grain)


def speckled(grey):
    grey, clear = grey.copy(), cv2.erode(grey, np.ones((9, 9), np.uint8)) == 255
    for n, (y, x) in enumerate(np.random.default_rng(0).permutation(np.argwhere(clear))[:60]):
        cv2.circle(grey, (int(x), int(y)), n % 3, 0, -1)
    return picture(grey)


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return picture(np.rot90(WIDE)), {"exif": exif}


SAVED = {
    **{f"永.{s}": lambda: picture(PAPER) for s in "png JPG jpeg gif Tiff bmp webp pdf".split()},  # noqa: SIM905
    "永_black on nothing.png": lambda: see_through(0),
    "永_white on nothing.png": lambda: see_through(255),
    "永_palette.gif": lambda: (picture(INK > 127).convert("P"), {"transparency": 0}),
    "永_16 bits.png": lambda: Image.fromarray(PAPER.astype(np.uint16) * 200 + 9000),
    "永_16 bits.tif": lambda: Image.fromarray(PAPER.astype(np.uint16) * 257),
    "永_cmyk.jpg": lambda: picture(PAPER).convert("CMYK"),
    "永_red.png": lambda: picture(np.dstack([np.full_like(INK, 230), PAPER * 0.9, PAPER * 0.8])),
    "永_pencil.png": lambda: picture(150 + 0.3 * PAPER),
    "永_inverted.png": lambda: picture(INK),
    "永_inverted and close.tif": lambda: Image.fromarray(cropped(INK) > 127),
    "永_inverted and shaded.jpg": lambda: lit_unevenly(255 - WIDE),
    "永_mounted.png": lambda: picture(np.pad(INK, 20, constant_values=255)),
    "永_turned.jpg": turned,
    "永_turned.tif": turned,
    "永_turned.png": turned,
    "永_shaded.jpg": lambda: lit_unevenly(WIDE),
    "永_speckled.png": lambda: speckled(WIDE),
    "永_speckled.tif": lambda: speckled(WIDE).convert("1", dither=Image.Dither.NONE),
    "永_large.jpg": lambda: picture(WIDE).resize((2640, 2100), Image.Resampling.BICUBIC),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_glyph(tmp_path, name):
    made = SAVED[name]()
    image, options = made if isinstance(made, tuple) else (made, {})
    image.save(tmp_path / name, **options)
    (sample,) = read_folder(tmp_path)
    assert (sample.char, sample.source) == ("永", name)
    assert overlap(sample.ink, INK) > 0.9


def test_heic_is_read_whatever_it_is_called(tmp_path):
    for name in ("永.HEIC", "永.jpg"):
        shutil.copy(HEIC, tmp_path / name)
    assert [overlap(s.ink, INK) > 0.95 for s in read_folder(tmp_path)] == [True, True]


def test_a_close_cut_keeps_every_pixel_and_its_specks(tmp_path):
    ink = np.pad(cropped(INK) > 127, ((0, 20), (0, 0)))
    ink[-1, 3] = ink[5, 5] = ink[-9, 40] = ink[-12, 90] = True
    Image.fromarray(~ink).save(tmp_path / "永.tif", compression="group4")
    assert np.array_equal(read_folder(tmp_path)[0].ink, ink * 255)


@pytest.mark.parametrize("char", "一口")
def test_a_heavy_glyph_that_fills_its_picture_is_not_inverted(tmp_path, char):
    ink = np.full((30, 140) if char == "一" else (120, 140), 255, np.uint8)
    ink[35:85, 35:105] = 0
    picture(255 - ink).save(tmp_path / f"{char}.png")
    assert np.array_equal(read_folder(tmp_path)[0].ink, ink)


@pytest.mark.parametrize("char", "心小三氵i！")
def test_dots_are_not_taken_for_dirt(tmp_path, char):
    ink = Forms().form(char, 200)
    picture(255 - np.pad(ink, 150)).save(tmp_path / f"U+{ord(char):04X}.png")
    assert np.array_equal(read_folder(tmp_path)[0].ink, cropped(ink))


def test_unreadable_files_are_named_and_clutter_is_not(tmp_path, caplog):
    picture(PAPER).save(tmp_path / "永.png")
    (tmp_path / "和.png").write_bytes((tmp_path / "永.png").read_bytes()[:300])
    (tmp_path / "九.jpg").touch()
    (tmp_path / "岁.pdf").write_bytes(b"%PDF-1.4 and no more")
    picture(200 + np.random.default_rng(0).normal(0, 4, (90, 90))).save(tmp_path / "年.png")
    for clutter in (".DS_Store", "._永.png", "Thumbs.db"):
        (tmp_path / clutter).write_bytes(b"\0\5\x16\7")
    assert [sample.char for sample in read_folder(tmp_path)] == ["永"]
    assert len(caplog.messages) == 4
    assert all(name in caplog.text for name in ("和.png", "九.jpg", "岁.pdf", "年.png is blank"))


def test_a_folder_with_no_sample_says_what_was_expected(tmp_path):
    with pytest.raises(BimoError, match=r"永\.png"):
        read_folder(tmp_path)
