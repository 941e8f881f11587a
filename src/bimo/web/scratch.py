"""A server's folder for uploads and results. One that a killed server left goes with the next."""

from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from tempfile import gettempdir, mkdtemp

from filelock import FileLock

PREFIX = "bimo-serve-"


class Scratch:
    """The system frees a lock however its process ends, so a free one marks a dead server's."""

    def __init__(self) -> None:
        for lock in list(Path(gettempdir()).glob(f"{PREFIX}*/lock")):
            with suppress(OSError):  # it is held, or is another user's
                if not lock.parent.is_symlink():
                    with FileLock(lock, blocking=False):
                        pass  # Windows deletes no file that is open
                    rmtree(lock.parent, ignore_errors=True)
        self.path = Path(mkdtemp(prefix=PREFIX))
        self._lock = FileLock(self.path / "lock", thread_local=False)
        self._lock.acquire()

    def close(self) -> None:
        self._lock.release()
        rmtree(self.path, ignore_errors=True)
