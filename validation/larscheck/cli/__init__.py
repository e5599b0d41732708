"""The larscheck command. Exit status: 0 for all well, 1 for a failed check, 2 for bad input or set-up."""

import signal
import sys

from larscheck.cli import grading, report, verify
from larsref.console.commands import application
from larsref.console.running import run

app = application(
    "Check implementations of least angle regression, the lasso path, PLS and PCR.\n\nExample: larscheck report",
    [report.report, verify.verify, grading.check, grading.falsify, grading.vectors, grading.scoreboard],
)


def _unwind_on_signals() -> None:
    """Leave by an exception when told to end, so that a subject's processes are ended too."""
    for number in signal.Signals:  # each system has only some of these names, and nohup ignores one
        if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK") and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda received, frame: sys.exit(128 + received))


def main(arguments: list[str] | None = None) -> int:
    _unwind_on_signals()
    return run(app, "larscheck", arguments)
