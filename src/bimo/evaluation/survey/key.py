"""The key, a JSON file that stays with the researcher."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from bimo.errors import BimoError
from bimo.evaluation.survey.questions import KINDS, Question
from bimo.files import replacing
from bimo.text.reading import read_text

FORMAT, VERSION = "bimo survey key", 1


@dataclass(frozen=True)
class Key:
    """`survey` is the page's id. With the same inputs, `seed` and `detail` make it again."""

    survey: str
    seed: str
    detail: int
    questions: list[Question]


def save_key(key: Key, path: Path) -> None:
    record = {"format": FORMAT, "version": VERSION} | asdict(key)
    with replacing(path) as draft:
        draft.write_text(json.dumps(record, ensure_ascii=False, indent=1), "utf-8", "replace")


def load_key(path: Path) -> Key:
    try:
        record = json.loads(read_text(path))
        if record["format"] == FORMAT and record["version"] > VERSION:
            raise BimoError(f"{path} was made by a newer bimo. Upgrade.")
        questions = [Question(**question) for question in record["questions"]]
        if record["format"] != FORMAT or not questions or not all(map(_is_sound, questions)):
            raise ValueError(path)
        return Key(str(record["survey"]), record["seed"], record["detail"], questions)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise BimoError(f"{path} is not a survey's key, or is damaged.") from error


def _is_sound(question: Question) -> bool:
    places = set(range(len(question.options)))
    return (
        question.kind in KINDS
        and type(question.picks) is int
        and 0 < question.picks < len(places)
        and all(set() < set(target) < places for target in question.targets.values())
    )
