"""Search for small integer inputs on which an implementation is wrong."""

import time
from collections import Counter
from contextlib import suppress
from itertools import chain
from tempfile import TemporaryDirectory

import numpy as np
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Flaky

from larscheck import arbiter
from larscheck.cases import strategies
from larscheck.cases.corpus import Case, make_case
from larscheck.definitions.evidence import Array
from larscheck.definitions.registry import DEFINITIONS
from larscheck.grading.judge import judge
from larscheck.grading.results import CaseResult
from larscheck.implementations.interface import Implementation

# The kinds of input are searched apart, so that a fault on ties cannot hide one on ordinary data.
KINDS = {
    "ordinary": "independent columns and no ties",
    "tie": "independent columns, with a tie or an early end",
    "rank": "dependent columns",
}
SHRINK_SECONDS = 3


class _Enough(BaseException):
    """Ends a search from inside Hypothesis, which catches ordinary exceptions."""


def kind_of(X: Array, y: Array, method: str) -> str:
    if np.linalg.matrix_rank(X) < X.shape[1]:
        return "rank"
    fit = arbiter.solve(X, y, method, digits=None)
    return "ordinary" if DEFINITIONS[method].is_ordinary(X, y, fit) else "tie"


def falsify(subject: Implementation, method: str, seconds: float, start: int) -> tuple[list[CaseResult], Counter[str]]:
    """For each kind of input, the smallest failure found in its share of the time; and a count of each status."""
    found, statuses = [], Counter[str]()
    for kind in KINDS:
        tried = _search(subject, method, kind, time.monotonic() + seconds / len(KINDS), start)
        statuses.update(result.status for _, result in tried)
        if failures := [pair for pair in tried if pair[1].failed]:
            found.append(shrink(subject, *min(failures, key=_plainest), same_kind=True))
    return found, statuses


def shrink(subject: Implementation, case: Case, result: CaseResult, same_kind: bool) -> CaseResult:
    """Take away rows and columns for as long as the same failure remains, and for a few seconds at most."""
    deadline, name = time.monotonic() + SHRINK_SECONDS, case.id.split("/")[1]
    options = {key: value for key, value in case.options.items() if key != "ncomp"}
    X, y = np.array(case.X), np.array(case.y)
    kind = kind_of(X, y, case.method) if same_kind else None
    smaller = True
    while smaller:
        smaller = False
        fewer_columns = ((np.delete(X, j, axis=1), y) for j in range(X.shape[1]))
        fewer_rows = ((np.delete(X, i, axis=0), np.delete(y, i)) for i in range(len(y)))
        for design in chain(fewer_columns, fewer_rows):
            if time.monotonic() > deadline:
                break
            if design[0].size and (not same_kind or kind_of(*design, case.method) == kind):
                with suppress(ArithmeticError):  # the smaller input may be too ill-conditioned to judge
                    attempt = judge(
                        subject, make_case(name, case.method, *design, case.kind, [], case.catches, **options)
                    )
                    if smaller := (attempt.status, attempt.cause) == (result.status, result.cause):
                        (X, y), result = design, attempt
                        break
    return result


def _search(
    subject: Implementation, method: str, kind: str, deadline: float, start: int
) -> list[tuple[Case, CaseResult]]:
    tried: list[tuple[Case, CaseResult]] = []

    @seed(start)
    @settings(
        max_examples=10**9,
        deadline=None,
        database=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    @given(strategies.small_integers(tall=kind != "rank"))
    def holds(design: strategies.Design) -> None:
        if time.monotonic() > deadline:
            raise _Enough
        if kind_of(*design, method) == kind:
            case = make_case(kind, method, *design, "ordinary" if kind == "ordinary" else "degenerate", [], KINDS[kind])
            tried.append((case, judge(subject, case)))
            if tried[-1][1].failed:
                raise AssertionError

    # A subject that fails only sometimes makes Hypothesis complain, but the failure stands.
    with TemporaryDirectory() as scratch, suppress(_Enough, AssertionError, Flaky):
        set_hypothesis_home_dir(scratch)
        try:
            holds()
        finally:
            set_hypothesis_home_dir(None)
    return tried


def _plainest(failure: tuple[Case, CaseResult]) -> tuple[bool, int, float]:
    case, result = failure
    return result.status == "inaccurate", np.size(case.X), np.abs(case.X).sum() + np.abs(case.y).sum()
