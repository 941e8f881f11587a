"""bimo review, and the steps that the web page takes one at a time."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bimo.api.common import drawable, listed, sets_and_region, wanted_chars
from bimo.errors import BimoError, name_chars
from bimo.files import PathLike, output_path, read_bytes
from bimo.glyph.forms import Forms
from bimo.glyph.ink import field
from bimo.glyph.outline import BLANK, Glyph
from bimo.glyph.specimens import trace_specimens
from bimo.glyph.tracing import trace
from bimo.output.page.printing import CENTRE, GREY, printed
from bimo.output.page.saving import SUFFIXES, save_pages
from bimo.output.page.scene import WHITE, Page, Shape, rectangle
from bimo.output.works.papers import BLACK, CINNABAR
from bimo.samples import images
from bimo.samples.cleaning import ink_of
from bimo.samples.sample import Sample
from bimo.style.catalogue import DATA
from bimo.style.decisions import ACCEPTED, REDRAWN, REPLACED, Decision, stamp
from bimo.style.file import Style, load_decisions, load_style, locked, save_decisions, save_style
from bimo.style.finding import find_style, locate
from bimo.style.scribe import Scribe
from bimo.text import charsets

log = logging.getLogger(__name__)
REDRAWS = 6
MOST_ROWS = 40  # on a sheet
MOST_TRACED = 5_000  # points in the outline of an image; a character has some hundreds


@dataclass(frozen=True)
class ReviewResult:
    """The style's file and all its `decisions`, of which those for `changed` are new or undone.

    `glyphs` are those that were looked at, as a font would hold them, with the doubtful first.
    They follow the forms of the `region`, and so do the redraws on the `sheet`.
    """

    path: Path
    decisions: dict[str, Decision]
    changed: str
    glyphs: list[Glyph]
    region: str
    sheet: Path | None = None

    @property
    def doubts(self) -> list[Glyph]:
        return [glyph for glyph in self.glyphs if glyph.doubt]


def review(
    style: PathLike,
    output: PathLike | None = None,
    *,
    charset: str | Sequence[str] = (),
    chars: str = "",
    file: PathLike | Sequence[PathLike] = (),
    encoding: str | None = None,
    sheet: PathLike | None = None,
    accept: str = "",
    pick: Mapping[str, int] | None = None,
    replace: Mapping[str, PathLike] | None = None,
    weight: Mapping[str, float] | None = None,
    size: Mapping[str, float] | None = None,
    undo: str = "",
    region: str | None = None,
) -> ReviewResult:
    """Look for doubtful glyphs, and save decisions about any in the style's file.

    `accept` keeps glyphs as they are, `pick` takes a redraw by its number on the `sheet`, and
    `replace` traces an image. `weight` and `size` then adjust them, and `undo` takes decisions
    back. With `output`, all that is done in a new copy, which a built-in style needs.

    `charset`, `chars` and `file` say what to look at. By default that is what was just decided,
    or else GB2312.
    """
    path = locate(style)
    picture = None if sheet is None else output_path(sheet, SUFFIXES)
    orders = Orders(accept, pick or {}, replace or {}, weight or {}, size or {}, undo)
    if orders.chars and output is None and path.resolve().parent == DATA.resolve():
        raise BimoError(f"{style} is built in and read-only. Work on a copy, with -o my.style.")
    typed = wanted_chars(chars, file, encoding) or ([] if charset else orders.chars)
    wanted, region = scope(listed(charset), typed, region)
    hand = find_style(path)
    changes = orders.decisions(hand, region) if orders.chars else {}
    if output is not None:
        path = copy_style(path, output)
    if changes:
        save_decisions(path, changes, {c: stamp(hand.decisions.get(c)) for c in changes})
        if kept := [c for c in kept_by_font(hand, list(changes)) if changes[c]]:
            log.warning("Fonts keep the original font's own glyph for %s.", name_chars(kept))
    decisions = load_decisions(path)
    scribe = undecided(hand, region)
    glyphs = as_decided(proofs(scribe, wanted, decisions), decisions)
    if picture:
        save_pages([_sheet(scribe, glyphs)], picture, hand.name, 150)
    return ReviewResult(path, decisions, "".join(changes), glyphs, region, picture)


@dataclass(frozen=True)
class Orders:
    """The decisions that are asked for."""

    accept: str
    pick: Mapping[str, int]
    replace: Mapping[str, PathLike]
    weight: Mapping[str, float]
    size: Mapping[str, float]
    undo: str

    @property
    def chars(self) -> list[str]:
        named = [*self.accept, *self.pick, *self.replace, *self.weight, *self.size, *self.undo]
        return [char for char in dict.fromkeys(named) if not char.isspace()]

    def decisions(self, style: Style, region: str) -> dict[str, Decision | None]:
        scribe = undecided(style, region)
        return {char: self._decide(han(char), style, scribe) for char in self.chars}

    def _decide(self, char: str, style: Style, scribe: Scribe) -> Decision | None:
        adjusting = char in self.weight or char in self.size
        choices = sum(char in way for way in (self.accept, self.pick, self.replace))
        if choices + (char in self.undo) > 1 or (adjusting and char in self.undo):
            raise BimoError(f"There are two decisions about {char}. Give one.")
        if char in self.undo:
            if char not in style.decisions:
                log.warning("There was no decision about %s to undo.", char)
            return None
        if char in self.replace:
            path = Path(self.replace[char])
            decision = replacement(char, read_bytes(path, images.LARGEST_FILE), path.name, scribe)
        elif char in self.pick:
            if (number := self.pick[char]) not in range(1, REDRAWS + 1):
                raise BimoError(f"Redraws are numbered from 1 to {REDRAWS}, not {number}.")
            decision = chosen(scribe.redraws(char, REDRAWS)[number - 1], REDRAWN)
        else:
            decision = style.decisions.get(char) or chosen(scribe.draw(char)[0])
        return decision.adjusted(self.weight.get(char), self.size.get(char))


def han(char: str) -> str:
    """The character, if it is one that can be decided."""
    if len(char) != 1 or not charsets.is_han(char):
        raise BimoError(f"A decision is about one Chinese character, not {char!r}.")
    return char


def scope(names: Sequence[str], typed: Sequence[str], region: str | None) -> tuple[list[str], str]:
    """The Chinese characters that a font of these would hold, and whose forms it would use."""
    sets, region = sets_and_region(names, typed, region)
    if not (wanted := [*filter(charsets.is_han, dict.fromkeys("".join([*typed, *sets])))]):
        raise BimoError("There is no Chinese character to review.")
    return wanted, region


def copy_style(source: Path, output: PathLike) -> Path:
    """A new file that decisions can be saved in."""
    path = output_path(output, [".style"])
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path):
        if path.exists():
            raise BimoError(f"{path} exists. Go on with it as --style, or choose another name.")
        save_style(load_style(source), path)
    return path


def undecided(style: Style, region: str) -> Scribe:
    """A scribe that draws as if nothing had been decided."""
    return Scribe(replace(style, decisions={}), region)


def proofs(scribe: Scribe, chars: Sequence[str], decided: Mapping[str, Decision]) -> list[Glyph]:
    """The glyphs that a font would add, worst first. Any that only a decision has is blank."""
    kept = set(kept_by_font(scribe.style, chars)) - decided.keys()
    if not (chars := [char for char in chars if char not in kept]):
        raise BimoError("The style's original font has all those characters, and they are kept.")
    formless = decided.keys() & scribe.missing(chars)
    others = [char for char in chars if char not in formless]
    glyphs = scribe.draw(drawable(scribe, others)[0]) if others else []
    return as_decided([*glyphs, *(Glyph(char, BLANK) for char in sorted(formless))], {})


def as_decided(glyphs: Sequence[Glyph], decisions: Mapping[str, Decision]) -> list[Glyph]:
    """Worst first. A decided glyph is beyond doubt."""
    glyphs = [decisions[g.char].glyph if g.char in decisions else g for g in glyphs]
    return sorted(glyphs, key=lambda g: (0, -g.doubt.score) if g.doubt else (1, 0))


def kept_by_font(style: Style, chars: Sequence[str]) -> list[str]:
    """Those that a font takes unchanged from the one that the style was learned from."""
    if not style.original:
        return []
    from bimo.output.gaps.typeface import open_typeface

    typeface = open_typeface(style.original)
    return [char for char in chars if char in typeface]


def chosen(glyph: Glyph, kind: str = ACCEPTED) -> Decision:
    """The decision to keep a glyph as it is."""
    return Decision(replace(glyph, doubt=None), kind)


def replacement(char: str, data: bytes, name: str, scribe: Scribe) -> Decision:
    """The decision to use the writing in an image file, which is cleaned as a sample is."""
    _, picture = next(images.pictures(data, name), (name, None))
    if picture is None or not (ink := ink_of(picture, char)).size:
        raise BimoError(f"{name} is blank.")
    ink = Sample.of(char, ink, name).ink
    (glyph,) = trace_specimens([(char, ink)], scribe.forms)
    if not 0 < len(glyph.outline.points) <= MOST_TRACED:
        raise BimoError(f"{name} does not show one clear character. Crop it, or take it again.")
    return Decision(glyph, REPLACED, image=ink)


def redraws(scribe: Scribe, char: str) -> list[Glyph]:
    """The drawings to pick among. A character with no source form has none."""
    return scribe.redraws(char, REDRAWS) if scribe.drawn_as(char) else []


def printed_form(char: str, forms: Forms) -> Glyph:
    """What a glyph is compared with. It is blank where there is none."""
    if char not in forms:
        return Glyph(char, BLANK)
    return Glyph(char, trace([field(forms.form(char, 160))])[0].placed(1 / 160))


def _sheet(scribe: Scribe, glyphs: Sequence[Glyph]) -> Page:
    """A row for each glyph: its printed form, itself with any doubt boxed, and its redraws."""
    if len(glyphs) > MOST_ROWS:
        log.warning("The sheet shows the first %d of %d glyphs.", MOST_ROWS, len(glyphs))
    titles, rows = ["printed", "now", *map(str, range(1, REDRAWS + 1))], glyphs[:MOST_ROWS]
    step = 1.15  # ems
    width, height = len(titles) * step + 0.2, len(rows) * step + 0.5
    shapes = [Shape(rectangle(0, 0, width, height), WHITE)]
    shapes += [printed(title, 0.68 + n * step, 0.1, 0.22, CENTRE) for n, title in enumerate(titles)]
    for row, glyph in enumerate(rows):
        cells = [printed_form(glyph.char, scribe.forms), glyph, *redraws(scribe, glyph.char)]
        for column, cell in enumerate(cells):
            at = 0.18 + column * step, 0.45 + row * step
            shapes.append(Shape(cell.outline, BLACK if column else GREY, *at))
            if cell.doubt:
                shapes.append(Shape(rectangle(*cell.doubt.box), CINNABAR, *at, pen=0.012))
    return Page(width, height, shapes).scaled(20)
