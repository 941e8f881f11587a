"""bimo learn."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from bimo.api.common import listed
from bimo.api.font import FontResult, font_path
from bimo.api.font import font as make_font
from bimo.api.sources import Sources
from bimo.engines import NAMES
from bimo.errors import BimoError, unknown
from bimo.files import PathLike, output_path
from bimo.glyph.face import Face
from bimo.output.naming import family_name
from bimo.style.catalogue import SCRIPTS
from bimo.style.file import Style, save_style
from bimo.style.learning import Trial, learned
from bimo.text.reading import read_text
from bimo.text.regions import region_of


@dataclass(frozen=True)
class LearnResult:
    """The style and its file, and a `trial` on held-out samples if there were enough to spare."""

    path: Path
    style: Style
    trial: Trial | None
    font: FontResult | None = None


def learn(
    samples: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    text: PathLike | None = None,
    encoding: str | None = None,
    engine: str | None = None,
    script: str | None = None,
    region: str | None = None,
    forms: PathLike | None = None,
    font_number: int | None = None,
    font: PathLike | None = None,
    seed: int = 0,
    force: bool = False,
) -> LearnResult:
    """Learn a hand, and write it as a style file. An existing file is replaced only with `force`.

    `samples` are any mix of images, folders, zip files, CSV files of labels, fonts, UFOs and style
    files. An image with no label is a page, and `text` is a file of what the pages say. The
    `engine` and `script` are brush and regular, unless a style among the samples has others.
    With `font`, that file is written too, as the function `font` writes it by default.
    """
    path = output_path(output, [".style"])
    if path.exists() and not force:
        raise BimoError(f"{path} exists. Choose another name, or replace it with --force.")
    if engine is not None and engine not in NAMES:
        raise unknown("engine", engine, NAMES)
    if script is not None and script not in SCRIPTS:
        raise unknown("script", script, SCRIPTS)
    if font is not None:
        family_name(font_path(font).stem)
    words = None if text is None else read_text(text, encoding)
    own = Face.open(forms) if forms else None

    sources = Sources(encoding, font_number)
    with ExitStack() as stack:
        sources.read([Path(source) for source in listed(samples)], stack)
        former = sources.styles[0] if sources.styles else Style("", "brush", "", b"")
        own = own or former.forms
        region = region or (former.region if sources.styles else None)
        found = sources.samples(words, region, own)
    style = Style(path.stem, engine or former.engine, "", b"", script or former.script)
    style.region, style.seed = region_of((s.char for s in found), region), seed
    style.samples, style.forms, style.original = found, own, sources.original
    style, trial = learned(style)
    save_style(style, path)
    return LearnResult(path, style, trial, None if font is None else make_font(style, font))
