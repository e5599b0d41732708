"""A forked process, in which a mutant may loop, crash or eat memory. It starts with all that is already imported."""

import contextlib
import gc
import math
import multiprocessing
import os
import resource
import signal
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

MAX_BYTES = 4 * 2**30
MAX_SILENCE = 600  # seconds, for a child that hangs without using the processor

Send = Callable[[Any], None]


def in_child(work: Callable[[Send], None]) -> list[Any]:
    """All that `work` sends before it ends or dies."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    gc.freeze()  # or the child's collector would touch, and so copy, every page
    if (pid := os.fork()) == 0:
        _be_the_child(work, writer)
    writer.close()
    messages = []
    try:
        with reader, contextlib.suppress(EOFError):
            while reader.poll(MAX_SILENCE):
                messages.append(reader.recv())
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)  # with whatever it has started
        os.waitpid(pid, 0)
    return messages


def _be_the_child(work: Callable[[Send], None], writer: Connection) -> None:
    try:
        os.setpgid(0, 0)
        resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        work(writer.send)
    finally:
        os._exit(0)


def die_after(seconds: float) -> None:
    """End this process, or any that it starts, after so much more processor time. A busy machine adds none."""
    _, greatest = resource.getrlimit(resource.RLIMIT_CPU)
    resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(time.process_time() + seconds), greatest))


def processor_seconds() -> float:
    """Used so far, by this process and those that it has waited for."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)
