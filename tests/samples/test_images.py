import struct
import zlib
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bimo.errors import BimoError
from bimo.samples import images


def encoded(kind):
    Image.radial_gradient("L").resize((40, 30)).save(buffer := BytesIO(), kind)
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["scan.pdf", "scan.tif"])
def test_pages_come_in_order_up_to_a_limit(tmp_path, monkeypatch, name):
    first, *rest = (Image.new("L", (60, 90), grey) for grey in (0, 120, 240))
    first.save(tmp_path / name, save_all=True, append_images=rest)
    pages = list(images.pictures((tmp_path / name).read_bytes(), name))
    assert [called for called, _ in pages] == [f"{name}, page {n}" for n in (1, 2, 3)]
    assert [page.convert("L").getpixel((30, 30)) for _, page in pages] == pytest.approx(
        [0, 120, 240], abs=3
    )
    monkeypatch.setattr(images, "MOST_PAGES", 2)
    with pytest.raises(BimoError, match="has 3 pages, and the limit is 2"):
        next(images.pictures((tmp_path / name).read_bytes(), name))


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    png = encoded("PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    claimed = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    with pytest.raises(BimoError, match=r"big\.png has more than the limit of 120 megapixels"):
        next(images.pictures(claimed, "big.png"))


def test_a_huge_pdf_page_is_drawn_smaller(tmp_path):
    Image.new("L", (1400, 140), 255).save(tmp_path / "scroll.pdf", resolution=8)
    ((_, page),) = images.pictures((tmp_path / "scroll.pdf").read_bytes(), "scroll.pdf")
    assert page.width == pytest.approx(images.PDF_LONGEST, abs=1)


@given(st.sampled_from(["PNG", "JPEG", "GIF", "TIFF", "WEBP", "PDF"]), st.data())
def test_a_damaged_file_is_read_or_named(kind, data):
    damaged = bytearray(encoded(kind))
    damaged[data.draw(st.integers(0, len(damaged) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        modes = {picture.mode for _, picture in images.pictures(bytes(damaged), "x.img")}
    except BimoError as error:
        assert "x.img" in str(error)
    else:
        assert modes <= {"1", "L", "RGB"}
