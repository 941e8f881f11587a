"""Works, practice sheets and the template."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, request, send_file

from bimo.api.practice import practice
from bimo.api.template import template
from bimo.api.write import write
from bimo.web.asking import asked
from bimo.web.jobs import Reply
from bimo.web.library import library
from bimo.web.notes import noting

routes = Blueprint("writing", __name__)


@routes.post("/preview")
def preview() -> Reply:
    with noting([]) as notes:
        return {"svg": _made("work.svg", _write).decode(), "notes": notes}


@routes.post("/work.<any(png, svg, pdf):suffix>")
def work(suffix: str) -> Response:
    return _sent(f"work.{suffix}", _write)


@routes.post("/practice.pdf")
def sheet() -> Response:
    text, style = asked("text", ""), library().style(asked("style", ""))
    grid, convert, seed = asked("grid", "mi"), asked("convert", "") or None, asked("seed", 0)
    return _sent(
        "practice.pdf", lambda p: practice(text, style, p, grid=grid, convert=convert, seed=seed)
    )


@routes.get("/template.pdf")
def blank() -> Response:
    return _sent("bimo-template.pdf", lambda p: template(p, region=request.args.get("region")))


def _write(path: Path) -> None:
    write(
        asked("text", ""),
        library().style(asked("style", "")),
        path,
        convert=asked("convert", "") or None,
        format=asked("format", "") or None,
        signature=asked("signature", ""),
        seal=asked("seal", ""),
        paper=asked("paper", "") or None,
        mount=asked("mount", False),
        seed=asked("seed", 0),
    )


def _made(name: str, make: Callable[[Path], object]) -> bytes:
    """Each request has a folder of its own, so that no tab sees another's file."""
    with TemporaryDirectory() as folder:
        make(path := Path(folder, name))
        return path.read_bytes()


def _sent(name: str, make: Callable[[Path], object]) -> Response:
    return send_file(BytesIO(_made(name, make)), as_attachment=True, download_name=name)
