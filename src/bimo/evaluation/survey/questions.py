"""The kinds of question, and dealing glyphs into them."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from bimo.errors import BimoError, name_chars
from bimo.evaluation.overlap import overlap
from bimo.glyph.ink import Ink
from bimo.progress import track

log = logging.getLogger(__name__)
REAL = "real"
COPY = 0.9  # a generated glyph that covers the real one so well is that glyph

Shelf = Mapping[str, Callable[[], Ink]]
"""Glyphs by character, each read when it is called. One that cannot be used raises BimoError."""


class Kind(NamedTuple):
    """`usual` is the default number of questions, each of so many `real` and `generated` glyphs."""

    title: str
    usual: int
    real: int = 0
    generated: int = 0


KINDS = {  # in the page's order: "closest" names real glyphs, so it would coach the others
    "fake": Kind("spot the fake", 4, real=3, generated=1),
    "real": Kind("spot the real", 2, real=1, generated=3),
    "turing": Kind("Turing test", 2, real=6, generated=6),
    "script": Kind("name the script", 10),
    "closest": Kind("pick the closest", 10),
}


@dataclass(frozen=True)
class Question:
    """What the key holds. A respondent picks so many of the `options`.

    Each of the `targets` is a row of the scores, with the options that count for it.
    """

    kind: str
    hand: str
    options: list[str]
    picks: int
    targets: dict[str, list[int]]
    shown: str = ""  # the glyph above the options


class Glyphs(NamedTuple):
    """A question, and each glyph that it shows with its source: REAL, or a method."""

    question: Question
    inks: list[tuple[str, Ink]]


class Hand:
    """The characters that a hand and every method all have, shuffled.

    Real and generated options are both dealt from them, so the choice of character tells nothing.
    """

    def __init__(self, name: str, shelves: Mapping[str, Shelf], trained: str, random: Random):
        self.name, self._shelves = name, shelves
        self.chars = sorted(set.intersection(*map(set, shelves.values())) - set(trained))
        self.copies = ""
        self._deck = random.sample(self.chars, len(self.chars))

    def take(self, count: int, used: set[str]) -> dict[str, dict[str, Ink]]:
        """So many unused characters with each source's glyph, or none if there are too few."""
        self._deck = [char for char in self._deck if char not in used]
        taken = dict(islice(self._usable(), count)) if len(self._deck) >= count else {}
        return taken if len(taken) == count else {}

    def _usable(self) -> Iterator[tuple[str, dict[str, Ink]]]:
        for char in list(self._deck):
            try:
                inks = {source: shelf[char]() for source, shelf in self._shelves.items()}
            except BimoError as error:
                log.warning("Left out %s: %s", char, error)
            else:
                drawn = (ink for source, ink in inks.items() if source != REAL)
                if all(overlap([ink], [inks[REAL]]).iou < COPY for ink in drawn):
                    yield char, inks
                    continue
                self.copies += char
            self._deck.remove(char)
            self.chars.remove(char)


def deal(
    hands: Sequence[Hand], methods: Sequence[str], counts: Mapping[str, int], random: Random
) -> list[Glyphs]:
    """Kinds take turns, so that each gets some if characters run short. None is shown twice."""
    used: set[str] = set()
    dealt: list[Glyphs] = []
    turns = [kind for n in range(max(counts.values())) for kind in counts if n < counts[kind]]
    for kind in track(turns, "choosing glyphs", len(turns)):
        size = KINDS[kind].real + KINDS[kind].generated
        for hand in random.sample(hands, len(hands)):
            if taken := hand.take(size * len(methods) or 1, used):
                used |= taken.keys()
                rows, ask = list(taken.items()), partial(_spotting, kind, hand.name, random)
                dealt += (
                    [ask(method, rows[n :: len(methods)]) for n, method in enumerate(methods)]
                    if size
                    else [_closest(hand.name, random, *rows[0])]
                )
                break
    if copies := "".join(hand.copies for hand in hands):
        log.warning(
            "Left out, since a generated glyph is a copy of the real one: %s. Were they training "
            "samples? bimo glyphs draws those afresh with --no-specimens.",
            name_chars(copies, 10),
        )
    return dealt


def deal_letters(scripts: Mapping[str, Shelf], count: int, random: Random) -> list[Glyphs]:
    """As many of each script as can be, so that always giving one answer scores as chance does."""
    decks = {script: random.sample(sorted(shelf), len(shelf)) for script, shelf in scripts.items()}
    names, rounds = list(scripts), min(map(len, decks.values()))
    turns = [(s, decks[s][n]) for n in range(rounds) for s in random.sample(names, len(names))]
    return [
        Glyphs(
            Question("script", "", names, 1, {"": [names.index(script)]}, file),
            [("letters", scripts[script][file]())],
        )
        for script, file in turns[:count]
    ]


def _spotting(
    kind: str, hand: str, random: Random, method: str, rows: list[tuple[str, dict[str, Ink]]]
) -> Glyphs:
    sources = [REAL] * KINDS[kind].real + [method] * KINDS[kind].generated
    random.shuffle(sources)
    sought = [n for n, source in enumerate(sources) if (source == REAL) == (kind == "real")]
    pairs = list(zip(sources, rows, strict=True))
    options = [f"{char} {source}" for source, (char, _) in pairs]
    question = Question(kind, hand, options, len(sought), {method: sought})
    return Glyphs(question, [(source, inks[source]) for source, (_, inks) in pairs])


def _closest(hand: str, random: Random, char: str, inks: dict[str, Ink]) -> Glyphs:
    methods = random.sample([source for source in inks if source != REAL], len(inks) - 1)
    options = [f"{char} {method}" for method in methods]
    targets = {method: [n] for n, method in enumerate(methods)}
    question = Question("closest", hand, options, 1, targets, f"{char} {REAL}")
    return Glyphs(question, [(source, inks[source]) for source in (REAL, *methods)])
