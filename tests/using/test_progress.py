"""What a CI sees: progress through a pipe, and JUnit files that can be merged."""

import re
import sys
from queue import SimpleQueue
from types import SimpleNamespace
from xml.etree import ElementTree

import larscheck
from larscheck.report.grade import as_junit
from larsref.console import progress


def test_piped_progress_is_plain_lines_even_while_the_work_is_stuck(monkeypatch):
    written = SimpleQueue()
    monkeypatch.setattr(sys, "stderr", SimpleNamespace(isatty=lambda: False, write=written.put, flush=lambda: None))
    monkeypatch.setattr(progress, "PROGRESS_SECONDS", 0.01)
    with progress.progress("grading") as advance:
        assert re.fullmatch(r"grading: \d+ s", written.get(timeout=60))
        advance(3, 7)
        while " of " not in (line := written.get(timeout=60)):
            pass
    assert re.fullmatch(r"grading: 3 of 7, \d+ s", line)


def test_quick_work_shows_no_progress(capsys):
    with progress.progress("grading") as advance:
        advance(1, 1)
    assert capsys.readouterr() == ("", "")


def test_junit_names_hold_the_target_and_a_slow_case_is_skipped():
    def mine(X, y):
        return [[1, 0], [3, 2]]

    grade = larscheck.check(mine, "lar", cases=["lar/identity", "lar/one-column"])
    grade.results[1] = grade.results[1].model_copy(update={"status": "slow", "message": "it took over 10 s"})
    passed, slow = ElementTree.fromstring(as_junit(grade))
    assert [passed.get("name"), slow.get("name")] == ["lar/identity [mine]", "lar/one-column [mine]"]
    assert len(passed) == 0
    assert slow.find("skipped").get("message") == "too slow to judge: it took over 10 s"
