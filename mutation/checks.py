"""What may notice a mutant: the tests, or the report.

A judge imports larsref, and then hands its checks to a function. It cannot return them, since pytest's tests can
run only while pytest does.
"""

import tempfile
from collections.abc import Callable, Sequence
from functools import partial

import hypothesis
import pytest

Checks = dict[str, Callable[[], bool]]  # by name; each says whether it passed
Use = Callable[[Checks], None]
Judge = Callable[[Use], None]


def tests(paths: Sequence[str], use: Use) -> None:
    """A check for each test under these paths."""
    options = ["-n0", "-qq", "--capture=no", "--tb=no", "--assert=plain", "-p", "no:cacheprovider"]
    plugin = _HandOver(use)
    pytest.main([*options, *paths], plugins=[plugin])
    if not plugin.is_done:
        raise RuntimeError(f"pytest did not get through {', '.join(paths)}")


def report(use: Use) -> None:
    """One check: `larscheck report --r recorded` ends with status 0."""
    from larscheck.cli import main

    def passes() -> bool:
        return main(["report", "--r", "recorded", "--out", tempfile.mkdtemp()]) == 0

    use({"report": passes})


class _HandOver:
    """A pytest plugin that lets `use` choose which tests run, and when."""

    def __init__(self, use: Use) -> None:
        self.use, self.is_done = use, False

    def pytest_sessionstart(self) -> None:
        # That a property fails is enough. Finding the smallest example would take seconds.
        phases = [hypothesis.Phase.explicit, hypothesis.Phase.generate]
        hypothesis.settings.register_profile("mutation", hypothesis.settings(), phases=phases)
        hypothesis.settings.load_profile("mutation")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.items and not session.testsfailed:
            self.use({item.nodeid: partial(_passes, item) for item in session.items})
            self.is_done = True
        return True


def _passes(item: pytest.Item) -> bool:
    failures = item.session.testsfailed
    item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
    return item.session.testsfailed == failures
