"""bimo survey."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from secrets import token_hex
from statistics import median

from bimo.api.common import listed
from bimo.errors import BimoError, unknown
from bimo.evaluation.survey.answers import Response, files_in, read_answers
from bimo.evaluation.survey.key import Key, load_key, save_key
from bimo.evaluation.survey.page import page
from bimo.evaluation.survey.preparing import DETAIL, DETAILS
from bimo.evaluation.survey.questions import KINDS, REAL, Glyphs, Hand, deal, deal_letters
from bimo.evaluation.survey.scoring import Row, rows
from bimo.evaluation.survey.shelves import letter_shelves, shelf
from bimo.files import PathLike, output_path, replacing
from bimo.style.file import load_style
from bimo.text.charsets import is_han
from bimo.text.reading import read_text

log = logging.getLogger(__name__)
MOST_METHODS, MOST_QUESTIONS = 12, 200

Paths = PathLike | Sequence[PathLike]


@dataclass(frozen=True)
class SurveyResult:
    """The `page` to send and the `key` to keep, with the count of `questions` of each kind.

    `left_out` says why a kind has fewer than were asked for, or none.
    """

    survey: str
    page: Path
    key: Path
    questions: dict[str, int]
    left_out: dict[str, str]


@dataclass(frozen=True)
class SurveyScores:
    """The `rows` of scores from the `responses`, of which so many are `partial`.

    `repeats` were counted once, and `left_out` says why each other code or file does not count.
    """

    survey: str
    rows: list[Row]
    responses: list[Response]
    partial: int
    repeats: int
    left_out: list[str]


def survey(
    answers: Paths = (),
    *,
    key: PathLike | None = None,
    output: PathLike | None = None,
    real: Paths = (),
    generated: Paths = (),
    trained: Paths = (),
    held_out: bool = False,
    letters: PathLike | None = None,
    questions: Mapping[str, int] | None = None,
    contact: str = "",
    detail: int | None = None,
    encoding: str | None = None,
    seed: int | None = None,
    force: bool = False,
) -> SurveyResult | SurveyScores:
    """Make a survey's page as `output`, with its `key`; or score `answers` against that key.

    `real` has a folder or a font for each hand, and `generated` one for each method. Any can be
    named, as "NAME=PATH". No character of `trained` is shown; without it, say that the real glyphs
    are all `held_out`. `letters` holds a folder for each script. See docs/survey.md.
    """
    if answers:
        if output or real or generated or letters or not key:
            raise BimoError("To score answers, give them with the survey's --key alone.")
        return _scores(listed(answers), Path(key))
    if not output or not (real or generated or letters):
        raise BimoError(
            "To make a survey, give --real and --generated glyphs, or --letters, and -o "
            "survey.html. To score one, give the answer files and its --key."
        )
    html = output_path(output, [".html"])
    kept = output_path(key or html.with_suffix(".key.json"), [".json"])
    if not force and (taken := next((path for path in (kept, html) if path.exists()), None)):
        raise BimoError(
            f"{taken} exists, and a survey cannot be scored without its own key. Choose another "
            "name, or replace it with --force."
        )
    if detail is not None and detail not in DETAILS:
        raise BimoError(f"The detail must be from {DETAILS[0]} to {DETAILS[-1]}, not {detail}.")
    counts, secret = _counts(questions or {}), token_hex(16) if seed is None else str(seed)
    random, methods = Random(secret), _by_name(generated, "--generated")
    if REAL in methods or len(methods) > MOST_METHODS:
        raise BimoError(f"Give {MOST_METHODS} methods at most, and call none of them {REAL}.")
    if real and methods and not (trained or held_out):
        raise BimoError(
            "Name what the methods learned from with --trained, so that none of it is shown. If "
            "they saw none of the --real glyphs, say so with --held-out."
        )
    hands = list(_hands(_by_name(real, "--real"), methods, listed(trained), encoding, random))
    dealt, left_out = _dealt(hands, list(methods), letters, counts, random)
    if not dealt:
        raise BimoError(f"No question can be made. {' '.join(dict.fromkeys(left_out.values()))}")
    detail = detail or _coarsest(dealt)
    text, name = page(dealt, detail, contact)
    with replacing(html) as draft:
        draft.write_text(text, "utf-8")
        save_key(Key(name, secret, detail, [glyphs.question for glyphs in dealt]), kept)
    for kind, why in left_out.items():
        log.warning('Left out of "%s": %s', KINDS[kind].title, why)
    return SurveyResult(name, html, kept, dict(Counter(q.kind for q, _ in dealt)), left_out)


def _counts(asked: Mapping[str, int]) -> dict[str, int]:
    for kind, count in asked.items():
        if kind not in KINDS:
            raise unknown("kind of question", kind, KINDS)
        if not 0 <= count <= MOST_QUESTIONS:
            raise BimoError(f"Ask from 0 to {MOST_QUESTIONS} questions of a kind, not {count}.")
    counts = {name: n for name, kind in KINDS.items() if (n := asked.get(name, kind.usual))}
    if not counts:
        raise BimoError("Ask for some --questions.")
    return counts


def _split(given: str) -> tuple[str, Path]:
    """The name, if there is one, and the path. The shell leaves a ~ after the sign as it is."""
    name, sign, path = given.replace("＝", "=", 1).partition("=")
    if not (sign and name and path) or Path(given).exists():
        return "", Path(given)
    return name, Path(path).expanduser()


def _by_name(given: Paths, option: str) -> dict[str, Path]:
    found = {}
    for name, path in map(_split, listed(given)):
        name = name or (path.resolve().name if path.is_dir() else path.stem)
        if name in found:
            raise BimoError(f"Two are called {name}. Name each, as in {option} NAME={path}.")
        found[name] = path
    return found


def _hands(
    real: dict[str, Path],
    methods: dict[str, Path],
    trained: list[str],
    encoding: str | None,
    random: Random,
) -> Iterator[Hand]:
    if not (real and methods):
        return
    seen: dict[str, str] = defaultdict(str)
    for name, path in map(_split, trained):
        if name and name not in real:
            raise unknown("hand", name, real)
        seen[name] += _chars_in(path, encoding)
    for hand, path in real.items():
        paths = {m: _part(root, hand) if len(real) > 1 else root for m, root in methods.items()}
        shelves = {source: shelf(p, encoding) for source, p in ({REAL: path} | paths).items()}
        yield Hand(hand, shelves, seen[""] + seen[hand], random)


def _chars_in(path: Path, encoding: str | None) -> str:
    if path.suffix.lower() == ".style":
        chars = "".join(sample.char for sample in load_style(path).samples)
    elif path.suffix.lower() == ".txt":
        chars = read_text(path, encoding)
    else:
        chars = "".join(shelf(path, encoding))
    if not any(map(is_han, chars)):
        raise BimoError(f"{path} names no Chinese character that was trained on. Give the samples.")
    return chars


def _part(root: Path, hand: str) -> Path:
    """With several hands, a method's folder has a folder or a font for each."""
    for path in sorted(root.iterdir()) if root.is_dir() else ():
        if hand == (path.name if path.is_dir() else path.stem):
            return path
    raise BimoError(f"There are several hands, so {root} must hold a folder or font called {hand}.")


