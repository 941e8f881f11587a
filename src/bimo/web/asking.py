"""Reading what the page sends."""

import re
from pathlib import Path
from typing import Any

from flask import abort, request

LARGEST_JSON = 4_000_000
_UNSAFE = re.compile(
    r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$))', re.I
)


def asked[T](key: str, default: T) -> T:
    """A field of the request's JSON, of the same type as its default."""
    request.max_content_length = LARGEST_JSON
    body: Any = request.get_json()
    value = body.get(key, default) if isinstance(body, dict) else None
    if type(default) is float and type(value) is int and abs(value) < 1e9:
        value = float(value)
    if type(value) is not type(default):
        abort(400, f"Expected {type(default).__name__} as {key}.")
    return value


def file_name(name: str) -> str:
    """One that every system takes for a plain file. Chinese stays, since names are labels."""
    safe = _UNSAFE.sub("_", name)
    if len(safe.encode()) > 200:
        safe = safe[:40] + Path(safe[-10:]).suffix
    return safe or "_"
