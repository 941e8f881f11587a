"""Progress of long work. It is silent until an interface listens."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, int, int], None]
"""Called with the task's label, the count done and the total. It may raise, to cancel the work."""

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda label, done, total: None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Report the progress of everything called inside the block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def track[T](items: Iterable[T], label: str, total: int, start: int = 0) -> Iterator[T]:
    """Yield `items`, reporting each as done when the next is asked for."""
    report = _listener.get()
    report(label, start, total)
    for done, item in enumerate(items, start + 1):
        yield item
        report(label, done, total)