def _dealt(
    hands: list[Hand],
    methods: list[str],
    letters: PathLike | None,
    counts: dict[str, int],
    random: Random,
) -> tuple[list[Glyphs], dict[str, str]]:
    """The questions in the page's order, and why each kind that falls short does."""
    scripts = {} if letters is None else letter_shelves(Path(letters))
    lacks = {} if hands else dict.fromkeys(counts, "It needs --real and --generated glyphs.")
    lacks.pop("script", None)
    if len(methods) < 2:
        lacks.setdefault("closest", "It needs --generated glyphs of two methods or more.")
    if len(scripts) < 2:
        lacks["script"] = "It needs --letters with two scripts or more, laid out as seal/a.png."
    possible = {kind: count for kind, count in counts.items() if kind not in lacks}
    dealt = deal_letters(scripts, possible.pop("script"), random) if "script" in possible else []
    dealt += deal(hands, methods, possible, random) if possible else []
    random.shuffle(dealt)
    dealt.sort(key=lambda glyphs: list(KINDS).index(glyphs.question.kind))
    made, left_out = Counter(question.kind for question, _ in dealt), {}
    for kind, count in counts.items():
        wanted = count * (len(methods) if KINDS[kind].real else 1)
        if kind in lacks:
            left_out[kind] = lacks[kind]
        elif made[kind] < wanted:
            cause = (
                "A script has no more letters"
                if kind == "script"
                else "No character is shown twice, and the real glyphs and every method share "
                f"{len({c for hand in hands for c in hand.chars}):,} that were not trained on"
            )
            left_out[kind] = f"{cause}, which leaves it {made[kind]} of {wanted} questions."
    return dealt, left_out


def _coarsest(dealt: list[Glyphs]) -> int:
    """No source may keep finer detail than the smallest images have."""
    sizes = defaultdict(list)
    for question, inks in dealt:
        for source, ink in inks if question.kind != "script" else ():
            sizes[source, question.hand].append(max(ink.shape))
    return max(DETAILS[0], min([DETAIL, *(round(median(some)) for some in sizes.values())]))


def _scores(answers: list[str], path: Path) -> SurveyScores:
    key = load_key(path)
    files = (file for name in answers for file in files_in(Path(name)))
    own = (f"/{path.name}", f"/{path.name.removesuffix('.key.json')}.html")
    returns = read_answers((file for file in files if not file.name.endswith(own)), key)
    for reason in returns.left_out:
        log.warning("Left out: %s", reason)
    if not (responses := returns.responses):
        raise BimoError(f"There are no usable answers to the survey {key.survey}.")
    partial = sum(not all(response.picks) for response in responses)
    scores = rows(key.questions, responses)
    return SurveyScores(key.survey, scores, responses, partial, returns.repeats, returns.left_out)
