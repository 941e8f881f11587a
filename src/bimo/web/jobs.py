"""Long work, which the page watches and may cancel. It goes on if the page is closed."""

import logging
import os
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from threading import Lock
from typing import Any

from flask import Blueprint, abort, current_app

from bimo.errors import BimoError
from bimo.progress import listening
from bimo.web.notes import noting

log = logging.getLogger(__name__)
routes = Blueprint("jobs", __name__)
KINDS = ("cut", "learn", "review", "font")
KEPT = 8  # finished jobs of each kind
UNFINISHED = ("waiting", "running")
OWN_FAULT = "bimo failed at this, through a fault of its own."
Reply = dict[str, Any]


class Cancelled(BaseException):
    """Not an Exception, so that no reader of files takes it for damage."""


@dataclass
class Job:
    """Its `result` goes to the page. What it `made` stays here, as do the files in its `folder`."""

    kind: str
    folder: Path
    state: str = "waiting"
    progress: tuple[str, int, int] = ("", 0, 0)
    notes: list[str] = field(default_factory=list)
    error: str = ""
    result: Reply = field(default_factory=dict)
    made: Any = None
    cancelled: bool = False

    def reply(self) -> Reply:
        state = "cancelled" if self.cancelled and self.state == "waiting" else self.state
        error, *notes = (t.replace(f"{self.folder}{os.sep}", "") for t in (self.error, *self.notes))
        found = {"id": self.folder.name, "state": state, "progress": self.progress}
        return found | {"notes": notes, "error": error, "result": self.result}

    def run(self, work: Callable[[Job], Reply]) -> None:
        try:
            self._report("", 0, 0)
            self.state = "running"
            with listening(self._report), noting(self.notes):
                self.result = work(self)
            self.state = "done"
        except Cancelled:
            self.state = "cancelled"
        except (BimoError, OSError) as error:
            self.error, self.state = str(error), "failed"
        except Exception:
            log.exception("A job failed.")
            self.error, self.state = OWN_FAULT, "failed"

    def _report(self, label: str, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.progress = label, done, total


class Jobs:
    """Jobs of one kind take turns: learning uses every core, and two would gain nothing."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._lock = scratch, Lock()
        self._jobs: dict[str, Job] = {}
        self._queues = {kind: ThreadPoolExecutor(1) for kind in KINDS}

    def new(self, kind: str) -> Job:
        """One with an empty folder, to fill before it starts."""
        return Job(kind, self.folder())

    def folder(self) -> Path:
        """An empty one, which lasts no longer than the server."""
        (folder := self._scratch / token_hex(8)).mkdir(parents=True)
        return folder

    def start(self, job: Job, work: Callable[[Job], Reply]) -> Reply:
        with self._lock:
            alike = [j for j in self._jobs.values() if j.kind == job.kind]
            for old in [j for j in alike if j.state not in UNFINISHED][:-KEPT]:
                shutil.rmtree(self._jobs.pop(old.folder.name).folder, ignore_errors=True)
            self._jobs[job.folder.name] = job
        self._queues[job.kind].submit(job.run, work)
        return job.reply()

    def find(self, key: str, finished: str | None = None) -> Job:
        """With `finished`, only a job of that kind that is done. One in use is the last to go."""
        with self._lock:
            job = self._jobs.get(key)
            if not job or (finished and (job.kind, job.state) != (finished, "done")):
                abort(404, "That work is no longer here. Start it again.")
            self._jobs[key] = self._jobs.pop(key)
        return job

    def close(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.cancelled = True
        for queue in self._queues.values():
            queue.shutdown()


def jobs() -> Jobs:
    return current_app.extensions["jobs"]


@routes.get("/jobs/<key>")
def watch(key: str) -> Reply:
    return jobs().find(key).reply()


@routes.delete("/jobs/<key>")
def cancel(key: str) -> Reply:
    job = jobs().find(key)
    job.cancelled = True
    return job.reply()
