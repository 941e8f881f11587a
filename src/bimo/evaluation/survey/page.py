"""The page that respondents get. It is made of pictures and counts, and never sees the answers."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from bimo.evaluation.survey.preparing import prepared, strip
from bimo.evaluation.survey.questions import Glyphs
from bimo.progress import track

STATIC = Path(__file__).with_name("static")


def page(dealt: Sequence[Glyphs], detail: int, contact: str) -> tuple[str, str]:
    """The HTML, and the survey's id, which is a hash of what anyone can see in it."""
    questions = []
    for question, inks in track(dealt, "preparing glyphs", len(dealt)):
        png = strip([prepared(ink, detail) for _, ink in inks])
        shown = {"kind": question.kind, "picks": question.picks, "glyphs": len(inks)}
        scripts = {"scripts": question.options} if question.kind == "script" else {}
        questions.append(shown | scripts | {"picture": b64encode(png).decode()})
    name = sha256(json.dumps(questions).encode()).hexdigest()[:8]
    data = json.dumps({"id": name, "contact": contact, "questions": questions})
    html, style, words, script = (
        (STATIC / file).read_text("utf-8")
        for file in ("page.html", "page.css", "words.js", "page.js")
    )
    html = html.replace("/* style */", style).replace("/* script */", words + script)
    return html.replace("/* survey */", data.replace("<", "\\u003c")), name
