"""Fonts to download."""

from flask import Blueprint, Response, abort, send_file

from bimo.api.font import font
from bimo.output.font import SUFFIXES
from bimo.output.naming import family_name
from bimo.web.asking import asked, file_name
from bimo.web.jobs import Job, Reply, jobs
from bimo.web.library import library

routes = Blueprint("fonts", __name__)


@routes.post("/fonts")
def start() -> Reply:
    shelf, key, suffix = library(), asked("style", ""), asked("suffix", ".ttf")
    name, charset, chars = family_name(asked("name", "")), asked("charset", ""), asked("chars", "")
    shelf.path(key)
    if suffix not in SUFFIXES:
        abort(400, f"Expected one of {', '.join(SUFFIXES)} as suffix.")

    def work(job: Job) -> Reply:
        path = job.made = job.folder / (file_name(name) + suffix)
        result = font(shelf.style(key), path, charset=charset or (), chars=chars, name=name)
        found = {"file": path.name, "count": result.count, "bytes": path.stat().st_size}
        return found | {"sample": "" if charset else chars[:200]}

    return jobs().start(jobs().new("font"), work)


@routes.get("/fonts/<key>")
def download(key: str) -> Response:
    return send_file(jobs().find(key, "font").made, as_attachment=True)
