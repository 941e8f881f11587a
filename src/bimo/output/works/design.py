"""What a layout is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from numpy.random import Generator

from bimo.output.page.scene import Page
from bimo.output.works.papers import Paper
from bimo.output.works.signature import Signature
from bimo.output.works.spacing import Spacing


@dataclass(frozen=True)
class Design:
    """All but the text. `aspect`, the height over the width, and `per_line` are the user's own."""

    paper: Paper
    spacing: Spacing
    random: Generator
    signature: Signature = field(default_factory=Signature)
    verse: bool = False
    vertical: bool = True
    aspect: float | None = None
    per_line: int | None = None
    left_to_right: bool = False
    mount: bool = False


@dataclass(frozen=True)
class Work:
    """The `whole` as it hangs, and the separate sheets that it is made of. Units are ems."""

    whole: Page
    parts: Sequence[Page]

    @classmethod
    def single(cls, page: Page) -> Work:
        return cls(page, [page])
