"""Image files and PDF scans, as upright pictures on white."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from io import BytesIO
from threading import RLock

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from bimo.errors import BimoError

SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".gif", ".tif", ".tiff", ".bmp", ".webp"}
    | {".heic", ".heif", ".avif", ".pdf"}
)
LARGEST_FILE = 1_000_000_000
MOST_PIXELS = 120_000_000  # in a page: more than A3 at 600 dpi, or a photo of 108 megapixels
MOST_PAGES = 500  # in a file
PDF_DPI, PDF_LONGEST = 300, 5000  # a page is drawn at that resolution, but in no more pixels a side

Page = tuple[str, NDArray[np.uint8]]

_FORMATS = ["TIFF", "PNG", "JPEG", "GIF", "BMP", "WEBP", "AVIF"]
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_PDFIUM = RLock()  # two threads may not be in it at once, even for different documents


def pictures(data: bytes, name: str) -> Iterator[tuple[str, Image.Image]]:
    """Each page in mode 1, L or RGB. The contents tell the format, whatever the file is called."""
    try:
        yield from _pdf_pages(data, name) if b"%PDF-" in data[:64] else _frames(data, name)
    except BimoError:
        raise
    except Image.DecompressionBombError as error:
        raise _too_large(name) from error
    except UnidentifiedImageError as error:
        raise BimoError(f"{name} is not an image or a PDF, or is damaged.") from error
    except Exception as error:  # decoders raise every kind on damaged data
        raise BimoError(f"Cannot read {name}: {str(error).strip().rstrip('.')}.") from error


def _frames(data: bytes, name: str) -> Iterator[tuple[str, Image.Image]]:
    """Only a TIFF has pages. The further frames of other formats are previews or animation."""
    formats = _heif() if data[8:12] in _HEIF_BRANDS else _FORMATS
    with warnings.catch_warnings(action="ignore"):  # of odd tags, and of sizes checked below
        image = Image.open(BytesIO(data), formats=formats)
    paged = image.format == "TIFF" and getattr(image, "is_animated", False)
    for number, page in enumerate(_page_names(name, getattr(image, "n_frames", 1) if paged else 1)):
        with warnings.catch_warnings(action="ignore"):
            if paged:
                image.seek(number)
            if image.width * image.height > MOST_PIXELS:
                raise _too_large(page)
            image.load()
            picture = image.copy() if paged else image
            if image.format != "TIFF":  # which loading has turned
                ImageOps.exif_transpose(picture, in_place=True)
        yield page, _on_white(picture)


def _pdf_pages(data: bytes, name: str) -> Iterator[tuple[str, Image.Image]]:
    from pypdfium2 import PdfDocument

    with _PDFIUM:
        document = PdfDocument(data)
        count = len(document)
    try:
        for number, called in enumerate(_page_names(name, count)):
            with _PDFIUM, closing(document[number]) as page:
                scale = min(PDF_DPI / 72, PDF_LONGEST / max(page.get_size()))
                picture = page.render(scale=scale, may_draw_forms=False).to_pil().convert("RGB")
            yield called, picture
    finally:
        with _PDFIUM:
            document.close()


def _page_names(name: str, count: int) -> list[str]:
    if count > MOST_PAGES:
        raise BimoError(f"{name} has {count:,} pages, and the limit is {MOST_PAGES}. Split it.")
    return [name] if count == 1 else [f"{name}, page {n + 1}" for n in range(count)]


def _on_white(image: Image.Image) -> Image.Image:
    """Eight bits deep and opaque. White writing on nothing would vanish, so it is made black."""
    if image.mode[0] in "IF":
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        white = next((top for top in (1, 255, 4095, 65535) if deep.max() <= top), deep.max())
        return Image.fromarray(np.rint(deep * (255 / white)).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode in ("1", "L", "RGB") else image.convert("RGB")
    image = image.convert("RGBA")
    colour, alpha = image.convert("RGB"), image.getchannel("A")
    if not alpha.getbbox():  # some programs save an unused channel as zeros
        return colour
    shades = colour.convert("L").histogram(alpha.point(lambda a: 255 * (a > 127)))
    if any(alpha.histogram()[:128]) and any(shades) and not any(shades[:200]):
        colour = ImageOps.invert(colour)
    return Image.composite(colour, Image.new("RGB", image.size, "white"), alpha)


@cache
def _heif() -> list[str]:
    from pi_heif import register_heif_opener

    register_heif_opener(thumbnails=False)
    return ["AVIF", "HEIF"]


def _too_large(name: str) -> BimoError:
    return BimoError(f"{name} has more than the limit of {MOST_PIXELS // 10**6} megapixels.")
