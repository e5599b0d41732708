"""Show on stderr that long work is going on."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from larsref.console.running import tell

Advance = Callable[[int, int], None]
PROGRESS_SECONDS = 5.0


def progress(description: str) -> AbstractContextManager[Advance]:
    """Shows progress on stderr. Yields a function of the work done and its total."""
    return _progress_bar(description) if sys.stderr and sys.stderr.isatty() else _progress_lines(description)


@contextmanager
def _progress_lines(description: str) -> Iterator[Advance]:
    """For a pipe or a log: a plain line now and then, even while one step is stuck. Quick work prints none."""
    start, finished, count = time.monotonic(), threading.Event(), ""

    def advance(done: int, total: int) -> None:
        nonlocal count
        count = f"{done} of {total}, "

    def report() -> None:
        while not finished.wait(PROGRESS_SECONDS):
            tell(f"{description}: {count}{time.monotonic() - start:.0f} s")

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield advance
    finally:
        finished.set()
        reporter.join()


@contextmanager
def _progress_bar(description: str) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task(description, total=None)
        yield lambda done, total: display.update(task, completed=done, total=total)
