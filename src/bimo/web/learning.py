"""From uploads to a style, with a stop between for labels to be checked."""

from itertools import count
from pathlib import Path

from flask import Blueprint, Response, abort, request
from werkzeug.datastructures import FileStorage

from bimo.api.learn import gather, relabelled, teach
from bimo.api.sources import LICENCE, Sources
from bimo.errors import BimoError
from bimo.samples import images, tables
from bimo.style.file import png_of
from bimo.text.reading import read_text
from bimo.web.asking import asked, file_name
from bimo.web.jobs import Job, Reply, jobs
from bimo.web.library import library

routes = Blueprint("learning", __name__)
LOOSE = "uploads"  # the folder for images and tables that come in none


@routes.post("/cuts")
def cut() -> Reply:
    uploads, typed = request.files.getlist("files"), request.form.get("text", "").strip()
    former = [library().path(key, own=True) for key in request.form.getlist("style")]
    if not uploads:
        raise BimoError("Choose some files to learn from.")
    job = jobs().new("cut")
    paths = list(dict.fromkeys(_saved(upload, job.folder) for upload in uploads))
    texts = [path for path in paths if path.suffix.lower() == ".txt"]

    def work(job: Job) -> Reply:
        filed = [read_text(path) for path in texts if not LICENCE.search(path.name)]
        text = "\n".join(filter(None, [typed, *filed])) or None
        sources = Sources(inspect=True)
        style = gather([*former, *(path for path in paths if path not in texts)], sources, text)
        job.made = style, sources
        samples = [
            {"char": s.char, "source": s.source, "doubtful": s.doubtful} for s in style.samples
        ]
        found = {"samples": samples, "pages": len(sources.pictures), "script": style.script}
        return found | {"style": former[0].name if former else ""}

    return jobs().start(job, work)


@routes.get("/cuts/<key>/samples/<int:number>.png")
def sample(key: str, number: int) -> Response:
    samples = jobs().find(key, "cut").made[0].samples
    ink = samples[number].ink if number < len(samples) else abort(404)
    return Response(png_of(ink), mimetype="image/png")


@routes.get("/cuts/<key>/pages/<int:number>.jpg")
def page(key: str, number: int) -> Response:
    pictures = jobs().find(key, "cut").made[1].pictures
    picture = pictures[number] if number < len(pictures) else abort(404)
    return Response(picture, mimetype="image/jpeg")


@routes.post("/cuts/<key>/learn")
def learn(key: str) -> Reply:
    cuts = jobs().find(key, "cut")
    (style, sources), former = cuts.made, cuts.result["style"]
    labels: list[str | None] = asked("labels", [])
    if len(labels) != len(style.samples) or not all(isinstance(x, str | None) for x in labels):
        abort(400, "Expected a label, or null, for each sample.")
    path = library().path(former, own=True) if former else library().named(asked("name", ""))
    if path.exists() and not former:
        raise BimoError(f"You have a style called {path.stem} already. Choose another name.")
    style = relabelled(style, labels, asked("script", style.script))

    def work(job: Job) -> Reply:
        result = teach(style, sources, path, force=bool(former))
        taught = sum(not s.doubtful for s in result.style.samples)
        return {"key": path.name, "samples": taught, "helpful": result.helpful}

    return jobs().start(jobs().new("learn"), work)


def _saved(upload: FileStorage, folder: Path) -> Path:
    """Save a file under the name it had, since that may be its label. Return what to learn from."""
    parts = [file_name(part) for part in (upload.filename or "").split("/")[-12:]]
    if len(parts) == 1 and Path(parts[0]).suffix.lower() in (*images.SUFFIXES, *tables.SUFFIXES):
        parts.insert(0, LOOSE)
    first = folder.joinpath(*parts)
    paths = (first.with_stem(first.stem + f" ({n})" * (n > 1)) for n in count(1))
    path = next(path for path in paths if not path.exists())
    path.parent.mkdir(parents=True, exist_ok=True)
    upload.save(path)
    return folder / path.relative_to(folder).parts[0]
