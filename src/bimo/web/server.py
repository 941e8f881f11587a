"""The listening socket, and who may use it."""

import logging
import socket
from pathlib import Path
from threading import Thread
from typing import Self

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import WSGIRequestHandler, make_server

from bimo.errors import BimoError
from bimo.web import fonts, learning, reviewing, styles, writing
from bimo.web.jobs import OWN_FAULT, Jobs, routes
from bimo.web.library import Library
from bimo.web.notes import Notes
from bimo.web.scratch import Scratch

HOST = "127.0.0.1"
LIMITS = {
    "MAX_CONTENT_LENGTH": 2_000_000_000,
    "MAX_FORM_PARTS": 20_000,
    "MAX_FORM_MEMORY_SIZE": 4_000_000,
}
REFUSALS = {413: "That is more than the limit of 2 GB or 20,000 files at a time.", 500: OWN_FAULT}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Server:
    """Serves from a thread of its own, from the moment that it is made."""

    def __init__(self, port: int, folder: Path) -> None:
        try:
            listener = socket.create_server((HOST, port))
        except OSError as error:
            cause = str(error.strerror).partition(" (while")[0].rstrip(".")
            raise BimoError(f"Cannot use port {port}: {cause}. Choose another --port.") from error
        with listener:
            port = listener.getsockname()[1]
            self.url, self.folder = f"http://{HOST}:{port}/", folder
            self._scratch = Scratch()
            self._jobs, self._notes = Jobs(self._scratch.path), Notes()
            app = _application(Library(folder), self._jobs)
            self._http = make_server(HOST, port, app, True, 1, _Quiet, fd=listener.fileno())
        logging.getLogger("bimo").addHandler(self._notes)
        self._thread = Thread(target=self._http.serve_forever, args=(0.1,), daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Until the server is closed, or Ctrl+C is pressed."""
        while self._thread.is_alive():
            self._thread.join(0.5)  # Windows cannot interrupt an endless wait

    def close(self) -> None:
        """Cancel the work in hand, and remove the uploads. Decisions are saved already."""
        self._http.shutdown()
        self._thread.join()
        self._jobs.close()
        self._scratch.close()
        logging.getLogger("bimo").removeHandler(self._notes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Quiet(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """The terminal is for the address and for warnings."""


def _application(library: Library, jobs: Jobs) -> Flask:
    app = Flask(__name__)
    app.config |= LIMITS
    app.extensions |= {"library": library, "jobs": jobs}
    for part in (routes, *(m.routes for m in (styles, writing, learning, reviewing, fonts))):
        app.register_blueprint(part, url_prefix="/api")
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.before_request(_refuse_other_sites)
    app.after_request(_with_headers)
    app.register_error_handler(BimoError, lambda error: ({"error": str(error)}, 400))
    app.register_error_handler(OSError, lambda error: ({"error": f"{error.strerror}."}, 500))
    app.register_error_handler(HTTPException, _refusal)
    return app


def _refuse_other_sites() -> None:
    """Another site may link to the page, and nothing more.

    Browsers say where a request comes from. The host is checked too, since a site can make its
    own name resolve to this computer.
    """
    host = request.headers.get("Host", "")
    linked = request.endpoint == "page" and request.headers.get("Sec-Fetch-Dest") == "document"
    own = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if (
        host.partition(":")[0] not in (HOST, "localhost")
        or request.headers.get("Origin", f"http://{host}") != f"http://{host}"
        or not (own or linked)
    ):
        abort(403, "Only bimo's own page may use this server.")


def _with_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.path.endswith(".js") and response.status_code == 200:
        response.mimetype = "text/javascript"  # the Windows registry may call it plain text
    return response


def _refusal(error: HTTPException) -> tuple[dict[str, str | None], int]:
    code = error.code or 500
    return {"error": REFUSALS.get(code, error.description)}, code
