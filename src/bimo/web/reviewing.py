"""Glyphs to look through, and decisions about them.

The page sends back the very outline that it showed, so what is saved is what was seen.
"""

from flask import Blueprint, abort, request

from bimo.api import review
from bimo.api.common import wanted_chars
from bimo.glyph.forms import Forms
from bimo.glyph.outline import Glyph
from bimo.output.page.paths import svg_path
from bimo.style.decisions import ACCEPTED, RANGES, REDRAWN, Decision, glyph_of, glyph_record, stamp
from bimo.style.file import load_decisions, save_decisions
from bimo.style.scribe import Scribe
from bimo.web.asking import asked, file_name
from bimo.web.jobs import Job, Reply, jobs
from bimo.web.library import library
from bimo.web.styles import UNITS

routes = Blueprint("reviewing", __name__)
PAGE = 48  # glyphs


@routes.post("/reviews")
def start() -> Reply:
    shelf, key, charset = library(), asked("style", ""), asked("charset", "")
    shelf.path(key, own=True)
    typed = wanted_chars(asked("chars", ""), (), None)
    chars, region = review.scope([charset] if charset else [], typed, None)

    def work(job: Job) -> Reply:
        style = shelf.style(key)
        scribe = review.undecided(style, region)
        job.made = scribe, {g.char: g for g in review.proofs(scribe, chars, style.decisions)}
        return {"style": key, "ranges": RANGES}

    return jobs().start(jobs().new("review"), work)


@routes.get("/reviews/<key>")
def listing(key: str) -> Reply:
    scribe, drawn, decisions = _open(key)
    lists = {
        "doubts": [c for c, glyph in drawn.items() if glyph.doubt and c not in decisions],
        "decided": list(reversed(decisions)),
        "all": list(drawn),
    }
    chars = lists.get(request.args.get("show", "all"), [])
    if find := request.args.get("find"):
        chars = [char for char in dict.fromkeys(find) if char in drawn or char in decisions]
    pages = max(1, -(-len(chars) // PAGE))
    page = min(max(request.args.get("page", 0, int), 0), pages - 1)
    glyphs = [
        _proof(c, drawn.get(c), decisions.get(c), scribe.forms) for c in chars[page * PAGE :][:PAGE]
    ]
    counts = {name: len(some) for name, some in lists.items()}
    return {"counts": counts, "page": page, "pages": pages, "glyphs": glyphs}


@routes.get("/reviews/<key>/<char>")
def glyph(key: str, char: str) -> Reply:
    scribe, drawn, decisions = _open(key)
    return _proof(review.han(char), drawn.get(char), decisions.get(char), scribe.forms)


@routes.get("/reviews/<key>/<char>/choices")
def choices(key: str, char: str) -> Reply:
    """The first drawing, and the redraws."""
    scribe, drawn = jobs().find(key, "review").made
    first = [drawn[char]] if char in drawn else scribe.draw([] if scribe.missing(char) else char)
    kinds = [(g, ACCEPTED) for g in first if g.outline]
    kinds += [(g, REDRAWN) for g in review.redraws(scribe, review.han(char))]
    return {"choices": [_shown(g) | {"kind": kind, "glyph": glyph_record(g)} for g, kind in kinds]}


@routes.put("/reviews/<key>/<char>")
def decide(key: str, char: str) -> Reply:
    """Keep the glyph that is sent, or else the one that is shown, at a weight and size."""
    _, drawn, decisions = _open(key)
    record: Reply = asked("glyph", {})
    if record:
        kind = REDRAWN if asked("kind", "") == REDRAWN else ACCEPTED
        try:
            decision = review.chosen(glyph_of(review.han(char), record), kind)
        except KeyError, TypeError, ValueError, OverflowError:
            abort(400, "That is not a glyph.")
    elif char in decisions:
        decision = decisions[char]
    elif char in drawn and drawn[char].outline:
        decision = review.chosen(drawn[char])
    else:
        abort(404, "There is no such glyph in this review.")
    weight, size = asked("weight", float(decision.weight)), asked("size", float(decision.size))
    return _save(key, char, decision.adjusted(weight, size), asked("seen", ""))


@routes.post("/reviews/<key>/<char>/image")
def replace(key: str, char: str) -> Reply:
    scribe, upload = jobs().find(key, "review").made[0], request.files["file"]
    name = file_name(upload.filename or "")
    decision = review.replacement(review.han(char), upload.read(), name, scribe)
    return _save(key, char, decision, request.form.get("seen", ""))


@routes.delete("/reviews/<key>/<char>")
def undo(key: str, char: str) -> Reply:
    return _save(key, review.han(char), None, asked("seen", ""))


def _open(key: str) -> tuple[Scribe, dict[str, Glyph], dict[str, Decision]]:
    """Decisions are read afresh, since another tab or the command line may have made some."""
    job = jobs().find(key, "review")
    scribe, drawn = job.made
    return scribe, drawn, load_decisions(library().path(job.result["style"], own=True))


def _save(key: str, char: str, decision: Decision | None, seen: str) -> Reply:
    path = library().path(jobs().find(key, "review").result["style"], own=True)
    save_decisions(path, {char: decision}, {char: seen})
    return glyph(key, char)


def _proof(char: str, drawn: Glyph | None, decision: Decision | None, forms: Forms) -> Reply:
    printed = svg_path(review.printed_form(char, forms).outline, UNITS)
    found = {"char": char, "printed": printed, "seen": stamp(decision), "weight": 1, "size": 1}
    if decision is None:
        return found | (_shown(drawn) if drawn else {"path": ""})
    chosen = svg_path((decision.chosen or decision.glyph).outline, UNITS)
    found |= {"kind": decision.kind, "weight": decision.weight, "size": decision.size}
    return found | _shown(decision.glyph) | {"chosen": chosen}


def _shown(glyph: Glyph) -> Reply:
    found: Reply = {"path": svg_path(glyph.outline, UNITS), "specimen": glyph.specimen}
    if doubt := glyph.doubt:
        box = [round(UNITS * float(side)) for side in doubt.box]
        found["doubt"] = {"kind": doubt.kind, "reason": doubt.reason, "box": box}
    return found
