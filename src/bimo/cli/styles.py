import json
from typing import Annotated

from typer import Option

import bimo
from bimo.text.masters import SCRIPTS


def styles(as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False) -> None:
    """List the built-in styles."""
    if as_json:
        keys = ("name", "chinese", "traditional", "script", "stele")
        print(json.dumps([{key: getattr(s, key) for key in keys} for s in bimo.styles()], indent=2))
        return
    for script, chinese in SCRIPTS.items():
        print(f"{script} ({chinese})" + ": learn one from a seal font" * (script == "seal"))
        for style in bimo.styles():
            if style.script == script:
                print(
                    f"  {style.name:15}{style.chinese}" + f"  《{style.stele}》" * bool(style.stele)
                )
