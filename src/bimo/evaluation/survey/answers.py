"""Answers as they come back: a short code, somewhere in a file or a pasted conversation.

A code reads bimo-SURVEY-RESPONDENT-y-PICKS-CHECK. The y or n says whether its author knows
calligraphy. Each pick is a letter, from a to l, and z stands for one that was not made.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bimo.errors import BimoError
from bimo.evaluation.survey.key import Key
from bimo.samples.entries import Entry, file_entry, folder_entries, zip_entries
from bimo.text.reading import LARGEST_FILE, decode

ZIPPED = (".zip", ".docx", ".xlsx", ".odt", ".ods")

_CODE = re.compile(r"bimo([0-9a-f]{8})(?:([0-9a-f]{8})([yn])([a-lz]{1,20000})([0-9]{4}))?")
_MARKUP = re.compile(r"</?[a-z][a-z0-9:]*(?:\s[^<>]*)?/?>|&#?\w{1,8};")


@dataclass(frozen=True)
class Response:
    """The options picked in each question, which are none if it was not answered."""

    respondent: str
    knows: bool
    picks: list[list[int]]
    source: str

    def within(self, other: Response) -> bool:
        """Whether `other` says all that this does."""
        pairs = zip(self.picks, other.picks, strict=True)
        return self.knows == other.knows and all(a in ([], b) for a, b in pairs)


@dataclass(frozen=True)
class Returns:
    """One response for each respondent, how many `repeats` there were, and what was `left_out`."""

    responses: list[Response]
    repeats: int
    left_out: list[str]


def checksum(text: str) -> str:
    """Four digits that change with any one letter, or any two neighbours swapped."""
    total = 0
    for char in text:
        total = (total * 131 + ord(char)) % 9973
    return f"{total:04}"


def read_answers(files: Iterable[Entry], key: Key) -> Returns:
    """Of a respondent's several codes the fullest counts, unless they contradict one another."""
    found: dict[str, list[Response]] = {}
    left_out = []
    for file in files:
        try:
            codes = _codes(file)
        except BimoError as error:
            left_out.append(str(error))
            continue
        for n, code in enumerate(codes, 1):
            try:
                response = _response(code, key, file.name + f" (code {n})" * (len(codes) > 1))
                found.setdefault(response.respondent, []).append(response)
            except BimoError as error:
                left_out.append(str(error))
    responses, repeats = [], 0
    for sent in found.values():
        fullest = max(sent, key=lambda response: sum(map(bool, response.picks)))
        if other := next((response for response in sent if not response.within(fullest)), None):
            left_out.append(
                f"{fullest.source} and {other.source} are one respondent's, and disagree. "
                "Remove one, and the other will count."
            )
        else:
            responses.append(fullest)
            repeats += len(sent) - 1
    return Returns(responses, repeats, left_out)


def files_in(path: Path) -> Iterator[Entry]:
    """Each can be read until the next is asked for, so that only one zip file is open."""
    if not path.exists():
        raise BimoError(f"There is no file or folder {path}.")
    for entry in folder_entries(path) if path.is_dir() else [file_entry(path)]:
        with ExitStack() as stack:
            yield from _unzipped(entry, stack) if entry.suffix in ZIPPED else [entry]


def _unzipped(entry: Entry, stack: ExitStack) -> list[Entry]:
    """A Word or Excel file is a zip of XML, and is read as one text."""
    try:
        members = stack.enter_context(zip_entries(Path(entry.place)))
    except BimoError:
        return [entry]  # which will be named as holding no code
    if entry.suffix == ".zip":
        return members
    return [Entry(entry.name, lambda: b"".join(m.read() for m in members if m.suffix == ".xml"))]


def _codes(file: Entry) -> list[re.Match[str]]:
    """Only letters and digits are read, so wrapped lines, quoting and odd dashes do no harm."""
    if len(data := file.read()) > LARGEST_FILE:
        raise BimoError(f"{file.name} is larger than the limit of {LARGEST_FILE // 10**6} MB.")
    text = unicodedata.normalize("NFKC", decode(data, file.name, "latin-1")).lower()
    if codes := list(_CODE.finditer(re.sub("[^a-z0-9]+", "", _MARKUP.sub("", text)))):
        return codes
    raise BimoError(f"{file.name} holds no answer code as text. One starts with bimo-.")


def _response(code: re.Match[str], key: Key, source: str) -> Response:
    survey, respondent, knows, letters, check = code.groups()
    damaged = BimoError(f"{source} is cut short or changed. Ask for it again.")
    if not check or checksum(code[0][:-4]) != check:
        raise damaged
    if survey != key.survey:
        raise BimoError(f"{source} answers another survey, {survey}. This one is {key.survey}.")
    if len(letters) != sum(question.picks for question in key.questions):
        raise damaged
    rest: Iterator[str] = iter(letters)
    picks = []
    for question in key.questions:
        chosen = sorted({ord(c) - ord("a") for c in islice(rest, question.picks) if c != "z"})
        if chosen and (len(chosen) != question.picks or chosen[-1] >= len(question.options)):
            raise damaged
        picks.append(chosen)
    if not any(picks):
        raise BimoError(f"{source} answers no question.")
    return Response(respondent, knows == "y", picks, source)
