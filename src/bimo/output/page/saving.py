"""Writing pages in the format that a file's suffix names."""

from collections.abc import Sequence
from pathlib import Path

from bimo.files import replacing
from bimo.output.page.scene import Page

SUFFIXES = (".png", ".svg", ".pdf")


def save_pages(pages: Sequence[Page], path: Path, title: str, dpi: float = 200) -> None:
    """Only a PDF holds more than one page. Each format's library is imported when it is used."""
    with replacing(path) as draft:
        if path.suffix.lower() == ".pdf":
            from bimo.output.page.pdf import save_pdf

            save_pdf(pages, draft, title)
        elif path.suffix.lower() == ".svg":
            from bimo.output.page.svg import save_svg

            (page,) = pages
            save_svg(page, draft, title)
        else:
            from bimo.output.page.png import save_png

            (page,) = pages
            save_png(page, draft, dpi)
