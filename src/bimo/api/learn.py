"""bimo learn."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from shutil import rmtree
from zlib import crc32

from bimo.api.common import listed
from bimo.api.font import FontResult, font_path
from bimo.api.font import font as make_font
from bimo.api.sources import Sources
from bimo.engines import load_engine
from bimo.errors import BimoError, name_chars, unknown
from bimo.files import PathLike, output_path
from bimo.glyph.face import Face
from bimo.glyph.forms import Forms
from bimo.output.naming import family_name
from bimo.samples.names import char_of
from bimo.style.advice import helpful_chars
from bimo.style.decisions import Decision
from bimo.style.file import Style, load_decisions, locked, save_style
from bimo.style.learning import Trial, learned
from bimo.text.masters import SCRIPTS
from bimo.text.prompts import parse_manner, script_named
from bimo.text.reading import read_text
from bimo.text.regions import region_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LearnResult:
    """The style and its file, and a `trial` on held-out samples if there were enough to spare.

    `helpful` are the characters that further samples should be of, best first.
    """

    path: Path
    style: Style
    trial: Trial | None
    font: FontResult | None = None
    helpful: str = ""


def learn(
    samples: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    text: PathLike | None = None,
    encoding: str | None = None,
    engine: str | None = None,
    preset: str | None = None,
    script: str | None = None,
    master: str | None = None,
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
    `engine` is brush and the `script` is worked out, unless a style among the samples has them.
    ZiGAN takes a `preset`, and Calliffusion the name of the samples' `master`.
    With `font`, that file is written too, as the function `font` writes it by default.
    Decisions made with `review` are kept: those of styles among the samples, and of the output.
    """
    path = style_path(output, force)
    if font is not None:
        family_name(font_path(font).stem)
    words = None if text is None else read_text(text, encoding)
    sources = Sources(encoding, font_number)
    style = gather(samples, sources, words, engine, script, region, forms, preset, master)
    result = teach(replace(style, seed=seed), sources, path, force)
    return result if font is None else replace(result, font=make_font(result.style, font))


def style_path(output: PathLike, force: bool) -> Path:
    """The output, if a style can be written there."""
    path = output_path(output, [".style"])
    if path.exists() and not force:
        raise BimoError(f"{path} exists. Choose another name, or replace it with --force.")
    return path


def gather(
    samples: PathLike | Sequence[PathLike],
    sources: Sources,
    text: str | None = None,
    engine: str | None = None,
    script: str | None = None,
    region: str | None = None,
    forms: PathLike | None = None,
    preset: str | None = None,
    master: str | None = None,
) -> Style:
    """The first half of `learn`: a style with its samples, and as yet no name or weights."""
    sources.letters = engine is not None and load_engine(engine).takes_prompts
    if script is not None and not script_named(script):
        raise unknown("script", script, SCRIPTS)
    own = Face.open(forms) if forms else None
    with ExitStack() as stack:
        sources.read([Path(source) for source in listed(samples)], stack)
        former = next(iter(sources.styles.values()), Style("", "brush", "", b"", ""))
        own = own or former.forms
        region = region or (former.region if sources.styles else None)
        style = _settled(former, engine, script, preset, master)
        method = load_engine(style.engine)
        method.forms(Forms(own=own, script=style.script))  # to refuse early
        labelled = sources.labelled + sources.typeset
        likely = style.script or method.script_of(labelled, Forms(own=own))
        found = sources.samples(text, region, own, vetted=likely != "cursive")  # unlike any print
    style.region = region_of((s.char for s in found), region)
    style.samples, style.forms, style.original = found, own, sources.original
    if not style.script:
        more = len(found) > len(labelled)
        style.script = method.script_of(found, Forms(style.region, own)) if more else likely
    return style


def _settled(
    former: Style, engine: str | None, script: str | None, preset: str | None, master: str | None
) -> Style:
    """A style with the settings that were given, and else with those of the `former` one."""
    method = load_engine(name := engine or former.engine)
    if master and not method.takes_prompts:
        raise BimoError("Only the calliffusion engine takes the name of a --master.")
    same = former if name == former.engine else Style("", name, "", b"")
    script = script_named(script or former.script) or ""
    preset, master = method.preset(preset or same.preset), parse_manner(master or same.master).style
    return Style("", name, "", b"", script, preset=preset, master=master)


def relabelled(style: Style, labels: Sequence[str | None], script: str) -> Style:
    """With its `script`, and each sample's label, confirmed or corrected. None discards one.

    One that was set aside already stays in the style, set aside.
    """
    if script not in SCRIPTS:
        raise unknown("script", script, SCRIPTS)
    samples = []
    for sample, label in zip(style.samples, labels, strict=True):
        if label is None:
            samples += [sample] * sample.doubtful
        elif char := char_of(label):
            samples.append(replace(sample, char=char, doubtful=False))
        else:
            raise BimoError(f"The label of {sample.source} must be one character, not {label!r}.")
    return replace(style, samples=samples, script=script)


def teach(style: Style, sources: Sources, output: PathLike, force: bool = False) -> LearnResult:
    """The second half of `learn`. Decisions are read last, so that none made meanwhile is lost."""
    path = style_path(output, force)
    run = path.with_name(f".{path.name}.{_digest(style)}")
    style, trial = learned(replace(style, name=path.stem), run)
    style.decisions = {}
    for source, read in reversed(sources.styles.items()):
        if source.resolve() != path.resolve():
            style.decisions |= load_decisions(source) if source.exists() else read.decisions
    if style_path(path, force).exists():
        with locked(path):
            style.decisions |= _replaced_decisions(path, sources)
            save_style(style, path)
    else:
        save_style(style, path, new=True)
    rmtree(run, ignore_errors=True)
    known = (sample.char for sample in style.samples if not sample.doubtful)
    forms = Forms(style.region, style.forms, style.script)
    advises = not (style.original or load_engine(style.engine).takes_prompts)
    return LearnResult(path, style, trial, helpful=helpful_chars(known, forms) if advises else "")


def _digest(style: Style) -> str:
    """Names the checkpoints of long learning, so that only the same command resumes from them."""
    parts = [s.char.encode() + s.ink.tobytes() for s in style.samples if not s.doubtful]
    parts.append(style.forms.data if style.forms else b"")
    return f"{crc32(b''.join(parts)):08x}-{style.preset}-{style.seed}"


def _replaced_decisions(path: Path, sources: Sources) -> dict[str, Decision]:
    try:
        decisions = load_decisions(path)
    except BimoError as error:
        log.warning("Replaced, with any decisions in it: %s", error)
        return {}
    if decisions and path.resolve() not in map(Path.resolve, sources.styles):
        log.warning(
            "Kept the glyphs that were decided in %s: %s. Drop any with bimo review --undo.",
            *(path, name_chars(decisions, 10)),
        )
    return decisions
