"""The built-in styles."""

from dataclasses import astuple
from pathlib import Path

from bimo.text import masters

DATA = Path(__file__).with_name("data")


class BuiltIn(masters.Master):
    """A master whom the default engine writes after."""

    @property
    def path(self) -> Path:
        return DATA / f"{self.name}.style"


BUILT_IN = tuple(BuiltIn(*astuple(m)) for m in masters.MASTERS if m.script != "seal")


def built_in(name: str) -> BuiltIn | None:
    found = masters.master(name)
    return next((style for style in BUILT_IN if found and style.name == found.name), None)
