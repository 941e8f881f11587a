"""Whose printed forms a text calls for: the mainland and Taiwan differ in 草, 骨 and ，。"""

from collections.abc import Iterable

from bimo.errors import unknown
from bimo.text.charsets import is_han

MAINLAND, TAIWAN = REGIONS = ("mainland", "taiwan")


def region_of(text: Iterable[str], chosen: str | None = None) -> str:
    """The `chosen` region, or else Taiwan if `text` is more traditional than simplified."""
    if chosen is not None:
        if chosen.lower() not in REGIONS:
            raise unknown("region", chosen, REGIONS)
        return chosen.lower()
    han = "".join(filter(is_han, set(text)))
    traditional = len(han.encode("cp950", "ignore")) > len(han.encode("gb2312", "ignore"))
    return TAIWAN if traditional else MAINLAND
