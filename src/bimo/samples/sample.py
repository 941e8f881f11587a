"""What every kind of input is read into."""

from dataclasses import dataclass

from bimo.glyph.ink import Ink, cropped, resized

LONGEST_SIDE = 320  # pixels; more than tracing uses
FULL_SIZE = 0.7  # of its box: a character this large is as large as print
SIZE_KEY = "bimo:size"  # the text chunk of a PNG in which `scan` keeps a size


@dataclass(frozen=True, eq=False)
class Sample:
    """One real glyph, cropped close. `source` tells its owner where it came from.

    A `doubtful` sample does not look like its label: it is kept, but neither taught nor drawn.
    `size` is its long side in the box that it was written in, or 0 where that is not known.
    """

    char: str
    ink: Ink
    source: str
    doubtful: bool = False
    size: float = 0

    @classmethod
    def of(cls, char: str, ink: Ink, source: str) -> Sample:
        """From ink with any margin and of any size."""
        ink = cropped(ink)
        large = max(ink.shape) > LONGEST_SIDE
        return cls(char, resized(ink, LONGEST_SIDE) if large else ink.copy(), source)
