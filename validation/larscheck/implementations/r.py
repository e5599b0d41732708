"""Call the functions of r_scripts/ through rpy2.

R runs in a process of its own. So it starts clean even if the caller already uses rpy2, it leaves the caller's R
as it was, and a crash of R is only an error.
"""

import atexit
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from larscheck.implementations.r_install import NoR, clean_environment, last_words, libraries_of_profile

__all__ = ["NoR", "Reply", "call", "stop", "versions"]

SCRIPTS = ("bridge.R", "lars.R", "pls.R", "glmnet.R", "elasticnet.R", "lm.R", "variants.R", "analysis.R", "timing.R")
GRACE_SECONDS = 30  # R's own time limit does not reach into compiled code; this much later the process is ended

_lock = threading.RLock()  # R has one thread
_sessions: dict[int, "Session"] = {}  # by the id of the process that started it, which a fork must not share
_more_libraries: list[str] = []


@dataclass(frozen=True)
class Reply:
    """What became of one call. `value` is None if it failed."""

    value: Any = None
    error: str | None = None
    hung: bool = False
    warnings: tuple[str, ...] = ()


class Crash(Exception):
    """R's process ended without a reply."""


class Session:
    """A running r_process.py."""

    def __init__(self) -> None:
        environment = clean_environment(_more_libraries)
        program = [sys.executable, "-P", str(Path(__file__).with_name("r_process.py"))]
        scripts = [str(files("larscheck.r_scripts") / name) for name in SCRIPTS]
        self.blas = ThreadpoolController().select(user_api="blas")
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        self.process: Any = subprocess.Popen(
            program + scripts, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.log, env=environment
        )

    def exchange(self, function: str, seconds: float, arguments: dict[str, Any]) -> Any:
        threads = min((pool["num_threads"] for pool in self.blas.info()), default=None)  # R keeps to the caller's limit
        watchdog = threading.Timer(seconds + GRACE_SECONDS, self.process.kill)
        watchdog.start()
        try:
            pickle.dump((function, seconds, arguments, threads), self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = self.process.wait()
            self.log.seek(0)
            raise Crash(last_words(self.log.read().decode(errors="replace"), status)) from None
        finally:
            watchdog.cancel()

    def close(self) -> None:
        """An idle R ends by itself when its input does, and then removes its temporary folder."""
        with suppress(subprocess.TimeoutExpired, OSError):
            self.process.communicate(timeout=1)
        self.process.kill()
        self.process.wait()
        self.log.close()


def call(function: str, seconds: float = 60, **arguments: Any) -> Reply:
    """Call a function of r_scripts/. An error, a warning, a hang or a crash is part of the reply.

    Raises:
        NoR: if R does not start.
    """
    values = {name: v if isinstance(v, bool | str | tuple) else np.asarray(v, float) for name, v in arguments.items()}
    with _lock:
        try:
            reply = _session().exchange(function, float(seconds), values)
        except Crash as crash:
            stop()
            return Reply(error=f"R crashed or had to be ended ({crash})")
        except BaseException:  # after an interrupt, the next reply would be that of this call
            stop()
            raise
    warnings = tuple(reply["warnings"])
    if "error" not in reply:
        return Reply(reply["value"], warnings=warnings)
    hung = bool(reply["hung"][0])
    return Reply(None, f"no answer within {seconds:g} s" if hung else reply["error"][0].strip(), hung, warnings)


def versions(*packages: str, optional: tuple[str, ...] = ()) -> dict[str, str]:
    """The versions of R and of these packages. Raises NoR if one is missing, but leaves out a missing optional one."""
    with _lock:
        found = _versions(packages + optional)
        if not all(found[name] for name in packages + optional):  # only now is the user's .Rprofile run, in another R
            _more_libraries[:] = libraries_of_profile()
            stop()
            found = _versions(packages + optional)
    if missing := [name for name in packages if not found[name]]:
        raise NoR(f"R {found['R']} lacks the package {missing[0]}, or cannot load it")
    return {name: text for name, text in found.items() if text or name not in optional} | {"rpy2": version("rpy2")}


@atexit.register
def stop() -> None:
    """End R. The next call starts it again."""
    if session := _sessions.pop(os.getpid(), None):
        session.close()


def _versions(packages: tuple[str, ...]) -> dict[str, str]:
    reply = call("versions", packages=packages)
    if reply.error:
        raise NoR(f"R cannot load {' and '.join(packages)}: {reply.error}")
    return {name: value[0] for name, value in reply.value.items()}


def _session() -> Session:
    if os.getpid() not in _sessions:
        session = _sessions[os.getpid()] = Session()
        try:
            session.exchange("identity", 60.0, {"x": True})
        except Crash as crash:
            raise NoR(f"rpy2 {version('rpy2')} cannot start R ({crash})") from None
    return _sessions[os.getpid()]
