"""The real glyphs that a recogniser is fitted to, and those that are kept from it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
import torch
from torch import Tensor

from bimo.errors import BimoError
from bimo.evaluation.recogniser.network import framed
from bimo.progress import track
from bimo.samples.corpus import Master
from bimo.text.charsets import is_han
from bimo.text.common import COMMONEST
from bimo.text.conversion import convert

ONE_IN = 50  # of the other characters, so many are held out of each hand that is a folder
COMMON_WEIGHT = 12  # a common character is drawn, in each script, as if it had so many glyphs


@dataclass(frozen=True)
class Examples:
    """`images` are bytes (n, SIDE, SIDE), and `labels` (n, 2) index `chars` and `scripts`.

    A glyph is drawn in training in proportion to its `weights`, which are 0 if it is held out.
    """

    chars: str
    scripts: list[str]
    images: Tensor
    labels: Tensor
    weights: Tensor


def gather(corpus: Sequence[Master], extra: Sequence[Master] = ()) -> Examples:
    """Read every hand. The `extra` ones are the first to have their common characters held out."""
    hands = [*corpus, *extra]
    wanted = _alphabet(corpus)
    images, rows = [], []
    for hand in track(hands, "reading the corpus", len(hands)):
        for sample in hand.samples(None if hand.path.is_dir() else wanted):
            if sample.char in wanted:
                images.append(framed(sample.ink))
                rows.append((hand, sample.char))
    # Simplified forms came from cursive, so they stand in where no cursive hand has a character.
    lacking = set(COMMONEST) - {c for hand, c in rows if hand.script == "cursive"}
    twins = {convert(char, "simplified"): char for char in sorted(lacking)}
    for hand in (hand for hand in hands if hand.script == "cursive"):
        for sample in hand.samples(twins):
            images.append(framed(sample.ink))
            rows.append((hand, twins[sample.char]))
    chars, scripts = sorted({c for _, c in rows}), sorted({hand.script for hand, _ in rows})
    if len(chars) < 2:
        raise BimoError("A recogniser needs glyphs of at least two Chinese characters.")
    out = held_out(rows, extra)
    counts = Counter((hand.script, c) for hand, c in rows if (hand, c) not in out)
    weights = [
        0 if (hand, c) in out else max(1, COMMON_WEIGHT * (c in COMMONEST) / counts[hand.script, c])
        for hand, c in rows
    ]
    index = {char: n for n, char in enumerate(chars)}
    labels = torch.tensor([(index[c], scripts.index(hand.script)) for hand, c in rows])
    pixels = torch.from_numpy(np.stack(images))
    return Examples("".join(chars), scripts, pixels, labels, torch.tensor(weights).double())


def held_out(
    rows: Sequence[tuple[Master, str]], extra: Sequence[Master]
) -> set[tuple[Master, str]]:
    """Hands and the characters kept from them: every specimen, so that no twin is fitted to.

    Each script gives up one hand's glyph of each common character, and a few of the others, but
    never its only one.
    """
    writers: dict[tuple[str, str], list[Master]] = defaultdict(list)
    for hand, char in dict.fromkeys(rows):
        writers[hand.script, char].append(hand)
    out = set()
    for (script, char), hands in writers.items():
        lot = crc32(f"{script}{char}".encode())
        if char in COMMONEST:
            choices = [hand for hand in hands if hand in extra] or hands
        else:
            folders = [hand for hand in hands if hand.path.is_dir()]
            choices = folders * (lot // 1000 % ONE_IN < len(folders))
        if choices and len(hands) > 1:
            out.add((choices[lot % len(choices)], char))
    return out


def _alphabet(corpus: Sequence[Master]) -> set[str]:
    """Folders say which characters there are, since fonts file one shape under several."""
    hands = [hand for hand in corpus if hand.path.is_dir()] or corpus
    return {char for hand in hands for char in hand.chars() if is_han(char)} | set(COMMONEST)
