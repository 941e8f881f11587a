"""The server, over its socket."""

import json
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from io import BytesIO
from pathlib import PureWindowsPath
from threading import Event
from urllib.parse import quote, urlsplit

import pytest
from flask import Flask
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

import bimo
from bimo.glyph.forms import Forms
from bimo.glyph.outline import Doubt
from bimo.style.file import load_decisions, load_style
from bimo.style.finding import locate
from bimo.style.scribe import Scribe
from bimo.web.asking import file_name
from bimo.web.scratch import Scratch
from bimo.web.server import LIMITS
from bimo.web.uploads import receive


def ask(server, path, body=None, method=None, headers=None, files=None):
    headers = dict(headers or {})
    if files:
        form = [(key, FileStorage(BytesIO(data), name)) for key, name, data in files]
        boundary, body = encode_multipart(MultiDict([*form, *(body or {}).items()]))
        headers["Content-Type"] = f'multipart/form-data; boundary="{boundary}"'
    elif body is not None:
        body, headers["Content-Type"] = json.dumps(body), "application/json"
    connection = HTTPConnection(urlsplit(server.url).netloc)
    connection.request(method or ("POST" if body else "GET"), quote(path, "/?=%"), body, headers)
    with connection.getresponse() as response:
        data, kind = response.read(), response.headers["Content-Type"]
    connection.close()
    return response.status, json.loads(data) if kind == "application/json" else data


def finished(server, started):
    status, job = started
    assert status == 200, job
    while job["state"] in ("waiting", "running"):
        time.sleep(0.05)
        _, job = ask(server, f"/api/jobs/{job['id']}")
    return job


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.com"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "example.com", "Origin": "http://example.com", "Sec-Fetch-Site": "same-origin"},
    ],
)
def test_requests_from_other_sites_are_refused(server, headers):
    assert ask(server, "/api/styles", headers=headers)[0] == 403
    assert ask(server, "/api/styles/mi-fu/copy", {}, "POST", headers)[0] == 403
    assert not server.folder.exists()


def test_another_site_may_link_to_the_page_only(server):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert server.url.startswith("http://127.0.0.1:")
    assert ask(server, "/", headers=link)[0] == 200
    assert ask(server, "/", headers=link | {"Sec-Fetch-Dest": "iframe"})[0] == 403
    assert ask(server, "/api/template.pdf", headers=link)[0] == 403


def test_no_other_file_is_served_or_used(server, tmp_path):
    outside = tmp_path / "outside.style"
    outside.write_bytes(locate("mi-fu").read_bytes())
    server.folder.mkdir()
    (server.folder / "notes.txt").write_text("private")
    for key in ("..%2Foutside.style", "..%5Coutside.style", "notes.txt"):
        assert ask(server, f"/api/styles/{key}/file")[0] == 404
    assert ask(server, "/static/../server.py")[0] == 404
    for key in (str(outside), "../outside.style"):
        assert ask(server, "/api/preview", {"text": "永", "style": key})[0] == 404


@given(st.text(max_size=300) | st.sampled_from(["..", "C:", "nul.png", "a\\b", "x" * 300 + ".png"]))
def test_any_name_becomes_one_plain_file(name):
    safe = file_name(name)
    assert PureWindowsPath(safe).parts == (safe,) and not PureWindowsPath(safe).drive
    assert safe not in (".", "..", "nul.png") and len(safe.encode()) < 240


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("preview", {"text": 5}, "Expected str"),
        ("preview", {"text": "永", "format": "oval"}, "no format"),
        ("preview", {"text": "永" * 10_001}, "limit"),
        ("fonts", {"name": ""}, "name"),
        ("fonts", {"name": "a", "suffix": ".ufo"}, "suffix"),
    ],
)
def test_bad_input_gets_one_line(server, path, body, cause):
    status, reply = ask(server, f"/api/{path}", {"style": "mi-fu"} | body)
    assert status == 400 and cause in reply["error"]


def test_style_files_are_added_beside_others_and_a_damaged_one_is_named(server):
    data = locate("mi-fu").read_bytes()
    added = [
        ask(server, "/api/styles", files=[("file", "米.style", d)]) for d in (data, data, b"x")
    ]
    assert [reply.get("key") for _, reply in added] == ["米.style", "米 2.style", None]
    assert added[2][1]["error"].startswith("米.style is not a style")
    (server.folder / "米.style").write_bytes(b"x")
    own = {s["key"]: "error" in s for s in ask(server, "/api/styles")[1]["styles"] if s.get("own")}
    assert own == {"米.style": True, "米 2.style": False}


