"""Draw the pictures of works and practice sheets in docs/images.

    python scripts/make_gallery.py [FOLDER]

Every picture is the output of `bimo.write` or `bimo.practice`, scaled and set beside others.
It needs the test extra, which reads PDFs.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageChops

import bimo

WALL = (247, 245, 240)
NIGHT = "床前明月光，疑是地上霜。舉頭望明月，低頭思故鄉。"
RIVER = "朝辭白帝彩雲間，千里江陵一日還。兩岸猿聲啼不住，輕舟已過萬重山。"
TOWER = "白日依山盡，黃河入海流。欲窮千里目，更上一層樓。"
HILLS = "空山不見人，但聞人語響。返景入深林，復照青苔上。"
SPRING = "天增岁月人增寿，春满乾坤福满门，万象更新"
PROSE = "子曰：“学而时习之，不亦说乎？有朋自远方来，不亦乐乎？”——《论语》第1篇"


def work(height: int, text: str, style: str, **options) -> Image.Image:
    with TemporaryDirectory() as folder:
        path = bimo.write(text, style, Path(folder, "w.png"), pixels=1500, **options).path
        with Image.open(path) as image:
            return scaled(image, height)


def sheet(height: int, text: str, style, **options) -> Image.Image:
    with TemporaryDirectory() as folder:
        path = bimo.practice(text, style, Path(folder, "s.pdf"), **options).path
        image = pypdfium2.PdfDocument(path.read_bytes())[0].render(2).to_pil()
    return scaled(image, height)


def scaled(image: Image.Image, height: int) -> Image.Image:
    width = round(image.width * height / image.height)
    return image.convert("RGB").resize((width, height), Image.Resampling.LANCZOS)


def beside(*images: Image.Image, gap: int = 28, ground="white") -> Image.Image:
    width = sum(image.width + gap for image in images) - gap
    row, x = Image.new("RGB", (width, max(image.height for image in images)), ground), 0
    for image in images:
        row.paste(image, (x, (row.height - image.height) // 2))
        x += image.width + gap
    return row


def above(*images: Image.Image, gap: int = 28) -> Image.Image:
    turned = (image.transpose(Image.Transpose.TRANSPOSE) for image in images)
    return beside(*turned, gap=gap).transpose(Image.Transpose.TRANSPOSE)


def on_wall(image: Image.Image, margin: int = 36) -> Image.Image:
    wall = Image.new("RGB", (image.width + 2 * margin, image.height + 2 * margin), "white")
    wall.paste(image, (margin, margin))
    return ImageChops.multiply(wall, Image.new("RGB", wall.size, WALL))


def hero() -> Image.Image:
    sealed = {"seal": "筆墨"}
    first, second = "明月松間照", "清泉石上流"
    centre = above(
        work(235, "筆墨生香", "zhao-zhiqian", format="banner", mount=True, **sealed),
        work(395, HILLS, "wang-xizhi", format="fan", signature="王維詩", **sealed),
        gap=40,
    )
    scroll = work(
        680, RIVER, "mi-fu", format="scroll", mount=True, signature="李白 早發白帝城", **sealed
    )
    couplet = work(
        680, f"{first}，{second}", "yi-bingshou", format="couplet", paper="red", ink="gold"
    )
    hall = work(680, TOWER, "yan-zhenqing", mount=True, signature="王之渙 登鸛雀樓", **sealed)
    return on_wall(beside(scroll, hall, centre, couplet, gap=44), 44)


def formats() -> Image.Image:
    signed = {"signature": "李白 靜夜思", "seal": "筆墨"}
    return on_wall(
        beside(
            work(440, SPRING, "yan-zhenqing", format="spring"),
            work(440, NIGHT, "deng-shiru", format="square", paper="rubbing", **signed),
            work(440, PROSE, "zhao-mengfu", format="columns"),
        ),
        24,
    )


def practice() -> Image.Image:
    three = ["yan-zhenqing", "wang-xizhi", "deng-shiru"]
    return beside(
        sheet(640, "千里江陵一日还", "liu-gongquan", pinyin=True, cell=25),
        sheet(640, "永和年", three, grid="jiugong", trace="outline"),
        sheet(640, "永", "yan-zhenqing", large=True, grid="huigong"),
        gap=4,
        ground="lightgrey",
    )


if __name__ == "__main__":
    images = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "images"
    images.mkdir(parents=True, exist_ok=True)
    for name, picture, colours in (
        ("hero", hero, 160),
        ("works", formats, 96),
        ("practice", practice, 64),
    ):
        target = images / f"{name}.png"
        picture().quantize(colours, Image.Quantize.FASTOCTREE).save(target, optimize=True)
        print(f"Wrote {target}: {target.stat().st_size // 1000} kB.")
