"""The table and the figure, from whatever rows a folder holds."""

import json
from pathlib import Path
from statistics import mean
from typing import Any

from bimo.evaluation.benchmark.quoted import DIFFERENCES, quoted
from bimo.evaluation.benchmark.rows import in_order
from bimo.evaluation.markdown import table
from bimo.evaluation.overlap import squared
from bimo.evaluation.reading import read_drawn
from bimo.evaluation.sheets import BLUE, GREY, LABELS, Sheet
from bimo.files import replacing
from bimo.samples.fonts import spread

Record = dict[str, Any]
Rows = dict[str, dict[str, Record]]
"""By row and then by style: the scores, and the time that learning took."""

COLUMNS = {"iou": ".3f", "ink": ".2f", "top1": ".3f", "ssim": ".3f", "l1": ".3f", "fid": ".1f"}
SHOWN, CELL, GAP = 5, 60, 28  # glyphs of each style in the figure, and pixels


def read_record(path: Path) -> Record:
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


def write_record(record: Record, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(record, indent=2, ensure_ascii=False) + "\n", "utf-8")


def write_results(folder: Path) -> Rows:
    """Write results.json, results.md and results.png, if any row has been scored."""
    paths = sorted(folder.glob("*/*/scores.json"))
    rows: Rows = {row: {} for row in in_order(path.parent.name for path in paths)}
    for path in paths:
        record = read_record(path) | read_record(path.with_name("learning.json"))
        rows[path.parent.name][path.parents[1].name] = record
    if rows:
        styles = sorted({path.parents[1].name for path in paths})
        write_record({"measured": rows, "quoted": quoted(styles)}, folder / "results.json")
        with replacing(folder / "results.md") as draft:
            draft.write_text(_markdown(rows, styles), "utf-8")
        _figure(rows, styles, folder).save(folder / "results.png")
    return rows


def _markdown(rows: Rows, styles: list[str]) -> str:
    complete = {row: list(by.values()) for row, by in rows.items() if len(by) == len(styles)}
    parts = []
    if complete and len(styles) > 1:
        parts += [f"### Mean of {len(styles)} styles", _measured(complete)]
    for style in styles:
        records = {row: [by[style]] for row, by in rows.items() if style in by}
        parts += [f"### {style}", _measured(records), _notes([r for [r] in records.values()])]
    if papers := quoted(styles):
        known = list(papers[0]["styles"])
        lines = [
            [f"{row['method']} (quoted)", str(row["shots"]), *_quoted(list(row["styles"].values()))]
            for row in papers
        ]
        parts += [
            "### Quoted from the ZiGAN paper",
            "IoU / top-1, from its tables 4 and 5. None of these was measured here.",
            table(["method", "shots", *known, "mean"], lines),
            DIFFERENCES.rstrip(),
        ]
    return "\n\n".join(parts) + "\n"


def _measured(rows: dict[str, list[Record]]) -> str:
    lines = [
        [row, *(_mean(records, key) for key in COLUMNS), str(sum(r["missing"] for r in records))]
        for row, records in rows.items()
    ]
    return table(["row", *COLUMNS, "missing"], lines)


def _mean(records: list[Record], key: str) -> str:
    values = [record[key] for record in records]
    return "-" if None in values else format(mean(values), COLUMNS[key])


def _quoted(records: list[Record]) -> list[str]:
    cells = [*([record] for record in records), records]
    return [f"{_mean(some, 'iou')} / {_mean(some, 'top1')}" for some in cells]


def _notes(records: list[Record]) -> str:
    notes = [f"{records[0]['glyphs'] + records[0]['missing']} test characters."]
    if read := [record for record in records if record["top1"] is not None]:
        notes.append(f"The real glyphs' own top1 is {read[0]['top1_truth']:.3f}.")
        if len({record["recogniser"] for record in read}) > 1:
            notes.append("These rows were read by different recognisers: run the benchmark again.")
    if layer := next((record["fid_layer"] for record in records if record["fid_layer"]), None):
        notes.append(f"FID is at {layer}.")
    return " ".join(notes)


def _figure(rows: Rows, styles: list[str], folder: Path) -> Sheet:
    """Each row's drawings of the same characters, over a bar of its IoU. No real glyph is in it."""
    width, height, top = SHOWN * CELL + GAP, CELL + 40, 44
    sheet = Sheet(LABELS + len(styles) * width, top + len(rows) * height)
    for column, style in enumerate(styles):
        x, chars = LABELS + column * width, read_record(folder / style / "settings.json")["test"]
        sheet.words(style, x, 20, 18)
        for line, (row, by_style) in enumerate(rows.items()):
            y, record = top + line * height, by_style.get(style)
            if column == 0:
                sheet.words(row, 12, y + CELL / 2, 15)
            if record and (glyphs := folder / style / row / "glyphs").is_dir():
                drawn = read_drawn(glyphs, shown := spread(chars, SHOWN))
                for char, ink in drawn.items():
                    sheet.glyph(squared(ink), x + shown.index(char) * CELL, y, CELL - 8)
            if record:
                _bar(sheet, record, x, y + CELL, SHOWN * CELL - 8)
    return sheet


def _bar(sheet: Sheet, record: Record, x: int, y: int, width: int) -> None:
    sheet.pen.rectangle((x, y, x + width, y + 4), "#e4e4e4")
    sheet.pen.rectangle((x, y, x + width * (record["iou"] or 0), y + 4), BLUE)
    names = {"IoU": "iou", "ink": "ink", "top-1": "top1"}
    text = "     ".join(f"{name} {_mean([record], key)}" for name, key in names.items())
    sheet.words(text, x, y + 17, 14, GREY)
