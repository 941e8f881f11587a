import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import bimo
from bimo.cli import options

if TYPE_CHECKING:
    from bimo.api.survey import SurveyResult, SurveyScores
    from bimo.evaluation.survey.scoring import Score

Several = list[str] | None


def survey(
    answers: Annotated[
        list[Path] | None, Argument(help="Returned answers to score: files, folders or zip files.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The .html page to make for respondents.")
    ] = None,
    key: Annotated[
        Path | None, Option(help="The key, which you keep. A new one is NAME.key.json.")
    ] = None,
    real: Annotated[Several, Option(help="A hand's real glyphs: a folder or a font.")] = None,
    generated: Annotated[
        Several, Option(help="A method's glyphs: a folder or a font, or NAME=PATH.")
    ] = None,
    trained: Annotated[
        Several, Option(help="Samples that a method saw: a folder, font, style or .txt file.")
    ] = None,
    held_out: Annotated[
        bool, Option("--held-out", help="No method saw any of the real glyphs.")
    ] = False,
    letters: Annotated[
        Path | None, Option(help="Generated letters or digits by script, such as seal/a.png.")
    ] = None,
    questions: Annotated[
        Several, Option(help="How many of fake, real, turing, script or closest: turing=30.")
    ] = None,
    contact: Annotated[str, Option(help="Tell respondents where to send their answers.")] = "",
    detail: Annotated[
        int | None, Option(help="Pixels that every glyph is reduced to. By default, 80 at most.")
    ] = None,
    encoding: options.Encoding = None,
    seed: Annotated[int | None, Option(min=0, help="By default, a secret one.")] = None,
    force: Annotated[bool, Option("--force", help="Replace a page and its key.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Make a page that asks people to tell generated glyphs from real, or score their answers."""
    from bimo.api.survey import SurveyResult

    result = bimo.survey(
        answers or (),
        key=key,
        output=output,
        real=real or (),
        generated=generated or (),
        trained=trained or (),
        held_out=held_out,
        letters=letters,
        questions=dict(map(_count, questions or ())),
        contact=contact,
        detail=detail,
        encoding=encoding,
        seed=seed,
        force=force,
    )
    if as_json:
        print(json.dumps(asdict(result), indent=2, default=str))
    else:
        print(_made(result) if isinstance(result, SurveyResult) else _table(result))


def _count(pair: str) -> tuple[str, int]:
    kind, _, count = pair.replace("＝", "=").partition("=")
    try:
        return kind.strip(), int(count)
    except ValueError:
        raise bimo.BimoError(f"Expected --questions such as turing=30, not {pair!r}.") from None


def _made(result: SurveyResult) -> str:
    from bimo.evaluation.survey.questions import KINDS

    kinds = ", ".join(f"{KINDS[kind].title} {n}" for kind, n in result.questions.items())
    return (
        f"Wrote {result.page}, to send out. Questions: {kinds}.\n"
        f"Keep {result.key} to yourself. To score: bimo survey ANSWERS --key {result.key}"
    )


def _table(result: SurveyScores) -> str:
    from rich.cells import cell_len, set_cell_size

    from bimo.evaluation.survey.questions import KINDS

    everyone, knowing = len(result.responses), sum(r.knows for r in result.responses)
    groups = f"know calligraphy ({knowing})", f"do not ({everyone - knowing})", f"all ({everyone})"
    table = [["question", "method", "chance", *groups]] + [
        [KINDS[row.kind].title, row.method, f"{row.chance:.3f}", *map(_cell, row.scores.values())]
        for row in result.rows
    ]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join(map(set_cell_size, cells, widths, strict=True)).rstrip() for cells in table]
    lines += [
        "",
        f"Respondents: {everyone:,}, of whom {result.partial:,} stopped early. "
        f"Repeats counted once: {result.repeats:,}. Left out: {len(result.left_out):,}.",
        "Each cell is the share of right picks, or of votes for the closest, with its z-test.",
        "The test takes one person's answers as independent, so p may be too small.",
    ]
    if any(score and score.rough for row in result.rows for score in row.scores.values()):
        lines.append("~ marks too few answers for a z-test.")
    return "\n".join(lines)


def _cell(score: Score | None) -> str:
    if score is None:
        return "no answers"
    p = "p<0.001" if score.p < 0.001 else f"p={score.p:.3f}"
    return f"{score.rate:.3f} z={score.z:+z.2f} {p}{'~' * score.rough}"
