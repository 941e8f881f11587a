"""Rates and z-tests against chance, as in Calliffusion's table 2."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, sqrt

from bimo.evaluation.survey.answers import Response
from bimo.evaluation.survey.questions import KINDS, Question

GROUPS = {"knows": (True,), "does_not_know": (False,), "all": (True, False)}
FEWEST_EXPECTED = 5  # hits by chance, and misses; with fewer, z is far from normal


@dataclass(frozen=True)
class Score:
    """So many `hits` among the `picks` of so many `answers`. `p` is two-sided.

    It is `rough` if there are too few answers for the z-test.
    """

    answers: int
    picks: int
    hits: int
    rate: float
    z: float
    p: float
    rough: bool


@dataclass(frozen=True)
class Row:
    """One method in one kind of question. A group that gave no answers has no score."""

    kind: str
    method: str
    questions: int
    chance: float
    scores: dict[str, Score | None]


def rows(questions: Sequence[Question], responses: Sequence[Response]) -> list[Row]:
    """In the order of the page, and then of the methods' names."""
    found = []
    for kind in KINDS:
        alike = {n: question for n, question in enumerate(questions) if question.kind == kind}
        for method in sorted({method for q in alike.values() for method in q.targets}):
            asked = {n: q for n, q in alike.items() if method in q.targets}
            scores = {}
            for group, knows in GROUPS.items():
                theirs = [response.picks for response in responses if response.knows in knows]
                answers = [(q, picks[n]) for picks in theirs for n, q in asked.items() if picks[n]]
                scores[group] = _score(answers, method) if answers else None
            chance = _chance(next(iter(asked.values())), method)
            found.append(Row(kind, method, len(asked), chance, scores))
    return found


def _chance(question: Question, method: str) -> float:
    return len(question.targets[method]) / len(question.options)


def _score(answers: Sequence[tuple[Question, list[int]]], method: str) -> Score:
    """A guesser's hits are hypergeometric, which for a single pick is the usual binomial."""
    picks, hits, mean, variance = 0, 0, 0.0, 0.0
    for question, picked in answers:
        chance, options, count = _chance(question, method), len(question.options), len(picked)
        picks += count
        hits += len(set(picked) & set(question.targets[method]))
        mean += count * chance
        variance += count * chance * (1 - chance) * (options - count) / (options - 1)
    z = (hits - mean) / sqrt(variance)
    rough = round(min(mean, picks - mean), 6) < FEWEST_EXPECTED
    return Score(len(answers), picks, hits, hits / picks, z, erfc(abs(z) / sqrt(2)), rough)
