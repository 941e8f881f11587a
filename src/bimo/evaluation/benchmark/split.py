"""The benchmark's data: for each style, folders of shots and a test that shares no character."""

from pathlib import Path

from bimo.errors import BimoError, name_chars
from bimo.evaluation.reading import labelled


def styles_in(data: Path) -> list[str]:
    if not (styles := sorted(test.parent.name for test in data.glob("*/test"))):
        raise BimoError(f"{data} has no styles laid out as <style>/test and <style>/shots-100.")
    return styles


def verified_chars(style: Path) -> str:
    """The test's characters, if none is among the shots or in `rest`, which recognisers see."""
    chars = labelled(style / "test")
    for folder in sorted([*style.glob("shots-*/"), *style.glob("rest/")]):
        if shared := [char for char in labelled(folder) if char in chars]:
            raise BimoError(
                f"The split is not by character: {folder} has the test's {name_chars(shared, 5)}."
            )
    return "".join(chars)
