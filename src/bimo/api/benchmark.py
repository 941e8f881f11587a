"""bimo benchmark."""

import logging
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from bimo.api.common import listed
from bimo.api.glyphs import glyphs
from bimo.api.learn import learn
from bimo.engines import NAMES
from bimo.errors import BimoError, unknown
from bimo.evaluation.benchmark import rows as methods
from bimo.evaluation.benchmark.results import Rows, read_record, write_record, write_results
from bimo.evaluation.benchmark.split import styles_in, verified_chars
from bimo.evaluation.reading import read_drawn, read_truth
from bimo.evaluation.scoring import Scorer, chosen_metrics
from bimo.evaluation.sheets import comparison
from bimo.files import PathLike, output_path
from bimo.progress import track
from bimo.text.regions import TAIWAN
from bimo.training.run import Run

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BenchmarkResult:
    """The `table`'s file, the scores of all `rows` in the folder, and those that `failed`."""

    table: Path
    rows: Rows
    failed: list[str]


def benchmark(
    data: PathLike,
    output: PathLike,
    *,
    rows: str | Sequence[str] = (),
    styles: str | Sequence[str] = (),
    metrics: str | Sequence[str] | None = None,
    recogniser: PathLike | None = None,
    run: bool = True,
    seed: int = 0,
) -> BenchmarkResult:
    """Learn, draw and score each row on each style of `data`, and write a table and a figure.

    Work that is in the folder `output` is kept, and a row that another process is at is left to
    it. Without `run`, only the table and the figure are written. See docs/evaluation.md.
    """
    source, folder = Path(data), output_path(Path(output) / "results.md").parent
    jobs, chosen = _jobs(source, folder, listed(rows), listed(styles)), chosen_metrics(metrics)
    failed = _run(jobs, source, folder, Scorer(chosen, recogniser), seed) if run else []
    if not (found := _tabulate(folder)) and not failed:
        raise BimoError(f"No row in {folder} has been scored yet.")
    return BenchmarkResult(folder / "results.md", found, failed)


def _jobs(data: Path, folder: Path, rows: list[str], styles: list[str]) -> list[tuple[str, str]]:
    """Each style and row. Ablations and baselines run on one style, unless both are named."""
    known = styles_in(data)
    for style in styles:
        if style not in known:
            raise unknown("style", style, known)
    drawn = {(path.parents[1].name, path.parent.name) for path in folder.glob("*/*/glyphs")}
    one = methods.THE_ONE_STYLE if methods.THE_ONE_STYLE in known else known[0]
    jobs = []
    for row in methods.in_order(rows or [*methods.ROWS, *(row for _, row in drawn)]):
        method = methods.method_of(row)
        ours = row in methods.ROWS or (method is not None and method.engine in NAMES)
        if not (ours or any(row == name for _, name in drawn)):
            raise unknown("row", row, methods.ROWS)
        for style in dict.fromkeys(styles or known):
            usual = row in methods.ON_EVERY_STYLE or (row in methods.ROWS and style == one)
            named = ours and rows and (styles or row not in methods.ROWS)
            if usual or named or (style, row) in drawn:
                jobs.append((style, row))
    return jobs


def _run(
    jobs: list[tuple[str, str]], data: Path, folder: Path, scorer: Scorer, seed: int
) -> list[str]:
    tests = {style: verified_chars(data / style) for style in dict(jobs)}
    for style, chars in tests.items():
        Run(folder / style, {"seed": seed, "test": chars})
    failed = []
    for style, row in track(jobs, "benchmark", len(jobs)):
        place = folder / style / row
        try:
            with FileLock(place / "lock", blocking=False):
                if not (place / "glyphs").exists():
                    _draw(place, data / style, tests[style], seed)
                if metrics := _unscored(place, scorer):
                    _score(place, data / style / "test", scorer, metrics)
                    _tabulate(folder)
        except Timeout:
            log.warning("Left %s/%s to the process that is at it.", style, row)
        except BimoError as error:
            log.warning("%s/%s failed: %s", style, row, error)
            failed.append(f"{style}/{row}")
    return failed


def _draw(place: Path, style: Path, chars: str, seed: int) -> None:
    """The folder of glyphs takes its name only when it is whole."""
    (place / "scores.json").unlink(missing_ok=True)
    draft, hand = place / "unfinished", place / "hand.style"
    if (method := methods.method_of(place.name)) is None:
        methods.write_source(chars, methods.SOURCES[place.name], draft)
    else:
        if not hand.exists():
            wall, cpu = time.perf_counter(), time.process_time()
            shots = style / f"shots-{method.shots}"
            learn(shots, hand, engine=method.engine, preset=method.preset, region=TAIWAN, seed=seed)
            times = {
                "learning_seconds": round(time.perf_counter() - wall, 1),
                "learning_cpu_seconds": round(time.process_time() - cpu, 1),
            }
            write_record(asdict(method) | times, place / "learning.json")
        glyphs(hand, draft, chars=chars, region=TAIWAN, seed=seed, specimens=False, check=False)
    draft.rename(place / "glyphs")


def _unscored(place: Path, scorer: Scorer) -> list[str]:
    """The metrics that a row lacks. One recogniser's top1 is not kept for another's."""
    record = read_record(place / "scores.json")
    if "top1" in scorer.metrics and record.get("recogniser") != scorer.recogniser.digest:
        record["top1"] = None
    return [metric for metric in scorer.metrics if record.get(metric) is None]


def _score(place: Path, test: Path, scorer: Scorer, metrics: list[str]) -> None:
    """Scores that are there, and are not measured again, are kept."""
    truth = read_truth(test)
    drawn = read_drawn(place / "glyphs", truth)
    scores = asdict(scorer.score(drawn, truth, metrics, place.parent))
    kept = {k: v for k, v in read_record(place / "scores.json").items() if scores.get(k) is None}
    comparison(drawn, truth).save(place / "sheet.png")
    write_record(scores | kept, place / "scores.json")


def _tabulate(folder: Path) -> Rows:
    if not folder.is_dir():
        return {}
    with FileLock(folder / "lock"):
        return write_results(folder)
