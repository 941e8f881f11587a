"""From uploads to a style, with a stop between for labels to be checked."""

from shutil import rmtree

from flask import Blueprint, Response, abort

from bimo.api.learn import gather, relabelled, teach
from bimo.api.sources import LICENCE, Sources
from bimo.errors import BimoError
from bimo.style.file import png_of
from bimo.text.reading import read_text
from bimo.web.asking import asked
from bimo.web.jobs import Job, Reply, jobs
from bimo.web.library import library
from bimo.web.uploads import receive

routes = Blueprint("learning", __name__)


@routes.post("/cuts")
def cut() -> Reply:
    job = jobs().new("cut")
    try:
        form, paths = receive(job.folder)
        former = [library().path(key, own=True) for key in form.getlist("style")]
        if not paths:
            raise BimoError("Choose some files to learn from.")
    except Exception:
        rmtree(job.folder, ignore_errors=True)
        raise
    typed = form.get("text", "").strip()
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
