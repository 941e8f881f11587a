"""The gallery of styles, and their files."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from shutil import rmtree

from flask import Blueprint, Response, request, send_file

from bimo.api.review import copy_style
from bimo.api.styles import styles
from bimo.errors import BimoError
from bimo.output.page.paths import svg_path
from bimo.style.catalogue import BuiltIn, built_in
from bimo.style.file import load_style
from bimo.style.finding import find_style, is_stale
from bimo.style.scribe import Scribe
from bimo.text.regions import MAINLAND
from bimo.web.asking import file_name
from bimo.web.jobs import Job, Reply, jobs
from bimo.web.library import library, version

routes = Blueprint("styles", __name__)
SPECIMEN = "永和九年"
UNITS = 1000  # in an em, in every path that the page is sent


@routes.get("/styles")
def gallery() -> Reply:
    own = [_described(path, version(path)) for path in library().own().values()]
    masters = [{"key": s.name, "script": s.script, "master": _master(s)} for s in styles()]
    return {"styles": own + masters}


@routes.get("/styles/<key>/specimen")
def specimen(key: str) -> Reply:
    path = library().path(key)
    return {"paths": _specimen(path, version(path))}


@routes.get("/styles/<key>/file")
def download(key: str) -> Response:
    path = library().path(key, own=True)
    return send_file(BytesIO(path.read_bytes()), as_attachment=True, download_name=path.name)


@routes.post("/styles")
def add() -> Reply:
    upload = request.files["file"]
    path = jobs().folder() / file_name(upload.filename or "")
    try:
        upload.save(path)
        return {"key": copy_style(path, library().unused(path.stem)).name}
    except BimoError as error:
        raise BimoError(str(error).replace(str(path), path.name)) from error
    finally:
        rmtree(path.parent, ignore_errors=True)


@routes.post("/styles/<key>/copy")
def copy(key: str) -> Reply:
    """The one copy of a built-in style that decisions are saved in."""
    source, shelf = library().path(key), library()
    for path in shelf.own().values():
        if _described(path, version(path)).get("master", {}).get("name") == key:
            return {"key": path.name}
    return {"key": copy_style(source, shelf.unused(source.stem)).name}


@routes.post("/styles/<key>/renew")
def renew(key: str) -> Reply:
    """Learn a style again on a new base model, with progress to watch."""
    path = library().path(key, own=True)

    def work(job: Job) -> Reply:
        find_style(path)
        return {"key": key}

    return jobs().start(jobs().new("learn"), work)


@lru_cache(256)
def _described(path: Path, version: tuple[int, ...]) -> Reply:
    found: Reply = {"key": path.name, "name": path.stem, "own": True}
    try:
        style = load_style(path)
        found["stale"] = is_stale(style) and bool(style.samples)
    except BimoError as error:
        return found | {"error": str(error)}
    if not style.samples and (entry := built_in(style.name)):
        found["master"] = _master(entry)
    counts = {"samples": len(style.samples), "decisions": len(style.decisions)}
    return found | counts | {"script": style.script}


def _master(entry: BuiltIn) -> Reply:
    return {"name": entry.name, "chinese": entry.chinese}


@lru_cache(256)
def _specimen(path: Path, version: tuple[int, ...]) -> list[str]:
    return [svg_path(glyph.outline, UNITS) for glyph in Scribe(path, MAINLAND).draw(SPECIMEN)]
