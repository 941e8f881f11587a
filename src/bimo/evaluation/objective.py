"""Calliffusion's objective test: are prompted glyphs read as the script and character asked for?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from bimo.errors import BimoError, name_chars, unknown
from bimo.evaluation.markdown import table
from bimo.evaluation.overlap import SIDE
from bimo.evaluation.recogniser.model import Accuracy, Label, Reading, Recogniser, accuracy
from bimo.evaluation.sheets import COLUMNS, rows_of
from bimo.glyph.ink import Ink
from bimo.glyph.outline import Glyph
from bimo.samples.fonts import ink_of
from bimo.text.common import COMMONEST
from bimo.text.masters import SCRIPTS

Draw = Callable[[Sequence[str]], Sequence[Glyph]]

LEFT_OUT = "明"  # of the engine's training, for one-shot learning to teach
CHARS = COMMONEST.replace(LEFT_OUT, "")
STYLES = dict(zip(SCRIPTS, ("赵孟頫", "王羲之", "衡山", "邓石如", "中山"), strict=True))
REAL, PLAIN, STYLED = "real", "without style", "with style"
TOTAL = "total"

_TABLE_1 = {
    REAL: [(0.91, 0.93), (0.83, 0.81), (0.88, 0.68), (0.96, 0.83), (0.97, 0.81), (0.88, 0.78)],
    PLAIN: [(0.92, 0.94), (0.86, 0.89), (0.89, 0.72), (0.94, 0.87), (0.97, 0.80), (0.91, 0.84)],
    STYLED: [(0.96, 0.94), (0.86, 0.95), (0.88, 0.64), (0.97, 0.91), (0.99, 0.79), (0.93, 0.85)],
}
QUOTED = {
    row: {
        column: {"script": script, "character": character}
        for column, (script, character) in zip([*SCRIPTS, TOTAL], cells, strict=True)
    }
    for row, cells in _TABLE_1.items()
}


@dataclass(frozen=True)
class Objective:
    """Accuracy by row and then by script, as `measured` and as `quoted` from the paper's table 1.

    A script with no held-out real glyph has None in the row of real ones.
    """

    chars: str
    styles: dict[str, str]
    measured: dict[str, dict[str, Accuracy | None]]
    quoted: dict[str, dict[str, dict[str, float]]]
    recogniser: str

    def summary(self) -> str:
        """The table, in Markdown."""
        columns, rows = list(self.measured[REAL]), []
        for name, cells in self.measured.items():
            ours = [f"{a.script:.2f} / {a.character:.2f}" if a else "none" for a in cells.values()]
            theirs = ["{script:.2f} / {character:.2f}".format(**QUOTED[name][c]) for c in columns]
            rows += [[name, *ours], [f"{name} (quoted)", *theirs]]
        counts = ", ".join(f"{s} {a.glyphs if a else 0}" for s, a in self.measured[REAL].items())
        but = f" {LEFT_OUT} is left out of training, and so of the test." * (self.chars == CHARS)
        return (
            f"{table(['script / character', *columns], rows)}\n\n"
            f"Characters in each script: {len(self.chars)}.{but}\n"
            f"Styles: {', '.join(self.styles.values())}.\n"
            f"Real glyphs, which the recogniser was not fitted to: {counts}.\n"
            "Quoted rows are the paper's table 1: its own corpus and classifier, in five scripts."
        )


def objective_test(
    draw: Draw,
    recogniser: Recogniser,
    chars: str = CHARS,
    scripts: Sequence[str] = (),
    sheet: Path | None = None,
) -> Objective:
    """Draw each character in each script, without a style and with one, and read them all."""
    scripts = _checked(recogniser, chars, scripts)
    cases = list(product((PLAIN, STYLED), scripts, chars))
    prompts = [
        f"{char}字 {SCRIPTS[script]} {STYLES[script] * (row == STYLED)}".strip()
        for row, script, char in cases
    ]
    inks = [ink_of(glyph, SIDE).copy() for glyph in draw(prompts)]
    readings: dict[str, list[Reading]] = {REAL: [], PLAIN: [], STYLED: []}
    shown: dict[str, list[tuple[Ink, bool]]] = {}
    for (row, script, char), ink, read in zip(cases, inks, recogniser.read(inks), strict=True):
        asked = Label(char, script)
        readings[row].append((asked, read if ink.any() else Label("", "")))
        if char in chars[:COLUMNS]:
            shown.setdefault(f"{script}, {row}", []).append((ink, asked == read))
    readings[REAL] = [r for r in recogniser.held_out if r[0].char in chars]
    if sheet:
        rows_of(shown).save(sheet)
    columns = {script: [script] for script in scripts} | {TOTAL: scripts}
    measured = {
        row: {
            name: accuracy([r for r in some if r[0].script in among])
            for name, among in columns.items()
        }
        for row, some in readings.items()
    }
    styles = {script: STYLES[script] for script in scripts}
    return Objective(chars, styles, measured, QUOTED, recogniser.digest)


def _checked(recogniser: Recogniser, chars: str, scripts: Sequence[str]) -> list[str]:
    """The scripts to test. Drawing is slow, so what cannot be read is refused first."""
    for script in scripts:
        if script not in SCRIPTS:
            raise unknown("script", script, SCRIPTS)
    chosen = [script for script in SCRIPTS if script in scripts or not scripts]
    if strange := [script for script in chosen if script not in recogniser.scripts]:
        raise BimoError(
            f"The recogniser was not trained on {' or '.join(strange)} script. "
            "Train one on a corpus that has it, or choose others with --script."
        )
    if strange := [char for char in chars if char not in recogniser.chars]:
        raise BimoError(
            f"The recogniser does not know {name_chars(strange)}. "
            "Train one on a corpus that has them, or choose others with --chars."
        )
    return chosen