def test_uploads_keep_their_labels_and_learning_can_be_cancelled_or_added_to(
    server, write_hand, tmp_path, quick_learning, monkeypatch
):
    sky, earth = (
        p.read_bytes() for p in sorted(write_hand(tmp_path / "h", "天地").iterdir())[::-1]
    )
    named = [("../天.png", sky), ("地/1.png", earth), ("人.png", b"junk")]
    cuts = finished(server, ask(server, "/api/cuts", files=[("files", *each) for each in named]))
    assert [sample["char"] for sample in cuts["result"]["samples"]] == ["天", "地"]
    assert cuts["notes"] == ["Left out: uploads/人.png is not an image or a PDF, or is damaged."]
    learn, order = f"/api/cuts/{cuts['id']}/learn", {"name": "a", "labels": ["天", "地"]}
    assert ask(server, learn, order | {"labels": ["天", "地地"]})[0] == 400

    begun, cancelled = Event(), Event()
    with monkeypatch.context() as patch:
        held = lambda count: (begun.set(), cancelled.wait(), 0.03)[-1]  # noqa: E731
        patch.setattr("bimo.engines.brush.adapting._effort", held)
        started = ask(server, learn, order)
        assert begun.wait(300)
        ask(server, f"/api/jobs/{started[1]['id']}", method="DELETE")
        cancelled.set()
        assert finished(server, started)["state"] == "cancelled"
    assert not list(server.folder.glob("*.style"))

    assert finished(server, ask(server, learn, order | {"labels": ["天", None]}))["state"] == "done"
    assert "already" in ask(server, learn, order)[1]["error"]
    bimo.review(server.folder / "a.style", accept="永")
    more = ask(server, "/api/cuts", {"style": "a.style"}, files=[("files", "地.png", earth)])
    learn = f"/api/cuts/{finished(server, more)['id']}/learn"
    assert finished(server, ask(server, learn, {"labels": ["地", "天"]}))["state"] == "done"
    style = load_style(server.folder / "a.style")
    assert ([s.char for s in style.samples], list(style.decisions)) == (["地", "天"], ["永"])


def test_doubts_are_listed_worst_first_and_decisions_outlive_the_server(tmp_path, monkeypatch):
    def doubting(self, chars, draw=Scribe.draw):
        doubts = {c: Doubt(n, "blot", "a blot", (0, 0.5, 1, 1)) for n, c in enumerate("地玄", 1)}
        return [type(g)(g.char, g.outline, doubt=doubts.get(g.char)) for g in draw(self, chars)]

    monkeypatch.setattr(Scribe, "draw", doubting)
    for expected in ("玄地", "地"):
        with bimo.serve(0, tmp_path) as server:
            key = ask(server, "/api/styles/mi-fu/copy", method="POST")[1]["key"]
            job = finished(server, ask(server, "/api/reviews", {"style": key, "chars": "天地玄"}))
            review = f"/api/reviews/{job['id']}"
            glyphs = ask(server, f"{review}?show=doubts")[1]["glyphs"]
            assert "".join(glyph["char"] for glyph in glyphs) == expected
            assert glyphs[0]["doubt"]["box"] == [0, 500, 1000, 1000] and glyphs[0]["printed"]
            worst = f"{review}/{expected[0]}"
            assert ask(server, worst, {"glyph": {"contours": [[1]]}}, "PUT")[0] == 400
            assert ask(server, worst, {}, "PUT")[1]["kind"] == "accepted"
    assert list(load_decisions(tmp_path / key)) == ["玄", "地"]


def test_a_port_in_use_and_a_missing_extra_are_named(server, tmp_path, monkeypatch):
    with pytest.raises(bimo.BimoError, match="Choose another --port"):
        bimo.serve(urlsplit(server.url).port, tmp_path)
    monkeypatch.delitem(sys.modules, "bimo.web.server")
    monkeypatch.setitem(sys.modules, "flask", None)
    with pytest.raises(bimo.BimoError, match=r'pip install "bimo\[web\]"'):
        bimo.serve(0, tmp_path)


def test_the_next_server_removes_what_a_killed_one_left(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    code = (
        "import os; from bimo.web.scratch import Scratch; scratch = Scratch(); "
        "(scratch.path / 'upload').touch(); os._exit(0)"
    )
    living = Scratch()
    subprocess.run([sys.executable, "-c", code], check=True)
    assert list(tmp_path.glob("*/upload"))
    with bimo.serve(0, tmp_path / "styles"):
        assert not list(tmp_path.glob("*/upload"))
    assert list(tmp_path.iterdir()) == [living.path]
    living.close()


def test_more_photos_are_received_than_files_can_be_open(tmp_path):
    resource = pytest.importorskip("resource")
    photos = [("files", FileStorage(BytesIO(bytes(520_000)), "永.jpg")) for _ in range(40)]
    boundary, body = encode_multipart(MultiDict([*photos, ("text", "永")]))
    kind = f'multipart/form-data; boundary="{boundary}"'
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with tempfile.TemporaryFile() as next_file:
        resource.setrlimit(resource.RLIMIT_NOFILE, (next_file.fileno() + 10, limits[1]))
    try:
        with Flask("test").test_request_context(method="POST", data=body, content_type=kind):
            form, paths = receive(tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert (form["text"], paths) == ("永", [tmp_path / "uploads"])
    assert [path.stat().st_size for path in paths[0].iterdir()] == [520_000] * 40


def test_an_upload_is_cut_and_one_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(LIMITS, "MAX_FORM_PARTS", 2)
    Image.fromarray(~Forms().form("永", 96)).save(png := BytesIO(), "PNG")
    files = [("files", "永/1.png", png.getvalue())]
    with bimo.serve(0, tmp_path) as server:
        assert ask(server, "/api/cuts", files=3 * files)[0] == 413
        assert not list(server._scratch.path.rglob("*.png"))
        cuts = finished(server, ask(server, "/api/cuts", files=files))
    assert [sample["char"] for sample in cuts["result"]["samples"]] == ["永"]
