"""The result of grading, which is also its JSON form."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, computed_field

from larscheck.cases.corpus import Case, Kind
from larscheck.definitions.evidence import Violation
from larscheck.implementations.interface import Declaration, Request

Status = Literal["passed", "wrong", "error", "unsupported"]

SLIGHT_RATIO = 1e7  # for wording only: a failure below it is lost accuracy, not a wrong algorithm

FAILURES = {
    "error": "it reports an error",
    "crash": "it crashes",
    "hang": "it hangs",
    "bad-output": "it writes stray output",
    "endless-output": "it writes without end",
    "bad-result": "its result is not a finite table of the right shape",
    "changed-input": "it changes its input",
}


class Example(BaseModel):
    """The input of a failed case, the right answer and the one given."""

    request: Request
    expected: list[list[float]]
    observed: list[list[float]] | None = None


class CaseResult(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="strings")  # a wild answer can make a figure infinite

    id: str
    method: str
    kind: Kind
    catches: str
    status: Status
    cause: str | None = None  # the property or the kind of failure
    message: str | None = None
    violation: Violation | None = None
    digits: float | None = None  # against the arbiter
    known: str | None = None  # the reason in the known-deviations file
    replay: str | None = None
    example: Example | None = None

    @classmethod
    def of(cls, case: Case, status: Status, **found: Any) -> "CaseResult":
        return cls(id=case.id, method=case.method, kind=case.kind, catches=case.catches, status=status, **found)

    @property
    def failed(self) -> bool:
        return self.status in ("wrong", "error")

    @property
    def unexpected_pass(self) -> bool:
        return self.status == "passed" and self.known is not None

    @property
    def is_new_failure(self) -> bool:
        return self.failed and self.known is None


@dataclass(frozen=True)
class Finding:
    """The failed cases that share a cause. The first is the best one to start from."""

    cases: list[CaseResult]

    @property
    def first(self) -> CaseResult:
        return self.cases[0]

    @property
    def ordinary(self) -> bool:
        return self.first.kind == "ordinary"

    @property
    def kept_digits(self) -> float | None:
        """If every case is only inaccurate, the fewest digits that any keeps."""
        slight = all(c.violation and c.violation.ratio < SLIGHT_RATIO and (c.digits or 0) >= 3 for c in self.cases)
        return min(c.digits or 0 for c in self.cases) if slight else None

    @property
    def title(self) -> str:
        if violation := self.first.violation:
            if self.kept_digits:
                return f"Loses accuracy ({self.kept_digits:g} digits remain) on {violation.equation}: {violation.claim}"
            return f"Breaks {violation.equation}: {violation.claim}"
        return FAILURES[self.first.cause or "error"].capitalize()


def group(failed: list[CaseResult]) -> list[Finding]:
    """By cause, with those seen on ordinary data first, and within each the smallest ordinary case first."""

    def size(result: CaseResult) -> tuple[bool, int]:
        X = result.example.request.X if result.example else [[]]
        return result.kind != "ordinary", len(X) * len(X[0])

    causes = defaultdict(list)
    for result in sorted(failed, key=size):
        causes[result.cause].append(result)
    findings = map(Finding, causes.values())
    # A broken equation says more than a crash, which is often its consequence.
    return sorted(findings, key=lambda f: (not f.ordinary, f.first.violation is None, -len(f.cases)))


class Counterexample(BaseModel):
    """What `larscheck falsify` writes for each failing input."""

    format: Literal["larscheck-counterexample"] = "larscheck-counterexample"
    version: Literal[1] = 1
    target: str
    versions: dict[str, str]
    result: CaseResult


class Grade(BaseModel):
    format: Literal["larscheck-grade"] = "larscheck-grade"
    version: Literal[1] = 1
    target: str
    versions: dict[str, str] = {}
    declaration: Declaration
    results: list[CaseResult]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        """Something passed, nothing failed unexpectedly, and no known deviation passed."""
        trouble = any(result.is_new_failure or result.unexpected_pass for result in self.results)
        return not trouble and any(result.status in ("passed", "wrong") for result in self.results)

    @property
    def findings(self) -> list[Finding]:
        return group([result for result in self.results if result.is_new_failure])

    @property
    def unexpected_passes(self) -> list[CaseResult]:
        return [result for result in self.results if result.unexpected_pass]

    @property
    def headline(self) -> str:
        if findings := self.findings:
            ordinary = [case for finding in findings for case in finding.cases if case.kind == "ordinary"]
            fault = (
                "loses accuracy"
                if Finding(ordinary or [c for f in findings for c in f.cases]).kept_digits
                else "is wrong"
            )
            return f"{self.target} {fault} {'on ordinary' if ordinary else 'only on degenerate'} data."
        if self.unexpected_passes:
            return f"{self.target} passes cases that are listed as known deviations."
        if not self.ok:
            return f"Nothing was checked: {self.target} answered none of these cases."
        known = ", apart from its known deviations" * any(result.failed for result in self.results)
        return f"{self.target} is right on every case that it supports{known}."

    def counts(self) -> dict[str, Counter[str]]:
        """For each method, the number of cases under each heading of COLUMNS."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for result in self.results:
            column = f"fails, {result.kind}" if result.failed else result.status
            counts[result.method]["known" if result.failed and result.known else column] += 1
        return counts

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        from larscheck.report.grade import as_text

        return as_text(self)

    __str__ = __repr__


COLUMNS = ("passed", "fails, ordinary", "fails, degenerate", "known", "unsupported")
